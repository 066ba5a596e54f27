"""One question from the untrusted fields of a CSV row or a JSON line."""

import math
import re
from dataclasses import replace
from typing import Any

from quizgen.exports.quiz import around_blanks, derived_id, one_line
from quizgen.exports.validation import validate
from quizgen.types import (
    ATTRIBUTES,
    EXPLICITNESS,
    QUESTION_TYPES,
    SCOPES,
    Evidence,
    Question,
    QuestionType,
    UserError,
    pair_type,
)

_TEXTS = ("question", "answer", "feedback", "locator", "plan", "method", "model", "id")
_LABELS = {
    "type": QUESTION_TYPES,
    "attribute": ATTRIBUTES,
    "scope": SCOPES,
    "explicitness": EXPLICITNESS,
}
_SYNONYMS = {"essay": "open", "fill_in_the_blank": "cloze", "true_or_false": "true_false"}
_TRUTH = {"true": "True", "t": "True", "yes": "True", "false": "False", "f": "False", "no": "False"}


def to_question(record: dict[str, Any]) -> Question:
    """A complete question, or UserError. Keys that are not a question's fields are ignored."""
    given = {key: value for key, value in record.items() if value not in (None, "")}
    values: dict[str, Any] = {name: _text(name, given.get(name, "")) for name in _TEXTS}
    values |= {n: _text(n, given[n]) for n in ("objective", "rejected") if n in given}
    values |= {n: _label(n, given[n]) for n in _LABELS if n in given}
    values |= {n: _number(n, given[n]) for n in ("points", "score") if n in given}
    for name in ("accepted", "options"):
        values[name] = [_text(name, item) for item in _list(name, given)]
    values["pairs"] = [_pair(pair) for pair in _list("pairs", given)]
    values["evidence"] = [_evidence(piece) for piece in _list("evidence", given)]
    question = Question(**values)
    if "type" not in given:
        question.type = _evident_type(question)
    question.answer = _spelled_as_offered(question)
    validate(question)
    return replace(question, id="") if question.id == derived_id(question) else question


def _evident_type(question: Question) -> QuestionType:
    if question.pairs:
        return "matching"
    if question.answer.lower() in ("true", "false"):
        return "true_false"
    if question.options:
        return "multiple_choice"
    if len(around_blanks(question)) > 1:
        return "cloze"
    return pair_type(question.answer) if question.answer else "open"


def _spelled_as_offered(question: Question) -> str:
    """Spreadsheets turn True into TRUE, and people do not copy an option's capitals."""
    typed = one_line(question.answer).casefold()
    if question.type == "true_false":
        return _TRUTH.get(typed, question.answer)
    alike = [option for option in question.options if one_line(option).casefold() == typed]
    return alike[0] if question.type == "multiple_choice" and len(alike) == 1 else question.answer


def _text(name: str, value: Any) -> str:
    if not isinstance(value, str | int | float):
        raise UserError(f'"{name}" must be text.')
    return str(value)


def _list(name: str, given: dict[str, Any]) -> list[Any]:
    if not isinstance(items := given.get(name, []), list):
        raise UserError(f'"{name}" must be a list.')
    return items


def _label(name: str, value: Any) -> str:
    label = "_".join(re.findall(r"[^\W_]+", _text(name, value).lower()))
    label = _SYNONYMS.get(label, label)
    if label not in _LABELS[name]:
        raise UserError(f"The {name} must be one of {', '.join(_LABELS[name])}, not {value!r:.60}.")
    return label


def _number(name: str, value: Any) -> float:
    text = _text(name, value).strip()
    if name == "points" and re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise UserError(f"The points {text} could be read two ways: write them without a comma.")
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise UserError(f"The {name} must be a number, not {text!r:.60}.")
    return int(number) if number.is_integer() else number


def _pair(value: Any) -> tuple[str, str]:
    if not isinstance(value, list) or len(value) != 2:
        raise UserError('Each of "pairs" must be ["left", "right"].')
    return _text("pairs", value[0]), _text("pairs", value[1])


def _evidence(value: Any) -> Evidence:
    if not isinstance(value, dict):
        raise UserError('Each piece of "evidence" must have "start", "end" and "text".')
    start, end = (int(_number(f"evidence {n}", value.get(n) or 0)) for n in ("start", "end"))
    return Evidence(start, end, _text("evidence", value.get("text", "")))
