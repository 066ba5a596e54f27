"""Turns the editor's forms into the arguments of services, which check them."""

from typing import Any

from django.http import QueryDict

from courses.views.common import whole
from quizgen.readers.objectives import parse_objectives
from quizgen.types import MAX_COUNT, UserError

_CHOICES = ("attribute", "scope", "explicitness", "method", "strategy")


def span(value: str) -> tuple[int, int]:
    """Offsets into a text, written as "120-188"."""
    start, end = map(whole, value.partition("-")[::2])
    if start is None or end is None or start >= end:
        raise UserError("The selection lies outside the text.")
    return start, end


def generate_options(data: QueryDict, length: int) -> dict[str, Any]:
    """The options of a request, for a text of `length` characters."""
    count = whole(data.get("count"))
    if not count or count > MAX_COUNT:
        raise UserError(f"Ask for a number of questions from 1 to {MAX_COUNT:,}.")
    within = [span(value) for value in data.getlist("within")]
    if data.get("from") or data.get("to"):
        start, end = whole(data.get("from")) or 0, whole(data.get("to")) or length
        if start >= end:
            raise UserError("“From” comes after “to”: choose them the other way round.")
        within.append((start, end))
    typed, answer, seed = (data.get(name, "") for name in ("typed_objectives", "answer", "seed"))
    return {
        "count": count,
        "type": data.getlist("type"),
        "objectives": [*data.getlist("objective"), *(parse_objectives(typed) if typed else ())],
        "within": within,
        "answer": span(answer) if answer else None,
        "seed": int(seed) if whole(seed) is not None else seed,
        **{name: data.get(name) for name in _CHOICES},
    }


def wording(data: QueryDict) -> dict[str, Any]:
    """The fields of a revision. A multiple-choice answer is the option that is ticked."""
    options, correct = data.getlist("option"), whole(data.get("correct"))
    answer = data.get("answer", "")
    if options:
        answer = options[correct] if correct is not None and correct < len(options) else ""
    pairs = zip(data.getlist("left"), data.getlist("right"), strict=False)
    return {
        "type": data.get("type", ""),
        "text": data.get("text", ""),
        "answer": answer,
        "accepted": data.get("accepted", "").splitlines(),
        "options": options,
        "pairs": [list(pair) for pair in pairs],
        "feedback": data.get("feedback", ""),
    }


def as_type(content: dict[str, Any], type: str) -> dict[str, Any]:
    """What was typed so far, with the empty rows that `type` needs for a teacher to fill in."""
    options = content["options"] or [content["answer"], "", "", ""]
    pairs = content["pairs"] or [["", ""]] * 3
    return {**content, "type": type, "options": options, "pairs": pairs}
