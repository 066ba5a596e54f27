"""The graded drafts that the ranker learns from, and the documents that they were written on."""

from __future__ import annotations

import hashlib
import logging
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from quizgen.readers import read_path
from quizgen.types import Document, Span
from worker.analysis import Analysis
from worker.check.candidate import Candidate
from worker.check.repair import find
from worker.drafts import Draft, Point
from worker.text import squeeze
from worker.training import corpora, passages

log = logging.getLogger(__name__)

GRADED = corpora.EXAMPLES / "graded.jsonl"


def fingerprint(document: Document) -> str:
    return hashlib.sha256(document.text.encode()).hexdigest()[:12]


def documents(data: Path) -> Iterator[Document]:
    """Every document that may be trained on. No figure is reported on any of them."""
    for story in corpora.fairytale_stories(data / "fairytaleqa", "train").values():
        yield corpora.story_document(story.values())
    for section in passages.sections(data):
        if not section.held_out:
            yield passages.as_document(section.markdown)
    yield from map(read_path, sorted((data / "lectures" / "tuning").glob("*.srt")))
    for folder in ("lectures", "lectures/graded"):
        yield from (document for _, document, _ in corpora.own_lectures(folder))
    articles: dict[str, dict[str, None]] = defaultdict(dict)
    for row in corpora.json_lines(data / "qa" / "squad-train-part.jsonl"):
        articles[row["title"].replace("_", " ")][row["passage"]] = None
    for title, paragraphs in articles.items():
        yield passages.as_document("\n\n".join([f"## {title}", *paragraphs]))


def analysed(path: Path, data: Path) -> Iterator[tuple[Analysis, list[dict[str, Any]]]]:
    """Each document that the rows of this file name by its hash, with those rows."""
    rows = defaultdict(list)
    for row in corpora.json_lines(path):
        rows[row["document"]].append(row)
    for document in documents(data):
        if own := rows.pop(fingerprint(document), None):
            yield Analysis(document, document.kind), own
        if not rows:
            return
    log.warning("%d documents of %s were not found in %s", len(rows), path.name, data)


def record(analysis: Analysis, candidate: Candidate) -> dict[str, Any]:
    """A candidate as a row of the file. A quoted answer is kept as offsets, not as text."""
    point, place = candidate.draft.point, find(analysis, candidate.answer, candidate.evidence)
    return {
        "document": fingerprint(analysis.document),
        "point": [analysis.sentences[index].start for index in point.sentences],
        "method": point.method,
        "explicitness": point.explicitness,
        "given": bool(point.answer),
        "confidence": candidate.draft.confidence and round(candidate.draft.confidence, 3),
        "worth": candidate.draft.worth and round(candidate.draft.worth, 2),
        "question": candidate.question,
        "answer": [place.start, place.end] if place else candidate.answer,
    }


def draft(analysis: Analysis, row: dict[str, Any]) -> Draft:
    """The inverse of `record`."""
    place = None if isinstance(row["answer"], str) else Span(*row["answer"])
    point = Point(
        tuple(map(analysis.at, row["point"])),
        weight=1,
        explicitness=row["explicitness"],
        answer=place if row["given"] else None,
        method=row["method"],
    )
    answer = squeeze(analysis.document.text[place.start : place.end]) if place else row["answer"]
    return Draft(point, row["question"], answer, row["confidence"], worth=row.get("worth"))
