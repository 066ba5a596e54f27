"""What questions are asked about: sources, and the objectives that they teach."""

from functools import cached_property

from django.conf import settings
from django.db import models

from courses.models.people import Course
from quizgen.types import KINDS, Document


class Source(models.Model):
    """An upload or a pasted text. What is large lives in `SourceContent`, so lists stay light."""

    class State(models.TextChoices):
        READING = "reading"
        READY = "ready"
        FAILED = "failed"

    course = models.ForeignKey(Course, models.CASCADE, related_name="sources")
    title = models.CharField(max_length=200)
    filename = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField()
    checksum = models.CharField(max_length=64, help_text="SHA-256 of the original bytes.")
    state = models.CharField(max_length=10, choices=State, default=State.READING)
    error = models.TextField(blank=True)
    #: Blank until the reader has guessed it, unless the teacher chose.
    kind = models.CharField(max_length=10, choices=[(k, k.title()) for k in KINDS], blank=True)
    words = models.PositiveIntegerField(default=0)
    warnings = models.JSONField(default=list, blank=True)
    #: The document's own "By the end of this section…" list, offered to the teacher.
    found_objectives = models.JSONField(default=list, blank=True)
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    COURSE = "course"

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title

    @cached_property
    def document(self) -> Document:
        """The text as it was read, in one query. Only a source that is ready has one."""
        stored = SourceContent.objects.values_list("document", flat=True).get(source=self)
        return Document.from_dict({**stored, "kind": self.kind, "title": self.title})


class SourceContent(models.Model):
    source = models.OneToOneField(Source, models.CASCADE, primary_key=True, related_name="content")
    original = models.BinaryField()
    #: `Document.to_dict()`: the text, its structure and its locators.
    document = models.JSONField(default=dict, blank=True)

    COURSE = "source__course"

    def __str__(self) -> str:
        return f"Content of source {self.pk}"


class SuggestedAnswer(models.Model):
    """Words of a source that are worth asking about."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="suggested_answers")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    text = models.TextField()
    score = models.FloatField()

    COURSE = "source__course"

    class Meta:
        ordering = ["start", "end"]

    def __str__(self) -> str:
        return self.text


class Objective(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="objectives")
    text = models.CharField(max_length=500)
    position = models.PositiveIntegerField(default=0)

    COURSE = "course"

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["course", "text"], name="objective_once")]

    def __str__(self) -> str:
        return self.text


class Coverage(models.Model):
    """Where a source teaches an objective. No passages: it does not. No row: not yet checked."""

    objective = models.ForeignKey(Objective, models.CASCADE, related_name="coverage")
    source = models.ForeignKey(Source, models.CASCADE, related_name="coverage")
    #: Each has start, end, text and locator.
    passages = models.JSONField(default=list, blank=True)

    COURSE = "source__course"

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["objective", "source"], name="coverage_once")
        ]

    def __str__(self) -> str:
        return f"{self.objective} in {self.source}"
