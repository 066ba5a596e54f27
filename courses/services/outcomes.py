"""What a job reads from the database, and what it stores. Each store runs in `queue.holding`."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Avg, F, Q
from django.db.models.functions import Coalesce

from courses.models import (
    Comparison,
    Course,
    Coverage,
    Job,
    Objective,
    Question,
    Revision,
    Source,
    SourceContent,
    SuggestedAnswer,
)
from courses.services import objectives, questions, rows, sources
from quizgen import types
from quizgen.types import UserError

MAX_EXAMPLES = 100
WELL_RATED = 4


def source_of(job: Job) -> Source:
    assert job.source is not None
    if job.source.state == Source.State.FAILED:
        raise UserError(job.source.error)
    return job.source


def store_document(job: Job, document: types.Document) -> None:
    source = rows.lock(source_of(job))
    SourceContent.objects.filter(source=source).update(document=document.to_dict())
    renamed = source.title != sources.title_from_name(source.filename)
    if document.title and not (job.options.get("titled") or renamed):
        source.title = " ".join(document.title.split())[:200]
    source.kind = source.kind or document.kind
    source.words = len(document.text.split())
    source.warnings = list(document.warnings)
    source.found_objectives = list(document.objectives)
    source.state = Source.State.READY
    source.save()


def asked_before(job: Job) -> tuple[list[types.Question], list[types.Question]]:
    """The source's other questions, discarded ones included, and this job's own as written."""
    stored = source_of(job).questions.select_related("current", "objective")
    others = stored.exclude(job=job).exclude(status=Question.Status.SET_ASIDE)
    originals = Revision.objects.filter(question__job=job, number=1).order_by("question")
    written = []
    for revision in originals.select_related("question__objective"):
        written.append(revision.question.plain(revision))
        written[-1].rejected = revision.question.rejected or None
    return [question.plain() for question in others], written


def examples(course: Course) -> list[types.Example]:
    """The course's kept and well-rated questions, best first, for a language model to follow."""
    rating = Avg(Coalesce("current__ratings__overall", "current__ratings__adopt"))
    liked = (
        course.questions.filter(status__in=Question.SHOWN)
        .filter(current__type__in=("short_answer", "open", "multiple_choice"))
        .annotate(rating=rating)
        .filter(
            Q(rating__gte=WELL_RATED)
            | Q(status=Question.Status.KEPT) & (Q(rating__isnull=True) | Q(rating__gte=3))
        )
        .select_related("current", "objective")
        .order_by(F("rating").desc(nulls_last=True), "-pk")
    )
    return [
        types.Example(
            " ".join(piece.text for piece in one.evidence),
            one.question,
            one.answer,
            one.attribute,
            one.explicitness,
        )
        for one in map(Question.plain, liked[:MAX_EXAMPLES])
        if one.evidence
    ]


def store_question(job: Job, plain: types.Question) -> None:
    """Store it, unless another worker on this source, or an earlier attempt, wrote the same."""
    source = rows.lock(source_of(job))
    same = source.questions.filter(
        revisions__number=1,
        revisions__text=plain.question,
        revisions__answer=plain.answer,
        revisions__pairs=[list(pair) for pair in plain.pairs],
    )
    if (same if plain.rejected else same.exclude(status=Question.Status.SET_ASIDE)).exists():
        return
    objective = None
    if plain.objective:
        objective = job.course.objectives.filter(text=plain.objective).first()
        objective = objective or objectives.objectives_add(job.course, texts=[plain.objective])[0]
    questions.question_store(
        job.course,
        plain,
        origin=Revision.Origin.GENERATED,
        source=source,
        job=job,
        objective=objective,
    )
    if not plain.rejected:
        Job.objects.filter(pk=job.pk).update(done=F("done") + 1)


def clicked(job: Job) -> types.Question:
    """The question as it read when the teacher clicked."""
    assert job.question is not None
    return job.question.plain(job.question.revisions.get(pk=job.options["revision"]))


def store_suggestions(job: Job, suggestions: Sequence[types.Question]) -> None:
    assert job.question is not None
    untouched = rows.lock(job.question).current_id == job.options["revision"]
    applied = untouched and job.kind != Job.Kind.REWORD
    if applied:
        questions.question_replace(
            job.question, suggestions[0], user=job.created_by, version=None, origin=job.kind
        )
    result = {"suggestions": [one.to_dict() for one in suggestions], "applied": applied}
    Job.objects.filter(pk=job.pk).update(result=result)


def store_answers(job: Job, part: types.Span, answers: Iterable[Any]) -> None:
    source = source_of(job)
    source.suggested_answers.filter(start__gte=part.start, start__lt=part.end).delete()
    SuggestedAnswer.objects.bulk_create(
        SuggestedAnswer(source=source, start=a.start, end=a.end, text=a.text, score=a.score)
        for a in answers
    )


def unchecked_objectives(job: Job) -> list[str]:
    unchecked = job.course.objectives.exclude(coverage__source=job.source)
    return list(unchecked.values_list("text", flat=True))


def store_coverage(job: Job, found: dict[str, list[types.Span]]) -> None:
    source = source_of(job)
    document = source.document
    # By text, so that an objective which was reworded meanwhile stays unchecked.
    still = Objective.objects.filter(course=job.course, text__in=found)
    for objective in still.select_for_update(no_key=True):
        passages = [
            {
                "start": span.start,
                "end": span.end,
                "text": document.text[span.start : span.end],
                "locator": document.locate(span.start),
            }
            for span in found[objective.text]
        ]
        Coverage.objects.update_or_create(
            {"passages": passages}, objective=objective, source=source
        )


def store_templates(job: Job, templates: Iterable[dict[str, Any]]) -> None:
    for template in templates:
        job.course.learned_templates.update_or_create(
            pattern=template["pattern"], defaults={"data": template}
        )


def store_verdict(job: Job, pair: Sequence[Revision], winner: int, model: str) -> None:
    Comparison.objects.update_or_create(
        {"winner": winner},
        study=job.study,
        first=pair[0],
        second=pair[1],
        user=None,
        model=model[:200],
    )
