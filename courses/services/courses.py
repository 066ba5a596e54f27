"""Making, renaming and deleting a course."""

from typing import Any

from django.db import transaction

from courses.models import Course, Role
from courses.services import inputs, jobs, questions


@transaction.atomic
def course_create(*, user: Any, name: str) -> Course:
    course = Course.objects.create(name=inputs.line(name, "The course's name"))
    course.memberships.create(user=user, role=Role.OWNER)
    return course


def course_rename(course: Course, *, name: str) -> Course:
    course.name = inputs.line(name, "The course's name")
    Course.objects.filter(pk=course.pk).update(name=course.name)
    return course


@transaction.atomic
def course_delete(course: Course) -> None:
    """For owners. Uploads are rows too, so nothing is left behind."""
    jobs.jobs_stop(course.jobs.all())
    questions.questions_delete(course.questions.all())
    course.delete()
