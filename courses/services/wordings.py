"""A question's words: checking them, and storing them as a revision."""

from typing import Any

from django.db.models import Max

from courses.models import Question, Revision
from courses.services import inputs
from quizgen import types
from quizgen.exports import validate
from quizgen.types import UserError

MAX_ITEMS = 50


def content_of(question: types.Question) -> dict[str, Any]:
    """The fields of a revision, from the pipeline's value."""
    return {
        "type": question.type,
        "text": question.question,
        "answer": question.answer,
        "accepted": list(question.accepted),
        "options": list(question.options),
        "pairs": [list(pair) for pair in question.pairs],
        "feedback": question.feedback,
    }


def _items(values: Any, what: str) -> list[Any]:
    if not isinstance(values, list | tuple) or len(values) > MAX_ITEMS:
        raise UserError(f"{what} must be a list of at most {MAX_ITEMS}.")
    return list(values)


def _texts(values: Any, what: str) -> list[str]:
    return [inputs.text(value, what) for value in _items(values, what)]


def changed(content: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """`content` with a teacher's `changes`, tidied and complete. Empty rows are dropped."""
    for name in changes:
        inputs.choice(name, "A question's field", Revision.CONTENT)
    given = content | changes
    pairs = [_texts(pair, "A pair") for pair in _items(given["pairs"], "The pairs")]
    if any(len(pair) != 2 for pair in pairs):
        raise UserError("A pair has two sides.")
    question = types.Question(
        type=inputs.choice(given["type"], "The type", types.QUESTION_TYPES),
        question=inputs.text(given["text"], "The question"),
        answer=inputs.text(given["answer"], "The answer"),
        accepted=[text for text in _texts(given["accepted"], "The accepted answers") if text],
        options=[text for text in _texts(given["options"], "The options") if text],
        pairs=[(left, right) for left, right in pairs if left or right],
        feedback=inputs.text(given["feedback"], "The feedback"),
    )
    if question.type == "multiple_choice":
        _follow_answer(question, content)
    else:
        question.options = []
    if question.type != "matching":
        question.pairs = []
    if question.type == "true_false":
        question.answer = question.answer.capitalize()
    validate(question)
    return content_of(question)


def _follow_answer(question: types.Question, before: dict[str, Any]) -> None:
    """The answer is also an option, so mending either one in place mends the other."""
    if question.answer in question.options or before["answer"] not in before["options"]:
        return
    place = before["options"].index(before["answer"])
    if question.options == before["options"]:
        question.options[place] = question.answer
    elif question.answer == before["answer"] and len(question.options) == len(before["options"]):
        question.answer = question.options[place]


def revision_add(question: Question, content: dict[str, Any], origin: str, author: Any) -> Revision:
    """Store another wording of a question that is new or locked."""
    last = question.revisions.aggregate(last=Max("number"))["last"] or 0
    return question.revisions.create(number=last + 1, origin=origin, author=author, **content)
