"""Runs jobs in one worker process, a slice at a time. What each kind of job does is passed in."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

from courses.models import Job, Question
from courses.services import jobs, queue
from quizgen.types import UserError

logger = logging.getLogger(__name__)

MAX_PAUSED = 8
#: For how many slices a click stays ahead of long jobs. On a CPU one batch can outlast a slice.
CLICK_SLICES = 4


class Step(Enum):
    """What a long job yields wherever it may be paused."""

    #: Any worker could carry on from here.
    SAVED = auto()
    #: Another worker would have to write the batch again, so only a click is worth a pause.
    MID_BATCH = auto()


#: Does a job to its end.
Handler = Callable[[Job], Iterator[Step] | None]


@dataclass
class Run:
    job: Job
    steps: Iterator[Step]
    #: The seconds of its earlier turns.
    worked: float = 0
    stepped_at: float = field(default_factory=time.monotonic)
    #: How far the job had come when it was paused.
    mark: tuple[int, int] = (0, 0)


def _mark(job: Job) -> tuple[int, int]:
    return len(job.tried), Question.objects.filter(source=job.source_id or 0).count()


class Runner:
    def __init__(self, handlers: Mapping[str, Handler]) -> None:
        self.handlers = handlers
        # Held by whichever thread is using the models.
        self._busy = threading.Lock()
        self.stopping = False
        #: Why this worker cannot write questions just now.
        self.notice = ""
        self.running: dict[int, Run] = {}
        # Kept so that a job's next turn need not write again the drafts that it holds in reserve.
        self._paused: dict[int, Run] = {}
        self._reader: threading.Thread | None = None

    def run_waiting(self) -> None:
        """Work until nothing is waiting."""
        with self._busy:
            while not self.stopping:
                reading = self._reader is not None and self._reader.is_alive()
                if not (job := queue.claim(large_files=not reading)):
                    self._forget_ended()
                    return
                if job.kind == Job.Kind.READ and not job.urgent:
                    # Reading cannot pause, so a large file is read beside the other work.
                    self._reader = threading.Thread(target=self._read, args=[job], daemon=True)
                    self._reader.start()
                else:
                    self._run(job)

    def _read(self, job: Job) -> None:
        try:
            self._run(job)
        finally:
            connection.close()
            jobs.ring()

    def _steps(self, job: Job) -> Iterator[Step]:
        yield from self.handlers[job.kind](job) or ()

    def _resume(self, job: Job) -> Run:
        run = self._paused.pop(job.pk, None)
        if run is None or run.mark != _mark(job):
            return Run(job, self._steps(job))
        run.job.attempt, run.job.urgent = job.attempt, job.urgent
        return Run(run.job, run.steps, run.worked)

    def _run(self, job: Job) -> None:
        started = time.monotonic()
        try:
            run = self.running[job.pk] = self._resume(job)
            for step in run.steps:
                run.stepped_at = time.monotonic()
                if self._give_way(run, step, run.stepped_at - started):
                    return
            logger.info("%s finished in %.1f s", job, time.monotonic() - started)
            if job.kind == Job.Kind.GENERATE:
                self.notice = ""
        except queue.LeaseLost:
            logger.info("%s was cancelled or taken over", job)
        except UserError as error:
            logger.info("%s failed on its input", job)
            queue.fail(job, str(error))
        except (OperationalError, InterfaceError):
            # Not the job's fault. If it cannot be handed back now, the sweep does that later.
            with suppress(OperationalError, InterfaceError):
                queue.release(job)
            raise
        except Exception as error:
            logger.exception("%s failed", job)
            cause = "too little memory" if isinstance(error, MemoryError) else type(error).__name__
            queue.fail(job, f"The worker failed ({cause}). Try again; its log has the details.")
        finally:
            self.running.pop(job.pk, None)

    def _give_way(self, run: Run, step: Step, seconds: float) -> bool:
        """Pause for a click, or for any other job once the slice is over."""
        job, turn = run.job, settings.JOB_SLICE.total_seconds()
        over = step is Step.SAVED and seconds >= turn
        if job.urgent and not over:
            return False
        urgent = job.urgent and run.worked + seconds < CLICK_SLICES * turn
        others = queue.waiting() if over and not urgent else queue.waiting().filter(urgent=True)
        if not others.exists():
            return False
        run.mark = _mark(job)
        run.worked += seconds
        self._forget_ended()
        # Jobs take turns, so the oldest run is the next one needed: it is the newest that must go.
        if len(self._paused) < MAX_PAUSED:
            self._paused[job.pk] = run
        queue.release(job, urgent=urgent)
        return True

    def _forget_ended(self) -> None:
        """Drop the paused runs of jobs that were cancelled, deleted or finished elsewhere."""
        paused = set(self._paused)
        active = Job.objects.filter(pk__in=paused, state__in=Job.ACTIVE)
        for pk in paused.difference(active.values_list("pk", flat=True)):
            self._paused.pop(pk, None)
