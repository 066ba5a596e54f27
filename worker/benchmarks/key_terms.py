"""The share of a textbook section's key terms among its top twenty spans, with bold removed."""

from __future__ import annotations

from pathlib import Path
from statistics import fmean
from typing import Any

from quizgen.types import Request, UserError
from worker.analysis import Analysis
from worker.benchmarks._figures import evenly
from worker.plan import spans
from worker.plan.spans.mentions import key_of
from worker.training.passages import Section, as_document, measured_sections, term_keys

TOP = 20


def found(section: Section) -> list[bool]:
    """For each key term, whether a top span is that term, apart from case, article and number."""
    analysis = Analysis(as_document(section.markdown), "courseware")
    top = {key_of(answer.text) for answer in spans.answers(analysis, Request(count=TOP))}
    return [bool(term_keys(term) & top) for term, _ in section.terms]


def run(data: Path, limit: int | None) -> dict[str, Any]:
    """`limit` caps the sections."""
    rows = [found(one) for one in evenly([s for s in measured_sections(data) if s.terms], limit)]
    if not rows:
        raise UserError(f"{data} holds no section with key terms.")
    return {
        "sections": len(rows),
        "terms": sum(map(len, rows)),
        "found": round(sum(map(sum, rows)) / sum(map(len, rows)), 3),
        "found_by_section": round(fmean(map(fmean, rows)), 3),
    }
