"""Write questions from plan points with the trained writer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from worker import models
from worker.analysis import Analysis
from worker.drafts import Draft, Point
from worker.text import squeeze
from worker.write.prompt import (
    NOT_WORTH,
    WORTH,
    options_source,
    parse_options,
    parse_target,
    source_text,
    window,
)
from worker.write.spelling import Spelling

WIDE_BEAMS = 4
OPTION_BEAMS = 3


def write(analysis: Analysis, points: Sequence[Point]) -> list[Draft]:
    """The likeliest draft for each point, or the likeliest few for a wide one."""
    narrow = _write(analysis, [point for point in points if not point.wide], 1)
    return narrow + _write(analysis, [point for point in points if point.wide], WIDE_BEAMS)


def _write(analysis: Analysis, points: Sequence[Point], beams: int) -> list[Draft]:
    if not points:
        return []
    spellings = [Spelling(_can_spell) for _ in points]
    sources = [s.hide(prompt(analysis, point)) for s, point in zip(spellings, points, strict=True)]
    outputs = models.writer().generate(sources, beams=beams, opening=(WORTH, NOT_WORTH))
    version, verdicts = models.store.writer_version(), analysis.kept(_verdicts)
    drafts = []
    for point, spelling, choices in zip(points, spellings, outputs, strict=True):
        given = _given(analysis, point)
        for output in choices:
            question, answer = parse_target(spelling.restore(output.text))
            if output.willing is not None and not given:
                verdicts[point.key] = output.willing
            worth = verdicts.get(replace(point, wide=False).key)
            drafts.append(
                Draft(point, question, given or answer, output.confidence, version, worth=worth)
            )
    return drafts


def _verdicts(analysis: Analysis) -> dict[str, float]:
    """Beams give no verdict, so a second try at a point goes by that of the first."""
    return {}


@lru_cache(maxsize=200)
def wrong_options(
    question: str, answer: str, evidence: str, terms: tuple[str, ...]
) -> tuple[str, ...]:
    """Distractors that nothing has checked yet, likeliest first."""
    spelling = Spelling(_can_spell)
    source = spelling.hide(options_source(question, answer, evidence, terms))
    (outputs,) = models.writer().generate([source], beams=OPTION_BEAMS)
    options = (option for o in outputs for option in parse_options(spelling.restore(o.text)))
    return tuple(dict.fromkeys(options))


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
