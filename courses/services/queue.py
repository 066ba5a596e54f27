"""A worker's side of the job table: claiming, holding and handing back, and the sweep."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from courses.models import Job, Source, Worker
from courses.services import jobs

logger = logging.getLogger(__name__)

MAX_FAILURES = 3
GAVE_UP = (
    f"The worker stopped {MAX_FAILURES} times on this job, perhaps for lack of memory. "
    "Try a smaller part of the text."
)


class LeaseLost(Exception):
    """The job was cancelled, deleted or given to another worker. This one must drop it."""


def waiting(*, large_files: bool = True) -> QuerySet[Job]:
    """The jobs that could start now, in the order that they are served."""
    queued = Job.objects.filter(state=Job.State.QUEUED)
    reading = Source.objects.filter(state=Source.State.READING)
    ready = queued.filter(kind=Job.Kind.READ) | queued.exclude(source__in=reading)
    if not large_files:
        ready = ready.exclude(kind=Job.Kind.READ, urgent=False)
    return ready.order_by("-urgent", "queued_at", "pk")


def claim(*, large_files: bool = True) -> Job | None:
    """The next job, now this worker's. Of several workers, only one's update changes the row."""
    while job := waiting(large_files=large_files).first():
        unclaimed = Job.objects.filter(pk=job.pk, state=Job.State.QUEUED, attempt=job.attempt)
        job.state, job.attempt = Job.State.RUNNING, job.attempt + 1
        if unclaimed.update(state=job.state, attempt=job.attempt, heartbeat_at=timezone.now()):
            return job
    return None


def _mine(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, attempt=job.attempt)


@contextmanager
def holding(job: Job, **changes: Any) -> Iterator[None]:
    """A transaction that happens only while this attempt holds the job. It also saves `changes`."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            # A worker that freezes here must not keep the row locked against the sweep.
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT set_config('idle_in_transaction_session_timeout', %s, true)",
                    [f"{settings.JOB_LEASE.total_seconds() * 1000:.0f}"],
                )
        if not _mine(job).update(heartbeat_at=timezone.now(), **changes):
            raise LeaseLost
        yield
    for name, value in changes.items():
        setattr(job, name, value)


def save(job: Job, **changes: Any) -> None:
    with holding(job, **changes):
        pass


def finishing(job: Job, **changes: Any) -> AbstractContextManager[None]:
    """`holding`, for the last write: the outcome and the end of the job are one transaction."""
    return holding(job, state=Job.State.DONE, finished_at=timezone.now(), tried=[], **changes)


def finish(job: Job, **changes: Any) -> None:
    with finishing(job, **changes):
        pass


def fail(job: Job, message: str) -> None:
    jobs.jobs_stop(_mine(job), Job.State.FAILED, message)


def release(job: Job, **changes: Any) -> None:
    """Send a job to the back of the queue, if this attempt still holds it."""
    _mine(job).update(state=Job.State.QUEUED, queued_at=timezone.now(), **changes)


def heartbeat(name: str, held: Iterable[Job], notice: str) -> None:
    now = timezone.now()
    if not Worker.objects.filter(name=name).update(seen_at=now, notice=notice):
        Worker.objects.create(name=name, seen_at=now, notice=notice)
    for job in held:
        _mine(job).update(heartbeat_at=now)


def sign_off(name: str, held: Iterable[Job]) -> None:
    """A worker that is told to stop hands its jobs back, so that none waits out its lease."""
    for job in held:
        release(job)
    Worker.objects.filter(name=name).delete()


def sweep() -> None:
    """Queue again the jobs whose workers fell silent, and fail those that keep doing it."""
    cutoff = timezone.now() - settings.JOB_LEASE
    for job in Job.objects.filter(state=Job.State.RUNNING, heartbeat_at__lt=cutoff):
        logger.warning("%s: its worker fell silent on attempt %d", job, job.attempt)
        silent = _mine(job).filter(heartbeat_at__lt=cutoff)
        if job.failures + 1 >= MAX_FAILURES:
            jobs.jobs_stop(silent, Job.State.FAILED, GAVE_UP)
        else:
            silent.update(
                state=Job.State.QUEUED, queued_at=timezone.now(), failures=F("failures") + 1
            )
    gone = Worker.objects.filter(seen_at__lt=cutoff)
    if gone.exists():
        gone.delete()
