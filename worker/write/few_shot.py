"""Write questions with a language model: from label-matched examples, or from the plan alone."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from dataclasses import replace

from quizgen.types import Request, UserError
from worker import llm
from worker.analysis import Analysis
from worker.drafts import Context, Draft, Point
from worker.evidence import support
from worker.llm import examples, replies, settings
from worker.llm.prompt import Prompt
from worker.text import squeeze
from worker.write import trained

#: The few-shot paper's.
TEMPERATURE = 0.7
#: So many useless replies in a row show that the model cannot do the task.
HOPELESS = 8

_ELEMENTS: dict[str | None, str] = {
    "causal": "causal relationship",
    "outcome": "outcome resolution",
}
_SCOPES = {"local": "one single sentence", "summary": "several different parts"}
_FORMAT = (
    "Write one question that makes sense without the text in sight, and its short answer, "
    'on two lines that start with "Question:" and "Answer:".'
)


def write(
    analysis: Analysis, points: Sequence[Point], request: Request, context: Context
) -> list[Draft]:
    model = llm.model()
    shown = examples.choose(analysis.kind, request, context.examples, settings.example_count())
    turns = tuple(
        (f"Text: {squeeze(one.passage)}", f"Question: {one.question}\nAnswer: {one.answer}")
        for one in shown
    )
    allowed = frozenset(analysis.within(request.within))
    passages = [_passage(analysis, point, allowed) for point in points]
    prompts = [
        Prompt(
            f"{query(request)}\n{_FORMAT}" if turns else _FORMAT,
            _ask(analysis, point, passage, zero_shot=not turns),
            turns,
            opening="Question:",
            temperature=TEMPERATURE,
            seed=zlib.crc32(f"{request.seed} {point.key}".encode()),
        )
        for point, passage in zip(points, passages, strict=True)
    ]
    found = model.ask(prompts, replies.pairs)
    if len({prompt.ask for prompt in prompts}) >= HOPELESS and not any(found):
        raise UserError(f"The language model {model.name} replies without questions: try another.")
    return [
        Draft(_located(analysis, point, passage, *pair), *pair, model=model.name)
        for point, passage, pairs in zip(points, passages, found, strict=True)
        for pair in pairs
    ]


def query(request: Request) -> str:
    """One of the few-shot paper's four queries, by the controls that are set."""
    text = squeeze(f"Generate {request.explicitness or ''} questions and answers")
    if request.attribute:
        element = _ELEMENTS.get(request.attribute, request.attribute)
        text += f" targeting the following narrative element: {element}."
    else:
        text += ":" if request.explicitness else " from text:"
    if request.scope:
        text += f"\nEach question is from {_SCOPES[request.scope]} of the text."
    return text


def _passage(analysis: Analysis, point: Point, allowed: frozenset[int]) -> list[int]:
    """The point's neighbourhood. For an objective, only the sentences that teach it."""
    near = point.sentences if point.objective else trained.context(analysis, point.sentences)
    return sorted({*point.sentences, *allowed.intersection(near)})


def _ask(analysis: Analysis, point: Point, passage: Sequence[int], *, zero_shot: bool) -> str:
    lines = [f"Learning objective to assess: {point.objective}"] if point.objective else []
    if zero_shot:
        scope = _SCOPES["summary" if len(point.sentences) > 1 else "local"]
        part = _ELEMENTS.get(point.form, point.form or "main")
        lines += [
            f"Focus on the {part} part of the text and generate a pair of question and answer. "
            f"The question is from {scope} of the text, the answer is {point.explicitness}.",
            f"Plan: {point.paraphrase or analysis.text(sorted(point.sentences))}",
        ]
    return "\n".join([*lines, f"Text: {analysis.text(passage)}"])


def _located(
    analysis: Analysis, point: Point, passage: Sequence[int], question: str, answer: str
) -> Point:
    """The point, moved to the sentences that the model really asked about."""
    texts = [analysis.sentences[index].text for index in passage]
    found = support(question, answer, texts, least_gain=0.9 if len(point.sentences) > 1 else 2.5)
    return replace(point, sentences=tuple(passage[index] for index in found), answer=None)
