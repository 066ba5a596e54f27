"""Verdicts on wordings, and the blind studies that gather them."""

from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q

from courses.models.people import Course
from courses.models.questions import Revision

#: The full form: four scales on a question's worth, then three on its language.
SCALES = ("answerable", "correct", "appropriate", "adopt", "grammar", "sense", "relevance")


def _five_points(label: str) -> Any:
    choices = [(point, str(point)) for point in range(1, 6)]
    return models.PositiveSmallIntegerField(label, choices=choices, null=True, blank=True)


class Study(models.Model):
    class Mode(models.TextChoices):
        RATE = "rate", "Rate each question"
        PAIRWISE = "pairwise", "Choose between two"

    course = models.ForeignKey(Course, models.CASCADE, related_name="studies")
    name = models.CharField(max_length=200)
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.RATE)
    is_open = models.BooleanField(default=True)
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    COURSE = "course"

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.name


class StudyItem(models.Model):
    """A wording as it stood when it was picked, so later edits do not reach the raters."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="items")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="study_items")
    #: The group that it counts for in the results. Raters never see it.
    method = models.CharField(max_length=40)

    COURSE = "study__course"

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study", "revision"], name="studied_once")]

    def __str__(self) -> str:
        return str(self.revision)


class Rating(models.Model):
    """One person's verdict on one wording, in the editor or in a study. 5 is best."""

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="ratings")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings")
    study = models.ForeignKey(Study, models.CASCADE, null=True, blank=True, related_name="ratings")
    #: The one-click rating.
    overall = _five_points("overall")
    answerable = _five_points("answerable")
    correct = _five_points("correct")
    appropriate = _five_points("appropriate")
    adopt = _five_points("would adopt")
    grammar = _five_points("grammar")
    sense = _five_points("sense")
    relevance = _five_points("relevance")
    comment = models.TextField(blank=True)
    updated_at = models.DateTimeField(auto_now=True)

    COURSE = "revision__question__course"

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["revision", "user", "study"], name="rated_in_study"),
            models.UniqueConstraint(
                fields=["revision", "user"], condition=Q(study=None), name="rated_in_editor"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user} on {self.revision}"


class Comparison(models.Model):
    """A choice between two wordings, by a person (`user`) or a language model (`model`)."""

    class Winner(models.IntegerChoices):
        FIRST = 0
        SECOND = 1
        TIE = -1

    study = models.ForeignKey(Study, models.CASCADE, related_name="comparisons")
    first = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    second = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    winner = models.SmallIntegerField(choices=Winner)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="comparisons"
    )
    model = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    COURSE = "study__course"

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["study", "first", "second", "user"], name="compared_by_person"
            ),
            models.UniqueConstraint(
                fields=["study", "first", "second", "model"],
                condition=Q(user=None),
                name="compared_by_model",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.first} or {self.second}"
