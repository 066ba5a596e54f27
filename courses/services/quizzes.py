"""Putting questions together as a quiz."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from courses.models import Course, Question, Quiz, QuizItem
from courses.services import inputs, rows
from quizgen.exports.validation import MAX_POINTS
from quizgen.types import UserError

DIFFICULTIES = ("easier", "medium", "harder")


@transaction.atomic
def quiz_create(course: Course, *, title: str, questions: Iterable[Question] = ()) -> Quiz:
    quiz = course.quizzes.create(title=inputs.line(title, "The quiz's title"))
    quiz_add(quiz, questions=questions)
    return quiz


def quiz_rename(quiz: Quiz, *, title: str) -> Quiz:
    quiz.title = inputs.line(title, "The quiz's title")
    Quiz.objects.filter(pk=quiz.pk).update(title=quiz.title)
    return quiz


def quiz_delete(quiz: Quiz) -> None:
    """Its questions stay in the bank."""
    quiz.delete()


@transaction.atomic
def quiz_add(quiz: Quiz, *, questions: Iterable[Question]) -> int:
    """Add at the end those that it does not have. Returns how many."""
    present = set(rows.lock(quiz).items.values_list("question", flat=True))
    new = [question for question in dict.fromkeys(questions) if question.pk not in present]
    if any(question.course_id != quiz.course_id for question in new):
        raise UserError("That question belongs to another course.")
    first = rows.next_position(quiz.items.all())
    QuizItem.objects.bulk_create(
        QuizItem(quiz=quiz, question=question, position=position)
        for position, question in enumerate(new, first)
    )
    return len(new)


def quiz_remove(item: QuizItem) -> None:
    item.delete()


@transaction.atomic
def quiz_reorder(quiz: Quiz, *, order: Sequence[int]) -> None:
    """`order` holds ids of its items."""
    rows.reorder(rows.lock(quiz).items.all(), order)


def quiz_set_points(item: QuizItem, *, points: float) -> QuizItem:
    if not 0 <= points <= MAX_POINTS:
        raise UserError(f"Points must be a number from 0 to {MAX_POINTS:,}.")
    QuizItem.objects.filter(pk=item.pk).update(points=points)
    item.points = points
    return item


@transaction.atomic
def quiz_set_items(quiz: Quiz, *, items: Sequence[tuple[Question, float]]) -> None:
    """Make it exactly these questions, in this order, with these points."""
    rows.lock(quiz).items.all().delete()
    quiz_add(quiz, questions=[question for question, _ in items])
    points = {question.pk: points for question, points in items}
    for item in quiz.items.all():
        quiz_set_points(item, points=points[item.question_id])


def quiz_items(quiz: Quiz) -> QuerySet[QuizItem]:
    """In order, in one query. A question that was discarded is left out until it is restored."""
    items = quiz.items.exclude(question__status=Question.Status.DISCARDED)
    return items.select_related("question__current", "question__objective", "question__source")


def difficulty(question: Question) -> str:
    """A step harder for needing an inference, and another for drawing on several places."""
    return DIFFICULTIES[(question.explicitness == "implicit") + (question.scope == "summary")]


@dataclass(frozen=True)
class Balance:
    """How a quiz's questions are shared out. Each dict maps a value to its count."""

    questions: int
    points: float
    #: Every objective of the course, by its text, so that gaps show as 0.
    objectives: dict[str, int]
    attributes: dict[str, int]
    difficulty: dict[str, int]
    types: dict[str, int]


def quiz_balance(quiz: Quiz, items: Sequence[QuizItem] = ()) -> Balance:
    items = items or list(quiz_items(quiz))
    asked = [item.question for item in items]
    by_objective = Counter(question.objective_id for question in asked)
    levels = Counter(map(difficulty, asked))
    return Balance(
        questions=len(items),
        points=sum(item.points for item in items),
        objectives={one.text: by_objective[one.pk] for one in quiz.course.objectives.all()},
        attributes=dict(Counter(q.attribute for q in asked if q.attribute).most_common()),
        difficulty={level: levels[level] for level in DIFFICULTIES},
        types=dict(Counter(question.wording.type for question in asked).most_common()),
    )
