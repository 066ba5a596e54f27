"""A course's learning objectives, and how well its sources and questions cover them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.core.files import File
from django.db import transaction

from courses.models import Course, Coverage, Job, Objective, Question, Source
from courses.services import inputs, jobs, rows, uploads
from quizgen.readers.limits import MAX_LIST_BYTES
from quizgen.readers.objectives import parse_objectives, read_objectives
from quizgen.types import UserError


def _text(text: str) -> str:
    return inputs.line(text, "An objective", 500)


@transaction.atomic
def objectives_add(course: Course, *, texts: Iterable[str]) -> list[Objective]:
    """The objective for each text, made at the end of the list unless the course has it."""
    rows.lock(course)
    known = {objective.text.casefold(): objective for objective in course.objectives.all()}
    position = rows.next_position(course.objectives.all())
    named = {}
    for offset, text in enumerate(map(_text, texts)):
        key = text.casefold()
        if key not in known:
            known[key] = course.objectives.create(text=text, position=position + offset)
        named[key] = known[key]
    return list(named.values())


def objectives_paste(course: Course, *, text: str) -> list[Objective]:
    """One typed objective, or a pasted list."""
    if not (texts := parse_objectives(inputs.text(text, "The list", MAX_LIST_BYTES))):
        raise UserError("There are no objectives here: put one on each line.")
    return objectives_add(course, texts=texts)


def objectives_import(course: Course, *, file: File) -> list[Objective]:
    return objectives_add(course, texts=uploads.read_list(file, read_objectives))


def objectives_offered(source: Source) -> list[str]:
    """Those that the document states and the course does not have yet."""
    known = {text.casefold() for text in source.course.objectives.values_list("text", flat=True)}
    return [text for text in source.found_objectives if text.casefold() not in known]


@transaction.atomic
def objective_edit(objective: Objective, *, text: str) -> Objective:
    text = _text(text)
    others = rows.lock(objective.course).objectives.exclude(pk=objective.pk)
    if others.filter(text__iexact=text).exists():
        raise UserError("The course already has that objective.")
    if text != rows.lock(objective).text:
        objective.text = text
        objective.save()
        objective.coverage.all().delete()
    return objective


def objective_delete(objective: Objective) -> None:
    """Its questions stay."""
    objective.delete()


@transaction.atomic
def objectives_reorder(course: Course, *, order: Sequence[int]) -> None:
    rows.reorder(rows.lock(course).objectives.all(), order)


def coverage_check(course: Course, *, user: Any) -> list[Job]:
    """Start a job for each source that has not been checked against every objective."""
    sources = course.sources.exclude(state=Source.State.FAILED)
    started = []
    for source in sources:
        if course.objectives.exclude(coverage__source=source).exists():
            under_way = source.jobs.filter(kind=Job.Kind.COVERAGE, state__in=Job.ACTIVE).first()
            started.append(under_way or jobs.source_job_start(Job.Kind.COVERAGE, source, user=user))
    return started


@dataclass(frozen=True)
class Covered:
    objective: Objective
    #: The sources that teach it, each with its passages.
    taught_in: list[Coverage]
    questions: list[Question]
    #: Whether every source has been checked, so that no passages means that none teaches it.
    checked: bool


def coverage_report(course: Course) -> list[Covered]:
    found = defaultdict(list)
    for row in Coverage.objects.filter(source__course=course).select_related("source"):
        found[row.objective_id].append(row)
    asked = defaultdict(list)
    shown = course.questions.filter(status__in=Question.SHOWN, objective__isnull=False)
    for question in shown.select_related("current"):
        asked[question.objective_id].append(question)
    sources = course.sources.exclude(state=Source.State.FAILED).count()
    return [
        Covered(
            objective,
            taught_in=[row for row in found[objective.pk] if row.passages],
            questions=asked[objective.pk],
            checked=len(found[objective.pk]) >= sources,
        )
        for objective in course.objectives.all()
    ]
