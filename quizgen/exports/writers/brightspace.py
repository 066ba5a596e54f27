"""The CSV of Brightspace's question library: five columns, and one key on each row."""

import csv
import io
from collections.abc import Iterator

from quizgen.exports.fitting import Note, box_below, markable
from quizgen.exports.quiz import (
    Quiz,
    accepted_answers,
    choices,
    decimal,
    model_answer,
    right_sides,
    short_name,
)
from quizgen.types import Question

_COLUMNS = 5
_TYPES = {
    "multiple_choice": "MC",
    "true_false": "TF",
    "short_answer": "SA",
    "open": "WR",
    "matching": "M",
}


def fit(question: Question, note: Note) -> Question:
    question = markable(question, note)
    if question.type == "cloze":
        return box_below(question, note, "Brightspace cannot import blanks")
    return question


def write(quiz: Quiz) -> bytes:
    out = io.StringIO()
    # No apostrophe guards a leading = or - here: it would become part of the answer.
    rows = (row for question in quiz.questions for row in _rows(question))
    csv.writer(out).writerows([*row, *[""] * (_COLUMNS - len(row))] for row in rows)
    return out.getvalue().encode()


def _rows(question: Question) -> Iterator[tuple[object, ...]]:
    yield "NewQuestion", _TYPES[question.type]
    yield "ID", question.id
    yield "Title", short_name(question)
    yield "QuestionText", question.question
    yield "Points", decimal(question.points)
    yield "Difficulty", 1
    match question.type:
        case "multiple_choice":
            yield from (("Option", 100 * (o == question.answer), o) for o in question.options)
        case "true_false":
            yield from ((w.upper(), 100 * (w == question.answer)) for w in choices(question))
        case "short_answer":
            yield "InputBox", 1, 40
            yield from (("Answer", 100, answer) for answer in accepted_answers(question))
        case "open" if model_answer(question):
            yield "AnswerKey", model_answer(question)
        case "matching":
            numbers = {right: number for number, right in enumerate(right_sides(question), 1)}
            yield "Scoring", "EquallyWeighted"
            yield from (("Choice", number, right) for right, number in numbers.items())
            yield from (("Match", numbers[right], left) for left, right in question.pairs)
    if question.feedback:
        yield "Feedback", question.feedback
    yield ()
