"""Say why a run gave fewer questions than were asked for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from quizgen.types import Request
from worker.analysis import Analysis
from worker.check.candidate import Candidate

#: A text needs about this many words for each good question.
WORDS_PER_QUESTION = 25

#: Each choice of a request, as a teacher would say it.
_SAID = {
    "short_answer": "short answer",
    "open": "open",
    "multiple_choice": "multiple choice",
    "true_false": "true or false",
    "cloze": "fill in the blank",
    "matching": "matching",
    "character": "about characters",
    "setting": "about the setting",
    "action": "about actions",
    "feeling": "about feelings",
    "causal": "about causes",
    "outcome": "about outcomes",
    "prediction": "about predictions",
    "explicit": "right there in the text",
    "implicit": "read between the lines",
    "local": "answered in one place",
    "summary": "answered across the text",
}


def explain(
    analysis: Analysis,
    request: Request,
    counts: Mapping[str | None, int | None],
    aside: Sequence[Candidate],
) -> str:
    """`counts` has the questions shown for each objective, or None where nothing teaches it."""
    shown = sum(count or 0 for count in counts.values())
    opening = f"Only {shown} of {request.count * len(counts)} questions"
    reasons = []
    for objective, count in counts.items():
        if objective and count is None:
            reasons.append(f"“{objective}” is not covered by the text")
        elif objective and count is not None and count < request.count:
            reasons.append(f"“{objective}” got {count} that passed the checks")
    return f"{opening}: {'; '.join(reasons) or _reason(analysis, request, shown, aside)}."


def _reason(analysis: Analysis, request: Request, shown: int, aside: Sequence[Candidate]) -> str:
    words = sum(analysis.sentences[index].words for index in analysis.within(request.within))
    text = "the selection" if request.within or request.answer else "the text"
    if not words:
        return (
            f"{text} has no running prose, only such things as headings, exercises or course admin"
        )
    if request.answer:
        return "no further question with that answer passed the checks"
    choices = (*request.types, request.attribute, request.explicitness, request.scope)
    if wanted := ", ".join(_SAID[choice] for choice in choices if choice):
        amount = "no more" if shown else "none"
        return f"{text} holds {amount} of that kind ({wanted}) that pass the checks"
    if words < WORDS_PER_QUESTION * request.count:
        return f"{text} is too short for more ({words} words)"
    if not aside:
        return f"nothing {'more ' if shown else ''}to ask about was found in {text}"
    return f"the other {len(aside)} that were written repeated these or failed the checks"
