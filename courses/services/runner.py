"""Runs jobs in one worker process, a slice at a time. What each kind of job does is passed in."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

from courses.models import Job, Question
from courses.services import jobs, queue
from quizgen.types import UserError

logger = logging.getLogger(__name__)

#: Does a job to its end. A long one yields wherever it may be paused.
Handler = Callable[[Job], Iterator[None] | None]
MAX_PAUSED = 8


@dataclass
class Run:
    job: Job
    steps: Iterator[None]
    stepped_at: float = field(default_factory=time.monotonic)
    #: How far the job had come when it was paused.
    mark: tuple[int, int] = (0, 0)


def _mark(job: Job) -> tuple[int, int]:
    return len(job.tried), Question.objects.filter(source=job.source_id or 0).count()


class Runner:
    def __init__(self, handlers: Mapping[str, Handler]) -> None:
        self.handlers = handlers
        #: Held by whichever thread is using the models.
        self.busy = threading.Lock()
        self.stopping = False
        #: Why this worker cannot write questions just now.
        self.notice = ""
        self.running: dict[int, Run] = {}
        # Kept so that a long job need not analyse its text again after every click.
        self._paused: dict[int, Run] = {}
        self._reader: threading.Thread | None = None

    def run_waiting(self) -> None:
        """Work until nothing is waiting."""
        with self.busy:
            while not self.stopping:
                reading = self._reader is not None and self._reader.is_alive()
                if not (job := queue.claim(large_files=not reading)):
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

    def _steps(self, job: Job) -> Iterator[None]:
        yield from self.handlers[job.kind](job) or ()

    def _resume(self, job: Job) -> Run:
        run = self._paused.pop(job.pk, None)
        if run is None or run.mark != _mark(job):
            return Run(job, self._steps(job))
        run.job.attempt, run.job.urgent = job.attempt, job.urgent
        return Run(run.job, run.steps)

    def _run(self, job: Job) -> None:
        started = time.monotonic()
        try:
            run = self.running[job.pk] = self._resume(job)
            for _ in run.steps:
                run.stepped_at = time.monotonic()
                if self._give_way(run, run.stepped_at - started):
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

    def _give_way(self, run: Run, seconds: float) -> bool:
        """Pause for a click, or for any other job once the slice is over."""
        job = run.job
        over = seconds >= settings.JOB_SLICE.total_seconds()
        if job.urgent and not over:
            return False
        others = queue.waiting() if over else queue.waiting().filter(urgent=True)
        if not others.exists():
            return False
        run.mark = _mark(job)
        self._paused[job.pk] = run
        if len(self._paused) > MAX_PAUSED:
            del self._paused[next(iter(self._paused))]
        queue.release(job, urgent=False)
        return True
