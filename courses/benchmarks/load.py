"""Fifty teachers edit while jobs run: waiting times, errors, and the gain from a second worker.

It starts a site of its own: on PostgreSQL and Redis where they are installed, or else embedded.
The same jobs run four times, on one fresh worker and on two, with the teachers and without.
"""

import csv
import random
import re
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from courses.benchmarks._servers import NotInstalled, Postgres, Redis
from courses.benchmarks._site import Refused, Site, wait_for
from courses.benchmarks._teacher import Teacher
from quizgen.types import UserError

TEACHERS = 50
JOBS = 6
QUESTIONS = 10
STORY_WORDS = range(1000, 3000)
#: Seconds between a teacher's actions.
THINKING = (1, 3)


@dataclass
class Tally:
    seconds: dict[str, list[float]] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)

    def figures(self) -> dict[str, Any]:
        # Polls are many and quick, and would flatter the percentile.
        actions = [took for name, times in self.seconds.items() if name != "poll" for took in times]
        return {
            "actions": len(actions),
            "polls": len(self.seconds.get("poll", ())),
            "median_ms": _percentile(actions, 50),
            "p95_ms": _percentile(actions, 95),
            "p95_ms_by_request": {
                name: _percentile(times, 95) for name, times in sorted(self.seconds.items())
            },
        }


def _percentile(seconds: list[float], rank: int) -> int | None:
    if len(seconds) < 2:
        return None
    return round(1000 * statistics.quantiles(seconds, n=100, method="inclusive")[rank - 1])


class Editor(Teacher):
    """Sets up a course by the API, and then sends what the editor's script sends."""

    def __init__(self, site: Site, token: str, session: str, story: str) -> None:
        super().__init__(site, token, session)
        self.story = story
        self.course = self.new_course()
        self.source = self.add_story()
        self.questions: list[dict[str, Any]] = []

    def add_story(self) -> int:
        return self.api("POST", "sources", course=self.course, text=self.story, kind="story")["id"]

    def wait_until_read(self, source: int) -> None:
        wait_for(lambda: self.api("GET", f"sources/{source}")["state"] != "reading")

    def write_questions(self) -> None:
        self.wait_until_read(self.source)
        place = {"course": self.course, "source": self.source, "answer": "the king"}
        self.questions = [
            self.api("POST", "questions", question=f"Who is {n}?", evidence=[n, n + 80], **place)
            for n in range(0, 100 * QUESTIONS, 100)
        ]

    def visit(self, tally: Tally, name: str, path: str, **form: Any) -> str:
        started = time.perf_counter()
        try:
            page = self.open(path).decode() if name == "open" else self.send(path, **form)
        except Refused as error:
            tally.errors.append(str(error))
            page = ""
        tally.seconds.setdefault(name, []).append(time.perf_counter() - started)
        return page

    def edit(self, tally: Tally, stop: threading.Event) -> None:
        chance = random.Random(self.course)
        stop.wait(chance.uniform(0, max(THINKING)))
        while not stop.is_set():
            [name] = chance.choices(("open", "save", "keep", "rate"), (1, 5, 2, 2))
            if name == "open":
                self.visit(tally, name, f"/texts/{self.source}/")
            else:
                self.change(tally, name, chance.choice(self.questions))
            stop.wait(chance.uniform(*THINKING))
        for question in self.questions:
            if self.api("GET", f"questions/{question['id']}")["question"] != question["question"]:
                tally.errors.append(f"An edit of question {question['id']} was lost.")

    def change(self, tally: Tally, name: str, question: dict[str, Any]) -> None:
        text = f"Who came {time.monotonic_ns()}th?" if name == "save" else question["question"]
        form = {key: question[key] for key in ("type", "answer", "version", "revision")}
        path = f"/questions/{question['id']}/{name}/"
        if card := self.visit(tally, name, path, text=text, value=4, **form):
            question.update(re.findall(r'data-(version|revision)="(\d+)"', card), question=text)

    def watch(self, tally: Tally, job: dict[str, Any]) -> dict[str, Any]:
        """Poll as the page does until the job ends, and return it."""
        list(self.arrivals(job["id"], job["source"], partial(self.visit, tally, "poll")))
        return self.api("GET", f"jobs/{job['id']}")


def _stories(data: Path) -> list[str]:
    stories = []
    for path in sorted(data.glob("**/section-stories/val/*.csv")):
        with path.open(encoding="utf-8", newline="") as rows:
            stories.append("\n\n".join(row["text"] for row in csv.DictReader(rows)))
    if not (stories := [story for story in stories if len(story.split()) in STORY_WORDS]):
        raise UserError(f"{data}: FairytaleQA's validation stories are not there. Check --data.")
    return stories


def _round(site: Site, teachers: list[Editor], workers: int, editing: bool) -> dict[str, Any]:
    tally, stop, asking = Tally(), threading.Event(), teachers[:JOBS]
    with site.workers(workers), ThreadPoolExecutor(len(teachers) + JOBS) as pool:
        sources = [teacher.add_story() for teacher in asking]
        for teacher, source in zip(asking, sources, strict=True):
            teacher.wait_until_read(source)
        editors = [pool.submit(teacher.edit, tally, stop) for teacher in teachers if editing]
        try:
            started = time.perf_counter()
            jobs = [
                teacher.api("POST", "jobs", source=source, count=QUESTIONS, seed=0)
                for teacher, source in zip(asking, sources, strict=True)
            ]
            jobs = list(pool.map(lambda teacher, job: teacher.watch(tally, job), asking, jobs))
            seconds = time.perf_counter() - started
        finally:
            stop.set()
        for editor in editors:
            editor.result()
    tally.errors += [job["error"] or job["state"] for job in jobs if job["state"] != "done"]
    written = sum(job["done"] for job in jobs)
    return {
        "workers": workers,
        "teachers_editing": len(editors),
        "seconds": round(seconds, 1),
        "questions": written,
        "questions_a_minute": round(60 * written / seconds, 1),
        "errors": len(tally.errors),
        "first_errors": tally.errors[:3],
        **(tally.figures() if editing else {}),
    }


def run(data: Path, limit: int | None) -> dict[str, Any]:
    """`data` holds FairytaleQA, and `limit` is the number of teachers."""
    stories = _stories(data)
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        # One thread for each worker, so that a second worker brings a second core.
        site = Site(home, {"OMP_NUM_THREADS": "1"})
        with suppress(NotInstalled):
            database, broker = stack.enter_context(Postgres()), stack.enter_context(Redis())
            site.environment.update(DATABASE_URL=database.url, QUIZGEN_BROKER_URL=broker.url)
        stack.callback(site.stop)
        site.run("worker", "--fetch")
        tokens = site.accounts(limit or TEACHERS)
        sessions = site.sessions()
        site.serve("--no-worker")
        teachers = [
            Editor(site, token, session, stories[number % len(stories)])
            for number, (token, session) in enumerate(zip(tokens, sessions, strict=True))
        ]
        with site.workers(1):
            for teacher in teachers:
                teacher.write_questions()
        rounds = [_round(site, teachers, n, editing) for editing in (False, True) for n in (1, 2)]
    rates = [one["questions_a_minute"] for one in rounds]
    return {
        "set_up": "PostgreSQL and Redis" if site.environment["DATABASE_URL"] else "embedded",
        "teachers": len(teachers),
        "errors": sum(one["errors"] for one in rounds),
        "p95_ms": max(one["p95_ms"] or 0 for one in rounds[2:]),
        "gain_from_a_second_worker": _gain(*rates[:2]),
        "gain_while_teachers_edit": _gain(*rates[2:]),
        "rounds": rounds,
    }


def _gain(one: float, two: float) -> float | None:
    return round(two / one, 2) if one else None
