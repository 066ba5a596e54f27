"""Questions, their wordings, and the quizzes that are made of them."""

import uuid
from typing import Any

from django.conf import settings
from django.db import models

from courses.models.jobs import Job
from courses.models.people import Course
from courses.models.sources import Objective, Source
from quizgen import types


def _choices(values: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(value, value.replace("_", " ").capitalize()) for value in values]


class Question(models.Model):
    """What stays the same through rewording. The words are in `current`, a `Revision`."""

    class Status(models.TextChoices):
        NEW = "new", "To review"
        KEPT = "kept", "Kept"
        DISCARDED = "discarded", "Discarded"
        SET_ASIDE = "set_aside", "Set aside"

    course = models.ForeignKey(Course, models.CASCADE, related_name="questions")
    source = models.ForeignKey(
        Source, models.CASCADE, null=True, blank=True, related_name="questions"
    )
    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="written")
    objective = models.ForeignKey(
        Objective, models.SET_NULL, null=True, blank=True, related_name="questions"
    )
    #: The identifier in exports.
    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)

    #: Empty only inside the transaction that makes the question and its first revision.
    current = models.ForeignKey("Revision", models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.NEW)
    #: Why the checks set it aside. It stays after the question is restored.
    rejected = models.TextField(blank=True)
    #: Rises with every change. A change that names an older version is a conflict.
    version = models.PositiveIntegerField(default=1)
    #: The states to go back to, newest last.
    undo_stack = models.JSONField(default=list, blank=True)

    #: Each piece has start, end and text.
    evidence = models.JSONField(default=list, blank=True)
    locator = models.TextField(blank=True)
    attribute = models.CharField(max_length=12, choices=_choices(types.ATTRIBUTES), blank=True)
    scope = models.CharField(max_length=12, choices=_choices(types.SCOPES), blank=True)
    explicitness = models.CharField(max_length=12, choices=_choices(types.EXPLICITNESS), blank=True)
    plan = models.TextField(blank=True)
    #: `TEACHER` for one written from scratch.
    method = models.CharField(max_length=40, blank=True)
    model = models.TextField(blank=True)
    score = models.FloatField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    COURSE = "course"
    TEACHER = "teacher"
    #: The statuses that the editor lists and that exports take.
    SHOWN = (Status.NEW, Status.KEPT)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.wording.text

    @property
    def wording(self) -> "Revision":
        """`current`, which a stored question always has."""
        assert self.current is not None
        return self.current

    def plain(self, revision: "Revision | None" = None) -> types.Question:
        """As the pipeline and exports take it. Select `current` and `objective` with the row."""
        wording = (revision or self.wording).content()
        return types.Question.from_dict(
            {
                "question": wording.pop("text"),
                **wording,
                **{name: getattr(self, name) or None for name in _SHARED},
                "score": self.score,
                "objective": self.objective and self.objective.text,
                "rejected": self.rejected if self.status == self.Status.SET_ASIDE else None,
                "id": self.uid.hex,
            }
        )


_SHARED = ("evidence", "locator", "attribute", "scope", "explicitness", "plan", "method", "model")


class Revision(models.Model):
    """One wording, which never changes. Number 1 is the original."""

    class Origin(models.TextChoices):
        GENERATED = "generated", "Generated"
        WRITTEN = "written", "Written"
        EDITED = "edited", "Edited"
        REWORD = "reword", "Another wording"
        REDISTRACT = "redistract", "Other distractors"
        RETYPE = "retype", "Type changed"

    question = models.ForeignKey(Question, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    origin = models.CharField(max_length=12, choices=Origin)

    type = models.CharField(max_length=20, choices=_choices(types.QUESTION_TYPES))
    text = models.TextField()
    answer = models.TextField(blank=True)
    accepted = models.JSONField(default=list, blank=True)
    #: They hold the answer too.
    options = models.JSONField(default=list, blank=True)
    pairs = models.JSONField(default=list, blank=True)
    feedback = models.TextField(blank=True)

    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    COURSE = "question__course"
    CONTENT = ("type", "text", "answer", "accepted", "options", "pairs", "feedback")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["question", "number"], name="revision_once")]

    def __str__(self) -> str:
        return self.text

    def content(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.CONTENT}


class Quiz(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="quizzes")
    title = models.CharField(max_length=200)
    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    COURSE = "course"

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "quizzes"

    def __str__(self) -> str:
        return self.title


class QuizItem(models.Model):
    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="items")
    question = models.ForeignKey(Question, models.CASCADE, related_name="quiz_items")
    position = models.PositiveIntegerField()
    points = models.FloatField(default=1)

    COURSE = "quiz__course"

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["quiz", "question"], name="asked_once")]

    def __str__(self) -> str:
        return str(self.question)


class LearnedTemplate(models.Model):
    """A question template learned from the course's own past questions."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="learned_templates")
    pattern = models.TextField()
    #: The whole template as the worker takes it, with its `pattern` and `example`.
    data = models.JSONField()

    COURSE = "course"

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.pattern
