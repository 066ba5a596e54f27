"""What leaves as a file: exports, an original upload, and a whole course."""

import json
import tempfile
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace
from io import BytesIO
from typing import IO, Any

from django.core.serializers.json import DjangoJSONEncoder
from django.http import FileResponse
from django.utils.text import slugify

from courses.models import SCALES, Comparison, Course, Question, Quiz, Rating, Revision, Source
from courses.services import inputs, quizzes, sources
from quizgen import exports
from quizgen.types import UserError

#: More than students can read beside a quiz; past it, only the paragraphs asked about go out.
MAX_PASSAGE = 30_000


def passage_for(questions: Iterable[Question]) -> str:
    """The text that students read beside these questions."""
    asked: dict[Source, list[dict[str, Any]]] = {}
    for question in questions:
        if question.source and question.source.state == Source.State.READY:
            asked.setdefault(question.source, []).extend(question.evidence)
    parts = []
    for source, evidence in asked.items():
        document = source.document
        if len(document.text) <= MAX_PASSAGE:
            parts.append(document.text)
            continue
        blocks, touched = document.blocks, set[int]()
        for piece in evidence:
            first = bisect_right(blocks, piece["start"], key=lambda block: block.end)
            touched.update(range(first, bisect_left(blocks, piece["end"], key=lambda b: b.start)))
        parts += [document.text[blocks[n].start : blocks[n].end] for n in sorted(touched)]
    return "\n\n".join(parts)


def exportable(what: Quiz | Source | Course, *, passage: bool = False) -> exports.Quiz:
    """A quiz in its order, or the new and kept questions of a source or a course."""
    if isinstance(what, Quiz):
        items = [(item.question, item.points) for item in quizzes.quiz_items(what)]
        identifier = what.uid.hex
    else:
        shown = what.questions.filter(status__in=Question.SHOWN)
        items = [(one, 1) for one in shown.select_related("current", "objective", "source")]
        identifier = f"{what.pk} {what.created_at.timestamp():.0f} {type(what).__name__}"
    return exports.Quiz(
        title=str(what),
        questions=[replace(question.plain(), points=points) for question, points in items],
        id=identifier,
        passage=passage_for(question for question, _ in items) if passage else "",
    )


def export_losses(what: Quiz | Source | Course, *, format: str, passage: bool = False) -> list[str]:
    """What to say before the download."""
    return exports.losses(exportable(what, passage=passage), format)


def export_file(
    what: Quiz | Source | Course, *, format: str, passage: bool = False
) -> FileResponse:
    target = exports.FORMATS[inputs.choice(format, "The format", exports.FORMATS)]
    quiz = exportable(what, passage=passage)
    if not quiz.questions:
        raise UserError("There are no questions to export yet.")
    name = f"{_slug(quiz.title)}-{format}{target.suffix}"
    return attachment(BytesIO(exports.export(quiz, format)), name, target.media_type)


def attachment(stream: IO[bytes], name: str, media_type: str) -> FileResponse:
    return FileResponse(stream, as_attachment=True, filename=name, content_type=media_type)


def original_file(source: Source) -> FileResponse:
    """Never shown in the browser, whatever it holds: an uploaded page must not run as ours."""
    data = BytesIO(sources.source_original(source))
    return attachment(data, " ".join(source.filename.split()), "application/octet-stream")


def _slug(title: str) -> str:
    return slugify(title, allow_unicode=True)[:80] or "quiz"


def _records(course: Course) -> dict[str, Any]:
    revision = ("id", "question", "number", "origin", "author__username", "created_at")
    rating = ("revision", "user__username", "study__name", "overall", *SCALES, "comment")
    comparison = ("study__name", "first", "second", "winner", "user__username", "model")
    return {
        "name": course.name,
        "members": list(course.memberships.values("user__username", "role")),
        "objectives": list(course.objectives.values("id", "text")),
        "sources": list(course.sources.values("id", "title", "filename", "checksum", "kind")),
        "questions": list(course.questions.values()),
        "revisions": list(
            Revision.objects.filter(question__course=course).values(*revision, *Revision.CONTENT)
        ),
        "ratings": list(Rating.objects.filter(revision__question__course=course).values(*rating)),
        "comparisons": list(Comparison.objects.filter(study__course=course).values(*comparison)),
        "templates": list(course.learned_templates.values_list("data", flat=True)),
        "disabled_templates": course.disabled_templates,
    }


def course_file(course: Course) -> FileResponse:
    """A zip of the uploads, their text, the questions, the quizzes, the history and the ratings."""
    stream = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        records = json.dumps(_records(course), cls=DjangoJSONEncoder, ensure_ascii=False, indent=1)
        archive.writestr("course.json", records)
        archive.writestr("questions.csv", exports.export(exportable(course), "csv"))
        for quiz in course.quizzes.all():
            name = f"quizzes/{quiz.pk}-{_slug(quiz.title)}.csv"
            archive.writestr(name, exports.export(exportable(quiz), "csv"))
        for source in course.sources.iterator():
            folder = f"sources/{source.pk}-{_slug(source.title)}"
            name = source.filename.strip(".") or "upload"
            archive.writestr(f"{folder}/original/{name}", sources.source_original(source))
            if source.state == Source.State.READY:
                archive.writestr(f"{folder}/text.txt", source.document.text)
    stream.seek(0)
    return attachment(stream, f"{_slug(course.name)}.zip", "application/zip")
