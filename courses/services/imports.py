"""Bringing questions into the bank from the project's own CSV or JSON Lines."""

import json
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.core.files import File
from django.db import transaction

from courses.models import Course, Objective, Revision
from courses.services import objectives, questions, rows, uploads, wordings
from quizgen import exports, types
from quizgen.types import UserError

MAX_QUESTIONS = 2000


@dataclass
class Imported:
    added: int = 0
    changed: int = 0
    same: int = 0


def _key(content: dict[str, Any]) -> str:
    return json.dumps([content[name] for name in Revision.CONTENT])


def _tidied(plain: types.Question, number: int) -> dict[str, Any]:
    try:
        return wordings.changed(wordings.content_of(plain), {})
    except UserError as error:
        raise UserError(f"Question {number}: {error}") from None


def _objective(course: Course, text: str | None) -> Objective | None:
    return objectives.objectives_add(course, texts=[text])[0] if text and text.strip() else None


@transaction.atomic
def questions_import(course: Course, *, user: Any, file: File) -> Imported:
    """A row with the id of one of the course's questions edits it, and any other row is added.

    A row that holds a wording from the history is passed over. So an old file does not take back
    edits made since it was exported, and a second import of the same file adds nothing.
    """
    listed = uploads.read_list(file, exports.read_questions)
    if len(listed) > MAX_QUESTIONS:
        raise UserError(f"Import at most {MAX_QUESTIONS:,} questions at a time.")
    known = {question.uid.hex: question for question in rows.lock(course).questions.all()}
    worded = defaultdict(set)
    history = Revision.objects.filter(question__course=course)
    for wording in history.values("question", *Revision.CONTENT):
        worded[_key(wording)].add(wording["question"])
    done = Imported()
    for number, plain in enumerate(listed, 1):
        content = _tidied(plain, number)
        question, alike = known.get(plain.id), worded[_key(content)]
        if (question.pk in alike) if question else alike:
            done.same += 1
            continue
        if question:
            questions.question_edit(question, user=user, version=question.version, **content)
            done.changed += 1
        else:
            objective = _objective(course, plain.objective)
            question = questions.question_write(course, user=user, objective=objective, **content)
            if labels := {name: v for name in questions.LABELS if (v := getattr(plain, name))}:
                questions.question_label(question, **labels)
            done.added += 1
        alike.add(question.pk)
    return done
