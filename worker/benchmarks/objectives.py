"""Whether taught objectives get a question, from their own section, and others get none."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from quizgen.types import Document, Request, UserError
from worker.analysis import analyse
from worker.benchmarks._figures import evenly, questions
from worker.plan import objectives
from worker.training.passages import Section, joined, measured_sections, neighbours

#: Gives each objective that gets anything the offset in the text that it is drawn from.
Route = Callable[[Document, Request], Iterable[tuple[str | None, int]]]


def planned(document: Document, request: Request) -> Iterable[tuple[str | None, int]]:
    return ((one.objective, one.start) for one in objectives.answers(analyse(document), request))


def asked(document: Document, request: Request) -> Iterable[tuple[str | None, int]]:
    return ((one.objective, one.evidence[0].start) for one in questions(document, request))


def measure(book: Sequence[Section], groups: list[list[Section]], route: Route) -> dict[str, Any]:
    """Each text is given its own objectives, and as many again from the book's other chapters."""
    counts: Counter[str] = Counter()
    for group in groups:
        document, spans = joined(group)
        homes = {
            aim: span for one, span in zip(group, spans, strict=True) for aim in one.objectives
        }
        others = [
            one for one in book if one.book == group[0].book and one.chapter != group[0].chapter
        ]
        pool = sorted({aim for one in others for aim in one.objectives} - homes.keys())
        strangers = random.Random(group[0].title).sample(pool, min(len(homes), len(pool)))
        request = Request(count=1, objectives=(*homes, *strangers), method="objectives")
        counts.update(own=len(homes), other=len(strangers))
        for objective, offset in route(document, request):
            if home := homes.get(objective or ""):
                counts.update(own_served=1, at_home=int(home.start <= offset < home.end))
            else:
                counts.update(other_served=1)
    return {
        "texts": len(groups),
        "objectives": counts["own"],
        "own_with_a_question": round(counts["own_served"] / counts["own"], 3),
        "others_with_a_question": round(counts["other_served"] / max(counts["other"], 1), 3),
        "from_own_section": round(counts["at_home"] / max(counts["own_served"], 1), 3),
    }


def texts(data: Path, limit: int | None) -> tuple[list[Section], list[list[Section]]]:
    """The measured sections, and at most `limit` runs of three of them."""
    book = measured_sections(data)
    if not (groups := evenly(list(neighbours(book)), limit)):
        raise UserError(f"{data} holds no chapter with three sections that state objectives.")
    return book, groups


def run(data: Path, limit: int | None) -> dict[str, Any]:
    """`limit` caps the texts, each of three sections."""
    return measure(*texts(data, limit), asked)
