"""Question templates: those that ship, and those learned from a course's past questions."""

import re
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from django.core.files import File
from django.db import transaction

from courses.models import Course, Job, LearnedTemplate
from courses.services import inputs, jobs, rows, uploads
from quizgen import exports, readers
from quizgen.question_templates import shipped
from quizgen.readers.lines import without_marker
from quizgen.readers.text import as_text
from quizgen.types import UserError

MAX_SAMPLES = 2000
# A comma that a space follows is the question's own.
_CELL = re.compile(r'"((?:[^"]|"")*)"|((?:[^,;\t\r\n]|, )+)')


@dataclass(frozen=True)
class Template:
    pattern: str
    example: str
    enabled: bool
    #: The row of a learned template, which can be deleted. None for one that ships.
    learned: LearnedTemplate | None


def templates_list(course: Course) -> list[Template]:
    """The course's own first."""
    off = set(course.disabled_templates)
    listed: dict[str, Template] = {}
    learned = [(row.data, row) for row in course.learned_templates.all()]
    for data, row in [*learned, *((data, None) for data in shipped())]:
        pattern = data["pattern"]
        listed.setdefault(pattern, Template(pattern, data["example"], pattern not in off, row))
    return list(listed.values())


@transaction.atomic
def template_switch(course: Course, *, pattern: str, enabled: bool) -> None:
    if pattern not in (template.pattern for template in templates_list(rows.lock(course))):
        raise UserError("The course has no such template.")
    off = set(course.disabled_templates)
    course.disabled_templates = sorted(off - {pattern} if enabled else off | {pattern})
    course.save(update_fields=["disabled_templates"])


def template_delete(template: LearnedTemplate) -> None:
    template.delete()


def _samples(data: bytes, name: str) -> list[str]:
    """The lines of a document, or the cells of a table."""
    match PurePath(name).suffix.lower():
        case ".jsonl":
            return [question.question for question in exports.read_questions(data, name)]
        case ".csv" | ".tsv":
            return [
                cell or quoted.replace('""', '"') for quoted, cell in _CELL.findall(as_text(data))
            ]
        case ".txt":
            return as_text(data).splitlines()
    return readers.read(data, name).text.splitlines()


def templates_learn(course: Course, *, user: Any, file: File | None = None, text: str = "") -> Job:
    """Learn from past questions, one on each line or row. The job's result has `learned`."""
    lines = uploads.read_list(file, _samples) if file else text.splitlines()
    bare = (without_marker(" ".join(line.split())) for line in lines)
    questions = [inputs.text(line, "A question") for line in bare if "?" in line]
    if not questions:
        raise UserError(
            "There are no questions here: put one on each line, with its question mark."
        )
    if len(questions) > MAX_SAMPLES:
        raise UserError(f"Templates are learned from at most {MAX_SAMPLES:,} questions at a time.")
    options = {"questions": list(dict.fromkeys(questions))}
    return jobs.job_start(Job.Kind.TEMPLATES, course=course, user=user, options=options)
