"""A course's question bank: finding questions, and acting on many at once."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from courses.models import Course, Objective, Question, Quiz
from courses.services import inputs, questions, quizzes
from quizgen.types import UserError

FILTERS = {
    "course": "course",
    "source": "source",
    "job": "job",
    "objective": "objective",
    "type": "current__type",
    "attribute": "attribute",
    "scope": "scope",
    "explicitness": "explicitness",
    "method": "method",
}
_STATUSES = {
    "keep": Question.Status.KEPT,
    "discard": Question.Status.DISCARDED,
    "restore": Question.Status.NEW,
}
BULK_ACTIONS = (*_STATUSES, "add_to_quiz", "set_objective", "delete")


def bank_search(course: Course, **filters: Any) -> QuerySet[Question]:
    """The course's questions, with the `search`, `status` and filters of `narrow`."""
    return narrow(course.questions.all(), **filters)


def narrow(
    found: QuerySet[Question], *, search: str = "", status: str = "", **filters: Any
) -> QuerySet[Question]:
    """Those that hold every word of `search` and pass the `FILTERS` that are not empty.

    With no `status`, those that are new or kept; "all" gives every one.
    """
    found = found.select_related("current", "objective", "source")
    if status != "all":
        found = found.filter(status__in=[status] if status else Question.SHOWN)
    for word in inputs.text(search, "The search", 200).split():
        found = found.filter(Q(current__text__icontains=word) | Q(current__answer__icontains=word))
    return found.filter(**{FILTERS[name]: value for name, value in filters.items() if value})


@transaction.atomic
def bank_bulk(
    course: Course,
    *,
    ids: Iterable[int],
    action: str,
    quiz: Quiz | None = None,
    objective: Objective | None = None,
) -> int:
    """Do one of `BULK_ACTIONS` to the course's questions with these ids. Returns how many."""
    inputs.choice(action, "The action", BULK_ACTIONS)
    selected = course.questions.filter(pk__in=[pk for pk in ids if 0 < pk < 2**63])
    if not (chosen := list(selected)):
        raise UserError("Choose some questions first.")
    if action == "delete":
        questions.questions_delete(selected)
    elif action == "add_to_quiz":
        if quiz is None:
            raise UserError("Choose a quiz to add them to.")
        return quizzes.quiz_add(quiz, questions=chosen)
    elif action == "set_objective":
        for question in chosen:
            questions.question_set_objective(question, objective=objective)
    else:
        for question in chosen:
            questions.question_set_status(question, _STATUSES[action])
    return len(chosen)
