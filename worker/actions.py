"""What the editor and the commands ask of the models, besides a run of the pipeline."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from quizgen.types import Document, Question, QuestionType, Request, Span, UserError
from worker import items, models, pipeline
from worker.analysis import Analysis, analyse
from worker.check import gate
from worker.check.repair import find
from worker.drafts import Answer, Point
from worker.llm import judge
from worker.plan import objectives, spans
from worker.text import overlap
from worker.write import templates, trained

fetch = models.fetch
learn_templates = templates.learn
judge_pair = judge.judge_pair
_PAIRS = ("short_answer", "open", "multiple_choice")
_SAMPLE = "Ben hid the letter because he feared that his aunt would sell the farm."


def warm() -> None:
    """Load the default models, by asking one question. For a story a server might be asked."""
    list(pipeline.generate(Document(_SAMPLE, "courseware"), Request(count=1)))


def _sentences(analysis: Analysis, question: Question) -> list[int]:
    if not question.evidence or not (sentences := analysis.within(question.evidence)):
        raise UserError("This question has no evidence in the text to work from.")
    return sentences


def reword(document: Document, question: Question) -> list[Question]:
    """Other wordings that have the same answer, best first."""
    analysis = analyse(document)
    sentences = _sentences(analysis, question)
    if question.type not in _PAIRS:
        return [
            q
            for q in _fresh(document, question, question.type, 3)
            if q.question != question.question
        ]
    found = find(analysis, question.answer, sentences)
    key = analysis.at(found.start) if found else sentences[0]
    point = Point(
        (key, *(index for index in sentences[:3] if index != key)),
        weight=1,
        form=question.attribute if analysis.kind == "story" else None,
        explicitness=question.explicitness or "explicit",
        given=question.answer,
        wide=True,
    )
    candidates = gate.check(analysis, trained.write(analysis, [point]), Request())
    wordings = [question.question]
    for candidate in sorted(candidates, key=lambda candidate: -candidate.keep):
        if not candidate.rejected and candidate.question.lower() not in map(str.lower, wordings):
            wordings.append(candidate.question)
    return [replace(question, question=wording) for wording in wordings[1:]]


def redistract(document: Document, question: Question) -> Question:
    """The same multiple-choice question with other wrong options."""
    analysis = analyse(document)
    _sentences(analysis, question)
    wrong = [option for option in question.options if option != question.answer]
    return items.shape(analysis, question, "multiple_choice", avoid=wrong)


def retype(document: Document, question: Question, type: QuestionType) -> Question:
    """The question as another type. One that is no plain pair is written anew on its evidence."""
    analysis = analyse(document)
    _sentences(analysis, question)
    if question.type in _PAIRS:
        return items.shape(analysis, replace(question, options=[], accepted=[]), type, lenient=True)
    if not (written := _fresh(document, question, type, 2)):
        raise UserError("No question of that type on this evidence passed the checks.")
    return written[0]


def _fresh(
    document: Document, question: Question, type: QuestionType, count: int
) -> list[Question]:
    """New questions of this type on the same evidence, the likest first."""
    within = tuple(Span(piece.start, piece.end) for piece in question.evidence)
    events = pipeline.generate(document, Request(count=count, types=(type,), within=within))
    written = [replace(e, points=question.points) for e in events if isinstance(e, Question)]
    old = f"{question.question} {question.answer}"
    return sorted(written, key=lambda new: -overlap(f"{new.question} {new.answer}", old))


def answers(document: Document, request: Request) -> list[Answer]:
    return spans.answers(analyse(document, request.kind), request)


def coverage(document: Document, texts: Sequence[str]) -> dict[str, list[Span]]:
    return objectives.coverage(analyse(document), texts)
