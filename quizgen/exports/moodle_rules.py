"""What Moodle asks of a question, whether it comes as XML or as GIFT."""

from dataclasses import replace

from quizgen.exports.fitting import LeftOut, Note, markable
from quizgen.exports.quiz import Quiz, accepted_answers, right_sides
from quizgen.types import Question

_MAX_MATCH = 255


def fit_moodle(question: Question, note: Note) -> Question:
    if question.type != "matching":
        return markable(question, note)
    lefts, rights = [left for left, _ in question.pairs], right_sides(question)
    if len(rights) < 3:
        note("Moodle imports a matching question with under three answers, but will not edit it")
    if max(map(len, rights)) <= _MAX_MATCH:
        return question
    limit = f"Moodle takes at most {_MAX_MATCH} characters on the right side of a pair"
    if max(map(len, lefts)) > _MAX_MATCH or len(rights) < len(lefts):
        raise LeftOut(limit)
    note(f"{limit}, so the sides change places")
    return replace(question, pairs=[(right, left) for left, right in question.pairs])


def typed_answers(question: Question) -> list[str]:
    """The accepted answers. Unescaped, an asterisk would match anything."""
    return [answer.replace("*", r"\*") for answer in accepted_answers(question)]


def category(quiz: Quiz) -> str:
    """A single slash would start a subcategory."""
    return "$course$/top/" + quiz.name.strip("/").replace("/", "//")
