"""The editor's buttons that need a model. Each starts an urgent job, and none overwrites an edit.

A finished job's `result` has `suggestions`, a list of `Question.to_dict()`, and `applied`. Other
wordings are only ever suggested. Other distractors and a new type are applied at once, unless the
wording changed while the worker was busy; then they too wait for `suggestion_accept`.
"""

from typing import Any

from courses.models import Job, Question
from courses.services import inputs, jobs, questions
from quizgen import types
from quizgen.types import UserError

MORE_COUNT = 3
_NO_SOURCE = "This question has no place in a source to work from."


def _click(kind: str, question: Question, user: Any, **options: Any) -> Job:
    if question.source is None:
        raise UserError(_NO_SOURCE)
    options["revision"] = question.current_id
    return jobs.source_job_start(
        kind, question.source, user=user, question=question, options=options, urgent=True
    )


def question_reword(question: Question, *, user: Any) -> Job:
    return _click(Job.Kind.REWORD, question, user)


def question_redistract(question: Question, *, user: Any) -> Job:
    if question.wording.type != "multiple_choice":
        raise UserError("Only a multiple-choice question has distractors.")
    return _click(Job.Kind.REDISTRACT, question, user)


def question_retype(question: Question, *, user: Any, type: str) -> Job:
    type = inputs.choice(type, "The type", types.QUESTION_TYPES)
    return _click(Job.Kind.RETYPE, question, user, type=type)


def question_more(question: Question, *, user: Any) -> Job:
    """More like this: new questions with its labels and type, about its paragraphs."""
    if question.source is None or not question.evidence:
        raise UserError(_NO_SOURCE)
    plain = question.plain()
    spans = [types.Span(piece.start, piece.end) for piece in plain.evidence]
    blocks = [b for b in question.source.document.blocks if any(s.overlaps(b) for s in spans)]
    options = {
        "count": MORE_COUNT,
        "within": [[part.start, part.end] for part in blocks or spans],
        "type": None if plain.type in ("short_answer", "open") else plain.type,
        "objectives": plain.objective,
        **{label: getattr(plain, label) for label in questions.LABELS},
    }
    return jobs.job_generate(question.source, user=user, options=options)


def suggestion_accept(job: Job, *, user: Any, index: int, version: int | None) -> Question:
    suggestions = job.result.get("suggestions", [])
    if job.question is None or not 0 <= index < len(suggestions):
        raise UserError("There is no such suggestion.")
    plain = types.Question.from_dict(suggestions[index])
    return questions.question_replace(
        job.question, plain, user=user, version=version, origin=job.kind
    )
