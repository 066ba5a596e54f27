"""Seconds for every method, type, reader and export, through the web app, the API and the shell.

It starts an embedded site of its own, with one worker. Every request for questions gets a text and
a course that nothing has touched, so it finds no earlier questions and no kept analysis.
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

from courses.benchmarks._site import QUIZGEN, Refused, Site
from courses.benchmarks._teacher import Teacher
from quizgen.exports import DESTINATIONS, FORMATS
from quizgen.types import METHODS, QUESTION_TYPES
from worker.benchmarks._figures import fairytales
from worker.benchmarks.samples import MAKERS
from worker.training import passages
from worker.training.corpora import fairytale_stories, story_document

ENTRANCES = ("web", "api", "shell")
COUNT = 2
SECTION_WORDS, STORY_WORDS, BOOK_WORDS = range(1000, 1500), 2000, 100_000
PAGES, QUESTIONS = (10, 100), (10, 500)
#: Seconds between a script's looks at its job. Faster polls would take a core from the worker.
API_POLLING = 0.1
_SENTENCE = "A delta forms where a river slows down, because the heavier grains settle first."


class Ask(NamedTuple):
    name: str
    text: str
    options: dict[str, Any]


class Timings:
    """Seconds by row and entrance. What fails or falls short is noted, and the run goes on."""

    def __init__(self) -> None:
        self.rows: dict[str, dict[str, float]] = {}
        self.notes: list[str] = []

    def record(self, row: str, entrance: str, started: float) -> None:
        seconds = round(time.perf_counter() - started, 2)
        self.rows.setdefault(row, {})[entrance] = seconds
        print(f"{row}, {entrance}: {seconds}", file=sys.stderr)

    def time(self, row: str, entrance: str, work: Callable[[], object]) -> None:
        """`work` may return its job, which says how it went."""
        started = time.perf_counter()
        try:
            job = work()
        except (Refused, subprocess.CalledProcessError) as error:
            self.notes.append(f"{row}, {entrance}: {error}")
            return
        self.record(row, entrance, started)
        if isinstance(job, dict) and (note := job["error"] or job["shortfall"]):
            self.notes.append(f"{row}, {entrance}: {note}")


class Visitor(Teacher):
    """Each action ends when its result is on the page, or in the script's hands."""

    def follow(self, page: str, source: int | None = None) -> dict[str, Any]:
        """Poll the job that `page` shows, and with it the source's cards."""
        job = _job_on(page)
        list(self.arrivals(job, source, self.send) if source else self.changes(job, self.send))
        return self.api("GET", f"jobs/{job}")

    def await_job(self, job: dict[str, Any]) -> dict[str, Any]:
        while self.site.alive() and not job["finished_at"]:
            time.sleep(API_POLLING)
            job = self.api("GET", f"jobs/{job['id']}")
        return job

    def read_by_web(self, course: int, file: Path) -> dict[str, Any] | None:
        self.upload(f"/courses/{course}/upload/", "files", file)
        editor = f"/texts/{self.api('GET', f'sources?course={course}')['results'][0]['id']}/"
        # The page of a text that is being read loads again when its job ends.
        if "data-reload" not in (page := self.open(editor).decode()):
            return None
        job = self.follow(page)
        self.open(editor)
        return job

    def read_by_api(self, course: int, file: Path, kind: str | None = None) -> dict[str, Any]:
        form = {"course": course, "kind": kind} if kind else {"course": course}
        source = json.loads(self.upload("/api/sources", "file", file, **form))["id"]
        return self.await_job(self.api("GET", f"jobs?source={source}")["results"][0])

    def ask_by_web(self, source: int, options: dict[str, Any]) -> dict[str, Any]:
        form = {"objective" if key == "objectives" else key: one for key, one in options.items()}
        return self.follow(self.send(f"/texts/{source}/generate/", **form), source)

    def ask_by_api(self, source: int, options: dict[str, Any]) -> dict[str, Any]:
        return self.await_job(self.api("POST", "jobs", source=source, **options))

    def reword(self, question: int) -> dict[str, Any]:
        job = self.follow(self.send(f"/questions/{question}/reword/", post=True))
        self.send(f"/questions/{question}/offers/?job={job['id']}")
        return job

    def fresh_source(self, text: str, kind: str) -> int:
        course = self.new_course()
        return self.read_by_api(course, _copy(self.site.home, text, course), kind)["source"]


def _job_on(page: str) -> int:
    if not (found := re.search(r'data-job="(\d+)"', page)):
        raise Refused("The page shows no job.")
    return int(found[1])


def _copy(folder: Path, text: str, number: int) -> Path:
    """A closing heading is never asked about, but makes it another document to the worker."""
    file = folder / f"copy-{number}.md"
    file.write_text(f"{text}\n\n## Copy {number}\n", encoding="utf-8")
    return file


def _asks(data: Path, count: int) -> list[Ask]:
    sections = passages.measured_sections(data)
    # Matching needs terms, and the objectives method an objective.
    section = max(
        sections,
        key=lambda s: (bool(s.objectives), len(s.markdown.split()) in SECTION_WORDS, len(s.terms)),
    )
    book, words, chapters = [], 0, cycle(sections)
    while words < BOOK_WORDS:
        part = next(chapters)
        book.append(f"# {part.title}\n\n{part.markdown}")
        words += len(part.markdown.split())
    methods: dict[str, dict[str, Any]] = {m: {"count": count, "method": m} for m in METHODS}
    methods["few-shot"]["count"] = 1
    methods["objectives"]["objectives"] = next(iter(section.objectives), section.title)
    return [
        # These two load the models, so that no later request pays for that.
        Ask("warm-up", _SENTENCE, {"count": 1}),
        Ask("warm-up of few-shot", _SENTENCE, methods["few-shot"]),
        *(Ask(name, section.markdown, options) for name, options in methods.items()),
        *(Ask(name, section.markdown, {"count": count, "type": name}) for name in QUESTION_TYPES),
        Ask(f"auto, {BOOK_WORDS} words", "\n\n".join(book), {"count": count}),
    ]


def _story(data: Path) -> str:
    stories = (sections.values() for sections in fairytale_stories(*fairytales(data)).values())
    nearest = min(stories, key=lambda story: abs(len(" ".join(story).split()) - STORY_WORDS))
    return story_document(nearest).text


def _ask_site(timings: Timings, visitor: Visitor, asks: list[Ask]) -> None:
    for name, text, options in asks:
        for entrance, ask in (("web", visitor.ask_by_web), ("api", visitor.ask_by_api)):
            if entrance == "api" or text != _SENTENCE:
                source = visitor.fresh_source(text, "courseware")
                timings.time(name, entrance, partial(ask, source, options))


def _ask_shell(timings: Timings, site: Site, asks: list[Ask]) -> None:
    """Results come only at the end, so each request is followed by one that is refused at once."""
    lines = []
    for number, (name, text, options) in enumerate(asks):
        file = str(_copy(site.home, text, -1 - number))
        lines += [{"id": name, "file": file, "kind": "courseware", **options}, {"id": "mark"}]
    requests = site.home / "requests.jsonl"
    requests.write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
    command = [*QUIZGEN, "generate", "--requests", str(requests), "-o", str(site.home / "quiz")]
    names, started = [ask.name for ask in asks], time.perf_counter()
    with subprocess.Popen(command, env=site.environment, stderr=subprocess.PIPE) as process:
        for line in map(bytes.decode, process.stderr or ()):
            if line.startswith("request mark:"):
                timings.record(names.pop(0), "shell", started)
                started = time.perf_counter()
            else:
                timings.notes.append("shell: " + re.sub(r" \(\S+\.md\)", "", line.rstrip()))
    timings.notes += [f"{name}, shell: The command stopped before its end." for name in names]


def _editor(timings: Timings, visitor: Visitor, story: str) -> None:
    source = visitor.fresh_source(story, "story")
    started = time.perf_counter()
    job = _job_on(visitor.send(f"/texts/{source}/generate/", count=10))
    for _ in visitor.arrivals(job, source, visitor.send):
        if "story, first question" not in timings.rows:
            timings.record("story, first question", "web", started)
    questions = visitor.api("GET", f"questions?job={job}")["results"]
    timings.record(f"story, all {len(questions)} questions", "web", started)
    for number, question in enumerate(questions[:3], 1):
        timings.time(f"other wordings {number}", "web", partial(visitor.reword, question["id"]))


def _readers(timings: Timings, visitor: Visitor) -> None:
    for suffix, make in MAKERS.items():
        file = visitor.site.home / f"rivers{suffix}"
        file.write_bytes(make(1))
        visitor.read_by_api(visitor.new_course(), file)  # The first also imports its parser.
        for pages in PAGES:
            file.write_bytes(make(pages))
            row = f"read {suffix}, {pages} pages"
            timings.time(row, "web", partial(visitor.read_by_web, visitor.new_course(), file))
            timings.time(row, "api", partial(visitor.read_by_api, visitor.new_course(), file))
            timings.time(row, "shell", partial(visitor.site.run, "extract", str(file)))


def _exports(timings: Timings, visitor: Visitor) -> None:
    places = {destination.format: name for name, destination in DESTINATIONS.items()}
    choice = {"type": "multiple_choice", "answer": "silt", "options": ["silt", "ash", "peat"]}
    file, out = visitor.site.home / "questions.jsonl", str(visitor.site.home / "export")
    for size in QUESTIONS:
        rows = ({"question": f"What does river {n} leave behind?", **choice} for n in range(size))
        file.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
        course = visitor.new_course()
        visitor.upload(f"/courses/{course}/bank/import/", "file", file)
        for name in FORMATS:
            row = f"export {name}, {size} questions"
            by_api = partial(visitor.open, f"/api/courses/{course}/export?format={name}")
            if size == QUESTIONS[0]:
                by_api()  # The first also imports its writer.
            if name in places:  # The pages offer no plain text.
                path = f"/courses/{course}/export/file/?to={places[name]}"
                timings.time(row, "web", partial(visitor.open, path))
            timings.time(row, "api", by_api)
            convert = ("convert", str(file), "--format", name, "-o", out)
            timings.time(row, "shell", partial(visitor.site.run, *convert))


def run(data: Path, limit: int | None) -> dict[str, Any]:
    """`limit` is the number of questions asked of each method and type."""
    asks, story, timings = _asks(data, limit or COUNT), _story(data), Timings()
    with ExitStack() as stack:
        site = Site(Path(stack.enter_context(tempfile.TemporaryDirectory())), {})
        stack.callback(site.stop)
        site.run("worker", "--fetch")
        visitor = Visitor(site, *site.accounts(1), *site.sessions())
        site.serve("--no-worker")
        with site.workers(1):
            _ask_site(timings, visitor, asks)
            _editor(timings, visitor, story)
            _readers(timings, visitor)
        _exports(timings, visitor)
        _ask_shell(timings, site, asks)
    return {
        "entrances": ENTRANCES,
        "seconds": {name: [*map(row.get, ENTRANCES)] for name, row in timings.rows.items()},
        "notes": timings.notes,
    }
