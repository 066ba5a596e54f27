"""Answer candidates: the spans of a document that are worth asking about."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from quizgen.types import Request, Span
from worker.analysis import Analysis
from worker.drafts import Answer, Point
from worker.plan.spans.mentions import Key
from worker.plan.spans.scorer import Phrase, score
from worker.plan.spans.shortlist import rounds
from worker.plan.spans.strategies import STRATEGIES, Ranking
from worker.plan.spread import JITTER

#: A round of sentences is read for about this many answers.
ANSWERS_PER_ROUND = 6
_MOST_TERM_ROUNDS = 5
_LEAST_TERM_SCORE = 0.03
_OPENS_NAME = re.compile(r"(?<=[a-z,] )(?:[A-Z][a-z]+ )+$|(?<=\bthe )[A-Z][a-z]+ and $")


def answers(analysis: Analysis, request: Request) -> list[Answer]:
    """The `request.count` best spans; with objectives, that many for each."""
    if request.objectives:
        # The objectives' planner builds on this package.
        from worker.plan import objectives

        return objectives.answers(analysis, request)
    ranked = islice(_ranked(analysis, request), request.count)
    return [_answer(phrase, value) for phrase, value in ranked]


def plan(analysis: Analysis, request: Request) -> Iterator[Point]:
    """A point for each span, best first. More of a long text is read as more points are taken."""
    for phrase, value in _ranked(analysis, request):
        answer = _whole_name(analysis, phrase)
        yield Point((phrase.sentence,), value, phrase.form, answer=answer, method="spans")


def _whole_name(analysis: Analysis, phrase: Phrase) -> Span:
    """The phrase, or the name that it ends: "Alien and Sedition Acts" for "Sedition Acts"."""
    before = analysis.document.text[analysis.sentences[phrase.sentence].start : phrase.span.start]
    opening = _OPENS_NAME.search(before) if phrase.text[:1].isupper() else None
    return Span(phrase.span.start - len(opening[0]), phrase.span.end) if opening else phrase.span


def terms(analysis: Analysis) -> list[Answer]:
    """The document's key terms, best first, each once, at the place where it is defined."""
    return list(analysis.kept(_terms))


def _terms(analysis: Analysis) -> list[Answer]:
    groups = rounds(analysis, analysis.within(()))
    read = groups[: min(max(len(groups) // 2, 1), _MOST_TERM_ROUNDS)]
    best: dict[Key, Phrase] = {}
    of_sentence: dict[int, list[Phrase]] = {}
    for phrase in sorted(_phrases(analysis, read), key=lambda phrase: -phrase.term):
        beside = of_sentence.setdefault(phrase.sentence, [])
        if phrase.term >= _LEAST_TERM_SCORE and not any(
            phrase.span.overlaps(p.span) for p in beside
        ):
            beside.append(phrase)
            best.setdefault(phrase.key, phrase)
    return [_answer(phrase, phrase.term) for phrase in best.values()]


def _ranked(analysis: Analysis, request: Request) -> Ranking:
    """The strategy's choice from the first rounds, then from twice as many, and so on."""
    groups = rounds(analysis, analysis.within(request.within))
    choose = STRATEGIES[request.strategy or "filtered"]
    count = max(request.count // ANSWERS_PER_ROUND, 1)
    given: set[Key] = set()
    ceiling = 1.0
    while True:
        ranking = choose(analysis, _wanted(_phrases(analysis, groups[:count]), request))
        for phrase, value in ranking:
            if count < len(groups) and len(given) >= 3 * ANSWERS_PER_ROUND * count:
                break
            if phrase.key not in given:
                given.add(phrase.key)
                ceiling = min(ceiling, value)
                yield phrase, ceiling
        if count >= len(groups):
            return
        count *= 2


def _phrases(analysis: Analysis, groups: Sequence[Sequence[int]]) -> list[Phrase]:
    return [phrase for group in groups for phrase in score(analysis, group)]


def _wanted(phrases: list[Phrase], request: Request) -> list[Phrase]:
    """Those in the chosen parts of the text, with their worth moved a little by the seed."""
    if request.within:
        phrases = [p for p in phrases if any(p.span.overlaps(part) for part in request.within)]
    if request.seed:
        rng = random.Random(request.seed)
        shifts = {
            index: rng.lognormvariate(0, JITTER) for index in sorted({p.sentence for p in phrases})
        }
        phrases = [
            replace(p, worth=p.worth * shifts[p.sentence], chosen=p.chosen * shifts[p.sentence])
            for p in phrases
        ]
    return phrases


def _answer(phrase: Phrase, value: float) -> Answer:
    return Answer(phrase.text, phrase.span.start, phrase.span.end, round(value, 4))
