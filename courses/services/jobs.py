"""Starting, cancelling and retrying background work. A worker's side of it is in `queue`."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courses.models import Course, Job, Source, Study, Worker
from courses.services import inputs
from quizgen.types import Request, UserError

logger = logging.getLogger(__name__)

#: Up to this many questions about a selection count as a click.
CLICK_COUNT = 5
NO_WORKER = (
    "No worker is running, so nothing is being read or written. "
    "Your work is safe, and waiting jobs start when one is back."
)

_bell = ThreadPoolExecutor(1, "doorbell")


def _send() -> None:
    from quizgen.celery import WORK, app

    try:
        app.send_task(WORK, retry=False)
    except Exception as error:  # Each transport has errors of its own.
        logger.warning(
            "The broker did not answer, so the job waits until a worker looks: %s", error
        )


def ring() -> None:
    """Wake a worker, from another thread so that a slow broker holds up no page."""
    _bell.submit(_send)


def job_start(kind: str, *, course: Course, user: Any, **fields: Any) -> Job:
    job = Job.objects.create(kind=kind, course=course, created_by=user, **fields)
    transaction.on_commit(ring)
    return job


def source_job_start(kind: str, source: Source, *, user: Any, **fields: Any) -> Job:
    """A job on a source. It waits its turn if the source is still being read."""
    if source.state == Source.State.FAILED:
        raise UserError(source.error)
    return job_start(kind, course=source.course, source=source, user=user, **fields)


def job_generate(source: Source, *, user: Any, options: dict[str, Any]) -> Job:
    """Write questions. `options` are those of `Request.from_options`.

    A selected paragraph is `within=[[start, end]]`, and selected words are `answer=[start, end]`.
    """
    request = Request.from_options(options)
    for objective in request.objectives:
        inputs.line(objective, "An objective", 500)
    spans = [*request.within, *([request.answer] if request.answer else [])]
    ready = source.state == Source.State.READY
    if spans and (not ready or max(span.end for span in spans) > len(source.document.text)):
        raise UserError("The selection lies outside the text.")
    urgent = bool(spans) and request.count <= CLICK_COUNT and len(request.objectives) <= 1
    return source_job_start(
        Job.Kind.GENERATE,
        source,
        user=user,
        options=request.to_options(),
        urgent=urgent,
        total=request.count * max(1, len(request.objectives)),
    )


def job_judge(study: Study, *, user: Any, pairs: Sequence[tuple[int, int]]) -> Job:
    """Have the language model compare these pairs of revision ids, as `Comparison` rows."""
    options = {"pairs": [list(pair) for pair in pairs]}
    return job_start(
        Job.Kind.JUDGE,
        course=study.course,
        study=study,
        user=user,
        options=options,
        total=len(pairs),
    )


@transaction.atomic
def jobs_stop(jobs: QuerySet[Job], state: str = Job.State.CANCELLED, error: str = "") -> None:
    """End those that are active. A worker finds out at its next write, which is refused."""
    for job in jobs.filter(state__in=Job.ACTIVE).select_for_update(no_key=True).order_by("pk"):
        Job.objects.filter(pk=job.pk).update(state=state, error=error, finished_at=timezone.now())
        if job.kind == Job.Kind.READ:
            Source.objects.filter(jobs=job, state=Source.State.READING).update(
                state=Source.State.FAILED, error=error or "Reading was cancelled."
            )


def job_cancel(job: Job) -> Job:
    """What it has written stays."""
    jobs_stop(Job.objects.filter(pk=job.pk))
    job.refresh_from_db()
    return job


@transaction.atomic
def job_retry(job: Job) -> Job:
    """Carry on from where a failed or cancelled job stopped."""
    stopped = Job.objects.filter(pk=job.pk, state__in=(Job.State.FAILED, Job.State.CANCELLED))
    if stopped.update(
        state=Job.State.QUEUED, error="", failures=0, finished_at=None, queued_at=timezone.now()
    ):
        if job.kind == Job.Kind.READ:
            Source.objects.filter(jobs=job, state=Source.State.FAILED).update(
                state=Source.State.READING, error=""
            )
        transaction.on_commit(ring)
    job.refresh_from_db()
    return job


def worker_notice() -> str:
    """What a page should say beside a waiting job, or "" when a worker is ready."""
    notices = Worker.objects.alive().values_list("notice", flat=True)
    return min(notices, key=len, default=NO_WORKER)
