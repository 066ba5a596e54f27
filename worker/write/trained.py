"""Write questions from plan points with the trained writers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from worker import models
from worker.analysis import Analysis
from worker.drafts import Draft, Point
from worker.models import store
from worker.text import squeeze
from worker.write.prompt import (
    LARGE,
    PLAIN,
    SHARED,
    Ask,
    options_source,
    parse_options,
    parse_target,
    window,
)
from worker.write.spelling import Spelling

WIDE_BEAMS = 4


def write(analysis: Analysis, points: Sequence[Point]) -> list[Draft]:
    """The likeliest draft for each point, or the likeliest few for a wide one."""
    narrow = _write(analysis, [p for p in points if not p.wide and not p.large], 1)
    wide = _write(analysis, [p for p in points if p.wide], WIDE_BEAMS)
    return _write_large(analysis, [p for p in points if p.large]) + narrow + wide


def _write(analysis: Analysis, points: Sequence[Point], beams: int) -> list[Draft]:
    if not points:
        return []
    spellings = [Spelling(_can_spell) for _ in points]
    sources = [
        spelling.hide(PLAIN.source(_ask(analysis, point)))
        for spelling, point in zip(spellings, points, strict=True)
    ]
    outputs = models.writer().generate(sources, beams=beams, opening=PLAIN.verdicts)
    version, known = store.version(store.WRITER), analysis.kept(_verdicts)
    drafts = []
    for point, spelling, choices in zip(points, spellings, outputs, strict=True):
        given = _given(analysis, point)
        for output in choices:
            question, answer = parse_target(spelling.restore(output.text))
            if output.willing is not None and not given:
                known[_key(point)] = output.willing
            worth = known.get(_key(point))
            drafts.append(
                Draft(point, question, given or answer, output.confidence, version, worth=worth)
            )
    return drafts


def _write_large(analysis: Analysis, points: Sequence[Point]) -> list[Draft]:
    if not points:
        return []
    sources = [LARGE.source(_ask(analysis, point)) for point in points]
    outputs = models.large_writer().write(SHARED, sources, opening=LARGE.verdicts)
    version = store.version(store.LARGE_WRITER)
    drafts = []
    for point, verdict, choices in zip(points, verdicts(analysis, points), outputs, strict=True):
        for output in choices:
            # The mean of both writers' verdicts. The large one's run twice as far from zero.
            worth = (verdict + (output.willing or 0) / 2) / 2
            question, answer = parse_target(output.text)
            drafts.append(Draft(point, question, answer, output.confidence, version, worth=worth))
    return drafts


def verdicts(analysis: Analysis, points: Sequence[Point]) -> list[float]:
    """The writer's log-odds that each point is worth a question, without writing one."""
    known = analysis.kept(_verdicts)
    if new := [point for point in points if _key(point) not in known]:
        sources = [Spelling(_can_spell).hide(PLAIN.source(_ask(analysis, one))) for one in new]
        known.update(
            zip(map(_key, new), models.writer().willing(sources, PLAIN.verdicts), strict=True)
        )
    return [known[_key(point)] for point in points]


def _verdicts(analysis: Analysis) -> dict[str, float]:
    return {}


def _key(point: Point) -> str:
    """Beams give no verdict, so a second try at a point goes by that of the first."""
    return replace(point, wide=False, large=False).key


@lru_cache(maxsize=200)
def wrong_options(
    question: str, answer: str, evidence: str, terms: tuple[str, ...], beams: int
) -> tuple[str, ...]:
    """Distractors that nothing has checked yet: from among `terms`, and of its own accord."""
    sources = [
        options_source(question, answer, evidence, some) for some in dict.fromkeys([terms, ()])
    ]
    replies = models.large_writer().write(SHARED, sources, beams=beams)
    options = (
        one for outputs in replies for output in outputs for one in parse_options(output.text)
    )
    return tuple(dict.fromkeys(options))


def context(analysis: Analysis, marked: Sequence[int]) -> list[int]:
    """The sentences that the writer reads for a point, none from under another heading."""
    sentences = analysis.sentences
    near = window(marked, analysis.kind, lambda i: sentences[i].words, 0, len(sentences) - 1)
    sections = {sentences[index].section for index in marked}
    return [index for index in near if sentences[index].section in sections]


def _ask(analysis: Analysis, point: Point) -> Ask:
    key = point.sentences[0]
    texts = {index: analysis.sentences[index].text for index in context(analysis, point.sentences)}
    if point.paraphrase:
        texts[key] = point.paraphrase
    scope = "summary" if len(point.sentences) > 1 else "local"
    return Ask(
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
