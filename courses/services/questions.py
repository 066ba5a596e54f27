"""Writing, editing and reviewing a question.

Every change raises `question.version`. Pass the version that the user was looking at: if the
question has changed since, nothing is written and `Conflict` is raised. Either way the row that
was passed in is left holding what the database now holds.
"""

from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from courses.models import Course, Job, Objective, Question, Revision, Source
from courses.services import inputs, jobs, rows, wordings
from courses.services.inputs import Conflict
from quizgen import types
from quizgen.types import UserError

UNDO_DEPTH = 50
LABELS: dict[str, tuple[str, ...]] = {
    "attribute": types.ATTRIBUTES,
    "scope": types.SCOPES,
    "explicitness": types.EXPLICITNESS,
}
_UNDONE = ("current_id", "status", "evidence", "locator", *LABELS)


def question_store(
    course: Course, plain: types.Question, *, origin: str, author: Any = None, **links: Any
) -> Question:
    """Store a question with its first revision, inside the caller's transaction."""
    question = course.questions.create(
        status=Question.Status.SET_ASIDE if plain.rejected else Question.Status.NEW,
        evidence=[asdict(piece) for piece in plain.evidence],
        score=plain.score,
        **{
            name: getattr(plain, name) or ""
            for name in ("rejected", "locator", "plan", "method", "model", *LABELS)
        },
        **links,
    )
    question.current = wordings.revision_add(question, wordings.content_of(plain), origin, author)
    question.save(update_fields=["current"])
    return question


@transaction.atomic
def question_write(
    course: Course,
    *,
    user: Any,
    source: Source | None = None,
    evidence: tuple[int, int] | None = None,
    objective: Objective | None = None,
    **content: Any,
) -> Question:
    """A teacher's own question, already kept. `content` names fields of `Revision.CONTENT`."""
    _check_course(course.pk, source, objective)
    content = wordings.changed(wordings.content_of(types.Question("")), content)
    plain = types.Question(content.pop("text"), method=Question.TEACHER, **content)
    if evidence:
        start, end = evidence
        ready = source and source.state == Source.State.READY
        if not (source and ready and 0 <= start < end <= len(source.document.text)):
            raise UserError("The selection lies outside the text.")
        plain.evidence = [types.Evidence(start, end, source.document.text[start:end])]
        plain.locator = source.document.locate(start)
    question = question_store(
        course,
        plain,
        origin=Revision.Origin.WRITTEN,
        author=user,
        source=source,
        objective=objective,
    )
    question.status = Question.Status.KEPT
    question.save(update_fields=["status"])
    return question


def _check_course(course_id: int, *linked: Source | Objective | None) -> None:
    if any(row and row.course_id != course_id for row in linked):
        raise UserError("That belongs to another course.")


def lock_at_version(question: Question, version: int | None) -> None:
    """Lock the question until the transaction ends, and refuse if it has moved on."""
    _check_version(rows.lock(question), version)


def _check_version(question: Question, version: int | None) -> None:
    if version is not None and version != question.version:
        raise Conflict("This question was changed in another tab or by another teacher.")


def _change(question: Question, **values: Any) -> Question:
    """Write to a locked question, remembering how to undo it."""
    before = {name: getattr(question, name) for name in _UNDONE if name in values}
    question.undo_stack = [*question.undo_stack, before][-UNDO_DEPTH:]
    return _write(question, values)


def _write(question: Question, values: dict[str, Any]) -> Question:
    for name, value in values.items():
        setattr(question, name, value)
    question.version += 1
    question.save()
    return question


@transaction.atomic
def question_edit(question: Question, *, user: Any, version: int, **changes: Any) -> Question:
    """Change any of `Revision.CONTENT`. Saving the same words again changes nothing."""
    content = rows.lock(question).wording.content()
    if all(content.get(name) == value for name, value in changes.items()):
        return question
    _check_version(question, version)
    edited = wordings.changed(content, changes)
    if edited == content:
        return question
    revision = wordings.revision_add(question, edited, Revision.Origin.EDITED, user)
    return _change(question, current_id=revision.pk)


@transaction.atomic
def question_replace(
    question: Question, plain: types.Question, *, user: Any, version: int | None, origin: str
) -> Question:
    """Take a wording that the worker offered, with its evidence."""
    lock_at_version(question, version)
    revision = wordings.revision_add(question, wordings.content_of(plain), origin, user)
    evidence = [asdict(piece) for piece in plain.evidence] or question.evidence
    locator = plain.locator or question.locator
    return _change(question, current_id=revision.pk, evidence=evidence, locator=locator)


@transaction.atomic
def question_label(question: Question, *, version: int | None = None, **labels: str) -> Question:
    """Correct its attribute, scope or explicitness. "" removes a label."""
    lock_at_version(question, version)
    for name, value in labels.items():
        inputs.choice(value, f"The {name}", ("", *LABELS[name]))
    changes = {name: value for name, value in labels.items() if value != getattr(question, name)}
    return _change(question, **changes) if changes else question


def question_set_objective(question: Question, *, objective: Objective | None) -> Question:
    _check_course(question.course_id, objective)
    Question.objects.filter(pk=question.pk).update(objective=objective)
    question.objective = objective
    return question


@transaction.atomic
def question_set_status(question: Question, status: str, *, version: int | None = None) -> Question:
    """Only the checks set a question aside, so that is not among the choices."""
    inputs.choice(status, "The status", (*Question.SHOWN, Question.Status.DISCARDED))
    if rows.lock(question).status == status:
        return question
    _check_version(question, version)
    return _change(question, status=status)


def question_keep(question: Question, *, version: int | None = None) -> Question:
    return question_set_status(question, Question.Status.KEPT, version=version)


def question_discard(question: Question, *, version: int | None = None) -> Question:
    return question_set_status(question, Question.Status.DISCARDED, version=version)


def question_restore(question: Question, *, version: int | None = None) -> Question:
    """Bring one that was discarded or set aside back for review."""
    return question_set_status(question, Question.Status.NEW, version=version)


@transaction.atomic
def question_undo(question: Question, *, version: int | None = None) -> Question:
    """Take back the last change. The wording that is left stays in the history."""
    lock_at_version(question, version)
    if not question.undo_stack:
        raise UserError("There is nothing to undo.")
    return _write(question, question.undo_stack.pop())


@transaction.atomic
def question_revert(question: Question, *, number: int, version: int | None = None) -> Question:
    """Go back to a wording in the history. Number 1 is the original."""
    lock_at_version(question, version)
    if not (revision := question.revisions.filter(number=number).first()):
        raise UserError("The question has no such wording.")
    return _change(question, current_id=revision.pk)


def question_history(question: Question) -> QuerySet[Revision]:
    """Every wording that it has had, newest first."""
    return question.revisions.select_related("author").order_by("-number")


@transaction.atomic
def questions_delete(selected: QuerySet[Question]) -> None:
    """For good, with their history and ratings."""
    jobs.jobs_stop(Job.objects.filter(question__in=selected))
    # Locked first, or an edit at this moment would add a revision that the deletion misses.
    list(selected.select_for_update().values_list("pk"))
    selected.delete()
