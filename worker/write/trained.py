"""Write questions from plan points with the trained writer."""

from __future__ import annotations

from collections.abc import Sequence

from worker import models
from worker.analysis import Analysis
from worker.drafts import Draft, Point
from worker.text import squeeze
from worker.write.prompt import parse_target, source_text, window
from worker.write.spelling import Spelling

WIDE_BEAMS = 4


def write(analysis: Analysis, points: Sequence[Point]) -> list[Draft]:
    """The likeliest draft for each point, or the likeliest few for a wide one."""
    narrow = _write(analysis, [point for point in points if not point.wide], 1)
    return narrow + _write(analysis, [point for point in points if point.wide], WIDE_BEAMS)


def _write(analysis: Analysis, points: Sequence[Point], beams: int) -> list[Draft]:
    spellings = [Spelling(_can_spell) for _ in points]
    sources = [s.hide(prompt(analysis, point)) for s, point in zip(spellings, points, strict=True)]
    outputs = models.writer().generate(sources, beams=beams)
    version = models.store.writer_version()
    drafts = []
    for point, spelling, choices in zip(points, spellings, outputs, strict=True):
        for output in choices:
            question, answer = parse_target(spelling.restore(output.text))
            answer = _given(analysis, point) or answer
            drafts.append(Draft(point, question, answer, output.confidence, version))
    return drafts


def context(analysis: Analysis, marked: Sequence[int]) -> list[int]:
    """The sentences that the writer reads for a point, none from under another heading."""
    sentences = analysis.sentences
    near = window(marked, analysis.kind, lambda i: sentences[i].words, 0, len(sentences) - 1)
    sections = {sentences[index].section for index in marked}
    return [index for index in near if sentences[index].section in sections]


def prompt(analysis: Analysis, point: Point) -> str:
    key = point.sentences[0]
    texts = {index: analysis.sentences[index].text for index in context(analysis, point.sentences)}
    if point.paraphrase:
        texts[key] = point.paraphrase
    scope = "summary" if len(point.sentences) > 1 else "local"
    return source_text(
        [(text, index in point.sentences) for index, text in texts.items()],
        kind=analysis.kind,
        controls=(point.form, scope, point.explicitness),
        heading=analysis.sentences[key].heading if analysis.kind == "courseware" else "",
        answer=_given(analysis, point),
    )


def _given(analysis: Analysis, point: Point) -> str:
    if point.answer:
        return squeeze(analysis.document.text[point.answer.start : point.answer.end])
    return point.given


def _can_spell(text: str) -> bool:
    tokenizer = models.writer().tokenizer
    return squeeze(tokenizer.decode(tokenizer.encode(text).ids)) == squeeze(text)
