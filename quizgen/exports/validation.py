"""What each type of question needs before a student can be given it."""

from collections import Counter

from quizgen.exports.quiz import around_blanks, one_line, short_name
from quizgen.types import BLANK, QUESTION_TYPES, Question, UserError

MAX_POINTS = 10_000


def validate(question: Question) -> None:
    """Raise UserError, naming what is missing, unless the question is complete."""
    if question.type not in QUESTION_TYPES:
        types = ", ".join(QUESTION_TYPES)
        raise UserError(f"The type must be one of {types}, not {question.type!r}.")
    if not question.question.strip():
        raise UserError("The question has no text.")
    if not 0 <= question.points <= MAX_POINTS:
        raise UserError(f"Points must be a number from 0 to {MAX_POINTS}.")
    if question.type == "matching":
        _validate_pairs(question.pairs)
    elif question.type != "open" and not question.answer.strip():
        raise UserError("The question has no answer.")
    elif question.type == "multiple_choice":
        _validate_options(question)
    elif question.type == "true_false" and question.answer not in ("True", "False"):
        raise UserError(f"The answer must be True or False, not {_quoted(question.answer)}.")
    elif question.type == "cloze" and len(around_blanks(question)) < 2:
        raise UserError(f"A cloze question needs a blank, written {BLANK}.")


def _validate_options(question: Question) -> None:
    if len(question.options) < 2:
        raise UserError("A multiple-choice question needs at least two options.")
    if not all(option.strip() for option in question.options):
        raise UserError("One of the options is empty.")
    _validate_distinct(question.options, "The option")
    if question.answer not in question.options:
        raise UserError(f"The answer {_quoted(question.answer)} is not among the options.")


def _validate_pairs(pairs: list[tuple[str, str]]) -> None:
    if len(pairs) < 2:
        raise UserError("A matching question needs at least two pairs.")
    for number, (left, right) in enumerate(pairs, 1):
        if not left.strip() or not right.strip():
            raise UserError(f"Pair {number} has an empty side.")
    _validate_distinct([left for left, _ in pairs], "The left side")


def _validate_distinct(texts: list[str], what: str) -> None:
    text, count = Counter(map(one_line, texts)).most_common(1)[0]
    if count > 1:
        raise UserError(f"{what} {_quoted(text)} appears more than once.")


def _quoted(text: str) -> str:
    return repr(short_name(Question(text)))
