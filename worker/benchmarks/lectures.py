"""Coverage and question words of rules and templates on lectures, and what the default delivers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from quizgen import readers
from quizgen.readers.speech import has_filler
from quizgen.types import MAX_COUNT, Document, Method, Question, Request, UserError
from worker.analysis import analyse
from worker.benchmarks._figures import evenly
from worker.benchmarks._figures import questions as shown_for
from worker.text import split_sentences

PART_MINUTES = 10
#: A last part with fewer words than this is left out.
LEAST_WORDS = 300
ASKED = 10
_ON_SCREEN = re.compile(r"\b(?:here|th(?:is|e|at) slide)\b", re.I)
_QUESTION_WORD = re.compile(r"\b(?:what|which|who|whom|where|when|why|how)\b", re.I)


def parts(lecture: Document) -> Iterator[Document]:
    """Each ten minutes of a lecture as a document, cut between paragraphs."""
    groups: dict[int, list[Any]] = {}
    for block in lecture.blocks:
        *hours, minutes, _ = (lecture.locate(block.start) or "0:00").split(":")
        minute = 60 * sum(map(int, hours)) + int(minutes)
        groups.setdefault(minute // PART_MINUTES, []).append(block)
    for blocks in groups.values():
        start, text = blocks[0].start, lecture.text[blocks[0].start : blocks[-1].end]
        if len(text.split()) >= LEAST_WORDS or len(groups) == 1:
            moved = tuple(replace(b, start=b.start - start, end=b.end - start) for b in blocks)
            yield Document(text, "lecture", lecture.title, moved)


def documents(data: Path) -> list[Document]:
    """The ten-minute parts of a caption file, or of a folder of them."""
    folder = data / "lectures" if (data / "lectures").is_dir() else data
    paths = [data] if data.is_file() else sorted(folder.glob("*.[sv][rtb][tv]"))
    if not paths:
        raise UserError(f"{data} holds no captions.")
    return [part for path in paths for part in parts(readers.read(path.read_bytes(), path.name))]


def _share(part: int, whole: int) -> float:
    return round(part / max(whole, 1), 3)


def _spoken(questions: list[Question]) -> float:
    """The share with a filler, a doubled word, or talk of what is on the screen."""
    texts = [question.question for question in questions]
    return _share(
        sum(has_filler(text) or bool(_ON_SCREEN.search(text)) for text in texts), len(texts)
    )


def _method(chosen: list[Document], method: Method, sentences: int) -> dict[str, Any]:
    request = Request(method=method, count=MAX_COUNT, all=True)
    found = [(n, q) for n, document in enumerate(chosen) for q in shown_for(document, request)]
    answered = [(n, q) for n, q in found if q.answer]
    # A question is credited to one sentence, however many its evidence has.
    covered = {(n, q.evidence[0].start) for n, q in answered}
    passing = {(n, q.evidence[0].start) for n, q in answered if not q.rejected}
    openings = Counter(
        word[0].lower() for _, q in found if (word := _QUESTION_WORD.search(q.question))
    )
    return {
        "coverage": _share(len(covered), sentences),
        "coverage_passing_checks": _share(len(passing), sentences),
        "questions": len(found),
        "with_answer": _share(len(answered), len(found)),
        "spoken": _spoken([question for _, question in found]),
        "question_words": {word: _share(n, len(found)) for word, n in openings.most_common()},
    }


def run(data: Path, limit: int | None) -> dict[str, Any]:
    """`data` is a caption file or a folder of them. `limit` caps the ten-minute parts.

    Coverage is of all sentences, greetings and course admin included, and counts the questions
    that `--all` adds. `coverage_passing_checks` leaves those out.
    """
    chosen = evenly(documents(data), limit)
    sentences = sum(len(split_sentences(d.text, b.start, b.end)) for d in chosen for b in d.blocks)
    shown = [q for document in chosen for q in shown_for(document, Request(count=ASKED))]
    return {
        "documents": len(chosen),
        "sentences": sentences,
        "askable_sentences": sum(len(analyse(document).sentences) for document in chosen),
        "rules": _method(chosen, "rules", sentences),
        "templates": _method(chosen, "templates", sentences),
        "default": {
            "delivered": _share(len(shown), ASKED * len(chosen)),
            "spoken": _spoken(shown),
        },
    }
