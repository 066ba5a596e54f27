"""Background work. The row is the truth; the broker only wakes a worker."""

from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from courses.models.people import Course
from courses.models.sources import Source


class Job(models.Model):
    class Kind(models.TextChoices):
        READ = "read", "Reading the file"
        GENERATE = "generate", "Writing questions"
        REWORD = "reword", "Finding other wordings"
        REDISTRACT = "redistract", "Finding other distractors"
        RETYPE = "retype", "Changing the type"
        ANSWERS = "answers", "Finding words worth asking about"
        COVERAGE = "coverage", "Checking the objectives"
        TEMPLATES = "templates", "Learning templates"
        JUDGE = "judge", "Judging pairs"

    class State(models.TextChoices):
        QUEUED = "queued", "Waiting"
        RUNNING = "running", "Working"
        DONE = "done", "Finished"
        FAILED = "failed", "Failed"
        CANCELLED = "cancelled", "Cancelled"

    course = models.ForeignKey(Course, models.CASCADE, related_name="jobs")
    source = models.ForeignKey(Source, models.CASCADE, null=True, blank=True, related_name="jobs")
    #: The question that a click was on.
    question = models.ForeignKey(
        "Question", models.CASCADE, null=True, blank=True, related_name="clicks"
    )
    study = models.ForeignKey("Study", models.CASCADE, null=True, blank=True, related_name="jobs")
    kind = models.CharField(max_length=12, choices=Kind)
    #: For generating, `Request.to_options()`; for the others, what their service says.
    options = models.JSONField(default=dict, blank=True)
    #: Somebody is waiting on a click, so it goes before everything else.
    urgent = models.BooleanField(default=False)

    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    #: Rises with every claim. A worker may write only while the row holds its own number.
    attempt = models.PositiveIntegerField(default=0)
    #: How often a worker fell silent on this job since it last made progress.
    failures = models.PositiveIntegerField(default=0)
    queued_at = models.DateTimeField(default=timezone.now)
    heartbeat_at = models.DateTimeField(null=True, blank=True)
    #: The keys of the work already tried, from which any worker can resume.
    tried = models.JSONField(default=list, blank=True)

    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    result = models.JSONField(default=dict, blank=True)
    shortfall = models.TextField(blank=True)
    error = models.TextField(blank=True)

    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    COURSE = "course"
    ACTIVE = (State.QUEUED, State.RUNNING)

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["state", "queued_at"])]

    def __str__(self) -> str:
        return f"{self.kind} job {self.pk}"

    @property
    def is_active(self) -> bool:
        return self.state in self.ACTIVE


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> Self:
        return self.filter(seen_at__gte=timezone.now() - settings.JOB_LEASE)


class Worker(models.Model):
    """A worker process's heartbeat."""

    name = models.CharField(max_length=300, unique=True)
    seen_at = models.DateTimeField()
    #: Why it cannot write questions just now, such as models that are still downloading.
    notice = models.TextField(blank=True)

    objects = WorkerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name
