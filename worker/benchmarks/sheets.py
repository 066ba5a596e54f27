"""Write default quizzes on held-out documents as sheets for a blind grader, into ./sheets."""

from __future__ import annotations

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quizgen.types import Document, Question, Request
from worker.benchmarks._figures import fairytales, questions, sample
from worker.benchmarks.lectures import documents as lectures
from worker.training import passages
from worker.training.corpora import fairytale_pairs, fairytale_stories, story_document

FOLDER = Path("sheets")
CONTROLS = 2
LEAST_WORDS, MOST_WORDS = 700, 3500


@dataclass(frozen=True)
class Sheet:
    """A request on a document, and questions that people wrote for the same text."""

    set: str
    document: Document
    request: Request
    controls: Sequence[Question] = ()


def _fits(document: Document) -> bool:
    return LEAST_WORDS < len(document.text.split()) < MOST_WORDS


def _stories(data: Path, count: int) -> Iterator[Sheet]:
    pairs = list(fairytale_pairs(*fairytales(data)))
    stories = {
        name: story_document(s.values()) for name, s in fairytale_stories(*fairytales(data)).items()
    }
    for number, name in enumerate(
        sample([name for name in stories if _fits(stories[name])], count)
    ):
        experts = [Question(pair.question, pair.answer) for pair in pairs if pair.source == name]
        yield Sheet("stories", stories[name], Request(), sample(experts, CONTROLS))
        if number % 2 == 1:
            yield Sheet("implicit", stories[name], Request(explicitness="implicit", count=5))


def _courseware(data: Path, count: int) -> Iterator[Sheet]:
    held_out = [section for section in passages.sections(data) if section.held_out]
    books = sorted({section.book for section in held_out})
    by_book = [sample([s for s in held_out if s.book == book], None) for book in books]
    read = (
        (s, passages.as_document(s.markdown)) for turn in zip(*by_book, strict=False) for s in turn
    )
    for _, (section, document) in zip(range(count), (r for r in read if _fits(r[1])), strict=False):
        authors = [
            Question(*pair) for pair in section.questions if pair[1] and "following" not in pair[0]
        ]
        yield Sheet("courseware", document, Request(), sample(authors, CONTROLS))
        yield Sheet("multiple_choice", document, Request(types=("multiple_choice",)))


def _text(sheet: Sheet, items: dict[str, Question]) -> str:
    asked = {k: v for k, v in sheet.request.to_options().items() if k in ("type", "explicitness")}
    lines = ["# Source", sheet.document.text, "# Request", json.dumps(asked), "# Questions"]
    for id, question in items.items():
        options = f"\n    Options: {' | '.join(question.options)}" if question.options else ""
        lines.append(f"{id} {question.question}\n    Answer: {question.answer}{options}")
    return "\n\n".join(lines) + "\n"


def write(sheets: Sequence[Sheet], folder: Path) -> dict[str, Any]:
    """`key.json` says which questions are the product's; the grader must not see it."""
    folder.mkdir(exist_ok=True)
    key: dict[str, Any] = {}
    for number, sheet in enumerate(sheets):
        own = questions(sheet.document, sheet.request)
        mixed = [*own, *sheet.controls]
        random.Random(number).shuffle(mixed)
        items = {f"{number}.{place}": question for place, question in enumerate(mixed, 1)}
        (folder / f"{number}.md").write_text(_text(sheet, items), encoding="utf-8")
        key[str(number)] = {
            "set": sheet.set,
            "asked": sheet.request.count,
            "questions": {id: question.to_dict() for id, question in items.items()},
        }
        (folder / "key.json").write_text(json.dumps(key), encoding="utf-8")
    return {"sheets": len(key), "folder": str(folder)}


def run(data: Path, limit: int | None) -> dict[str, Any]:
    """`limit` counts the documents of each kind."""
    count = limit or 11
    spoken = [
        Sheet("lectures", document, Request()) for document in sample(list(lectures(data)), count)
    ]
    return write([*_stories(data, count), *_courseware(data, count), *spoken], FOLDER)
