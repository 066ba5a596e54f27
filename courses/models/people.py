"""Courses, who belongs to them, and how people and scripts get in."""

from django.conf import settings
from django.db import models


class Role(models.TextChoices):
    OWNER = "owner", "Owner"
    TEACHER = "teacher", "Co-teacher"
    RATER = "rater", "Rater"


class Course(models.Model):
    name = models.CharField(max_length=200)
    #: Patterns of the question templates, shipped or learned, that this course switched off.
    disabled_templates = models.JSONField(default=list, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    COURSE = "pk"

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    COURSE = "course"

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["course", "user"], name="one_role_each")]

    def __str__(self) -> str:
        return f"{self.user} ({self.get_role_display()})"


class Invitation(models.Model):
    """A link that works once. With no course, it sets up the first account."""

    course = models.ForeignKey(
        Course, models.CASCADE, null=True, blank=True, related_name="invitations"
    )
    role = models.CharField(max_length=10, choices=Role)
    #: Whom it is meant for, as a reminder to the owner.
    note = models.CharField(max_length=200, blank=True)
    #: Only the hash is kept, so a copy of the database lets nobody in.
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()

    COURSE = "course"

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.note or self.get_role_display()


class ApiToken(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
