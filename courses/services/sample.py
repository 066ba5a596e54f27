"""The sample story, with which a newcomer can try everything in one click."""

from pathlib import Path
from typing import Any

from django.core.files.base import ContentFile
from django.db import transaction

from courses.models import Course, Source
from courses.services import access, courses, jobs, sources

STORY = Path(__file__).parents[1] / "sample_story.md"
TITLE = "The Lantern on Gull Island"
COURSE_NAME = "Sample course"


@transaction.atomic
def sample_add(course: Course | None, *, user: Any) -> Source:
    """Add the story and start on its questions. Asking again gives the same source."""
    course = (
        course
        or access.visible(user, Course).filter(name=COURSE_NAME).first()
        or courses.course_create(user=user, name=COURSE_NAME)
    )
    file = ContentFile(STORY.read_bytes(), STORY.name)
    source = sources.source_upload(course, user=user, file=file, title=TITLE, kind="story")
    if earlier := sources.source_repeats(source):
        sources.source_delete(source)
        return earlier
    jobs.job_generate(source, user=user, options={})
    return source
