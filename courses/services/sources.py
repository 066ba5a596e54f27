"""Adding, changing and deleting sources. The worker reads them, never the web process."""

import hashlib
from pathlib import PureWindowsPath
from typing import Any

from django.core.files import File
from django.db import transaction

from courses.models import Course, Job, Source, SourceContent
from courses.services import inputs, jobs, questions, uploads
from quizgen.readers.limits import MAX_CHARACTERS
from quizgen.types import KINDS, UserError

#: A file this small is read in a moment, so it goes ahead of long jobs.
QUICK_BYTES = 300_000
PASTED = "pasted.txt"


def source_upload(
    course: Course, *, user: Any, file: File, title: str = "", kind: str = ""
) -> Source:
    """Store a file and have it read. `source_repeats` says whether the course had it already."""
    data, name = uploads.read(file)
    return _add(course, user, data, name, title, kind)


def source_paste(
    course: Course, *, user: Any, text: str, title: str = "", kind: str = ""
) -> Source:
    text = inputs.text(text, "The text", MAX_CHARACTERS)
    if not text:
        raise UserError("The text is empty: there are no words to ask about.")
    title = title.strip() or " ".join(text[:60].splitlines()[0].split()[:8]).strip("# ") or "Text"
    # The byte order mark says that this is UTF-8, so the reader has nothing to guess.
    return _add(course, user, text.encode("utf-8-sig"), PASTED, title, kind)


def title_from_name(filename: str) -> str:
    """What a source is called until the teacher or the document itself gives it a title."""
    return PureWindowsPath(filename).stem[:200]


@transaction.atomic
def _add(course: Course, user: Any, data: bytes, name: str, title: str, kind: str) -> Source:
    title = " ".join(inputs.text(title, "The title", 200).split())
    source = course.sources.create(
        title=title or title_from_name(name),
        filename=name,
        size=len(data),
        checksum=hashlib.sha256(data).hexdigest(),
        kind=kind and inputs.choice(kind, "The kind", KINDS),
        created_by=user,
    )
    SourceContent.objects.create(source_id=source.pk, original=data)
    jobs.source_job_start(
        Job.Kind.READ,
        source,
        user=user,
        urgent=len(data) <= QUICK_BYTES,
        options={"titled": bool(title)},
    )
    return source


def source_repeats(source: Source) -> Source | None:
    """The course's earlier source with the same bytes, for a notice."""
    same = Source.objects.filter(course=source.course_id, checksum=source.checksum)
    return same.filter(pk__lt=source.pk).exclude(state=Source.State.FAILED).last()


def source_update(source: Source, *, title: str | None = None, kind: str | None = None) -> Source:
    changes = {}
    if title is not None:
        changes["title"] = inputs.line(title, "The title")
    if kind is not None:
        changes["kind"] = inputs.choice(kind, "The kind", KINDS)
    Source.objects.filter(pk=source.pk).update(**changes)
    return Source.objects.get(pk=source.pk)


@transaction.atomic
def source_delete(source: Source) -> None:
    """Delete it with its file, and with its questions, which quote it."""
    jobs.jobs_stop(source.jobs.all())
    questions.questions_delete(source.questions.all())
    source.delete()


def source_original(source: Source) -> bytes:
    return bytes(SourceContent.objects.values_list("original", flat=True).get(source=source))


def source_suggest_answers(source: Source, *, user: Any) -> Job:
    """Fill `source.suggested_answers`. Asking again while that is under way starts nothing."""
    under_way = source.jobs.filter(kind=Job.Kind.ANSWERS, state__in=Job.ACTIVE).first()
    return under_way or jobs.source_job_start(Job.Kind.ANSWERS, source, user=user, urgent=True)
