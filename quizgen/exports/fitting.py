"""Fit a quiz to what a format can hold. One pass decides both the export and its list of losses."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby

from quizgen.exports.markup import has_control, printable
from quizgen.exports.quiz import Quiz, around_blanks, model_answer
from quizgen.exports.validation import validate
from quizgen.types import MAX_SHORT_ANSWER_WORDS, Question, UserError, pair_type

#: Records what happens to the question in hand, as a sentence without its full stop.
Note = Callable[[str], None]
#: A format's own rules: the question as the format will hold it.
Fit = Callable[[Question, Note], Question]


class LeftOut(Exception):
    """The format cannot hold this question. The message is the reason."""


def fit_quiz(quiz: Quiz, fit: Fit) -> tuple[Quiz, list[str]]:
    """The quiz as it will go out, each question with its identifier as `id`, and what changed."""
    kept = []
    affected: dict[str, list[int]] = {}
    identified = zip(quiz.questions, quiz.question_identifiers(), strict=True)
    for number, (question, identifier) in enumerate(identified, 1):
        notes: list[str] = []
        try:
            kept.append(
                fit(_complete(replace(question, id=identifier), notes.append), notes.append)
            )
        except LeftOut as reason:
            notes = [f"Left out: {reason}"]
        for note in dict.fromkeys(notes):
            affected.setdefault(note, []).append(number)
    fitted = Quiz(
        printable(quiz.title), kept, quiz.id or quiz.title, printable(quiz.passage).strip()
    )
    return fitted, [f"{note} ({_listed(numbers)})." for note, numbers in affected.items()]


def markable(question: Question, note: Note) -> Question:
    """The rules of every LMS that marks a typed answer by exact match."""
    if question.type in ("short_answer", "cloze") and pair_type(question.answer) == "open":
        note(
            f"An answer of more than {MAX_SHORT_ANSWER_WORDS} words cannot be marked by exact "
            "match, so it becomes the model answer of an open question"
        )
        return replace(question, type="open")
    if question.type == "cloze" and len(around_blanks(question)) > 2:
        return box_below(question, note, "Several blanks share one answer")
    return question


def box_below(question: Question, note: Note, reason: str) -> Question:
    """A cloze as a short answer question, which shows the blank and asks for it underneath."""
    note(f"{reason}, so students type the missing words in a box below the sentence")
    return replace(question, type="short_answer")


def model_in_feedback(question: Question, note: Note, place: str) -> Question:
    """An open question for a place that cannot keep a model answer from students."""
    if question.type != "open" or not (model := model_answer(question)):
        return question
    note(
        f"{place} has no private place for a model answer, so it goes in the feedback, which "
        "students may see after they submit"
    )
    return replace(question, feedback=f"Model answer: {model}\n\n{question.feedback}".strip())


def _texts(question: Question) -> Iterator[str]:
    """Everything in the question that a student or a marker may read."""
    yield from (question.question, question.answer, question.feedback)
    yield from (*question.accepted, *question.options)
    yield from (side for pair in question.pairs for side in pair)


def _complete(question: Question, note: Note) -> Question:
    if any(map(has_control, _texts(question))):
        note("Invisible control characters are removed")
    if question.rejected:
        note("Questions that the checks set aside go out like the rest, without the reason")

    def clean(text: str) -> str:
        return printable(text).strip()

    question = replace(
        question,
        question=clean(question.question),
        answer=clean(question.answer),
        feedback=clean(question.feedback),
        objective=clean(question.objective or ""),
        accepted=[clean(answer) for answer in question.accepted],
        options=[clean(option) for option in question.options],
        pairs=[(clean(left), clean(right)) for left, right in question.pairs],
    )
    try:
        validate(question)
    except UserError as error:
        cause = str(error).removesuffix(".")
        raise LeftOut(cause[0].lower() + cause[1:]) from error
    return question


def _listed(numbers: list[int]) -> str:
    """As in "question 2" and "questions 1–4, 7"."""
    parts = []
    for _, group in groupby(enumerate(numbers), key=lambda item: item[1] - item[0]):
        run = [str(number) for _, number in group]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return f"question{'s' * (len(numbers) > 1)} {', '.join(parts)}"
