"""Plan questions for learning objectives, and find the passages that teach each."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from quizgen.types import Request, Span
from worker.analysis import Analysis
from worker.drafts import Answer, Point
from worker.plan.objectives.targets import Target, is_taught, relevant, target
from worker.plan.objectives.wording import parts_of
from worker.plan.spans.scorer import score
from worker.plan.spread import JITTER

#: What is left of a span's weight for each earlier point in its sentence, and if it overlaps one.
SAME_SENTENCE = 0.4
OVERLAPPING = 0.15
#: A span is dropped when it serves its part this much less well than the best, for one question.
_LEAST_SHARE = 0.35
#: The passages of an objective are those with a sentence that serves it this well.
_COVERS = 0.25
_MOST_PASSAGES = 6


def plan(analysis: Analysis, request: Request) -> Iterator[Point]:
    """Every taught objective's best point, then every one's second, and so on."""
    plans = {objective: _targets(analysis, objective, request) for objective in request.objectives}
    for _ in range(_depth(request)):
        for objective, targets in plans.items():
            if found := next(targets, None):
                yield Point(
                    (found.phrase.sentence,),
                    found.weight,
                    found.form,
                    answer=found.phrase.span,
                    objective=objective,
                    part=found.part.name,
                    method="objectives",
                )


def answers(analysis: Analysis, request: Request) -> list[Answer]:
    """The `request.count` best answer spans of each objective."""
    chosen = [
        Answer(
            one.phrase.text, one.phrase.span.start, one.phrase.span.end, round(one.weight, 4), aim
        )
        for aim in request.objectives
        for one in islice(_targets(analysis, aim, request), request.count)
    ]
    return sorted(chosen, key=lambda answer: -answer.score)


def coverage(analysis: Analysis, objectives: Sequence[str]) -> dict[str, list[Span]]:
    """The passages that teach each objective, in the order of the text. A gap has none."""
    return {objective: _passages(analysis, objective) for objective in objectives}


def _passages(analysis: Analysis, objective: str) -> list[Span]:
    among = analysis.within(())
    if not is_taught(analysis, objective, among):
        return []
    values: dict[int, float] = {}
    for part in parts_of(objective):
        for index, value in relevant(analysis, objective, part, among).items():
            values[index] = max(value, values.get(index, 0))
    chosen = [analysis.sentences[index] for index in sorted(values) if values[index] >= _COVERS]
    paragraphs = [list(group) for _, group in groupby(chosen, key=lambda sentence: sentence.block)]
    paragraphs.sort(key=lambda group: -max(values[sentence.index] for sentence in group))
    return sorted(Span(group[0].start, group[-1].end) for group in paragraphs[:_MOST_PASSAGES])


def _depth(request: Request) -> int:
    """The most points for an objective: several a question, since the checks reject many."""
    return 4 * request.count + 4


def _targets(analysis: Analysis, objective: str, request: Request) -> Iterator[Target]:
    """The objective's spans, with its parts taking turns."""
    among = analysis.within(request.within)
    if not is_taught(analysis, objective, among):
        return
    parts = parts_of(objective)
    most = max(_depth(request) // len(parts), 3)
    found = {p: dict(islice(relevant(analysis, objective, p, among).items(), most)) for p in parts}
    phrases = score(analysis, sorted(set().union(*found.values())))
    rng = random.Random(request.seed)
    pools = [
        [
            target(analysis, part, phrase, values[phrase.sentence] * _jitter(rng, request))
            for phrase in phrases
            if phrase.sentence in values
        ]
        for part, values in found.items()
    ]
    # Every point may end as a question, so none is offered that would miss the objective.
    least = _LEAST_SHARE / -(-request.count // len(parts))
    for pool in filter(None, pools):
        bar = least * max(one.weight for one in pool)
        pool[:] = [one for one in pool if one.weight >= bar]
    taken: list[Target] = []
    used: Counter[int] = Counter()

    def left(one: Target) -> float:
        if not used[one.phrase.sentence]:
            return one.weight
        again = any(one.phrase.span.overlaps(other.phrase.span) for other in taken)
        return (
            one.weight * SAME_SENTENCE ** used[one.phrase.sentence] * (OVERLAPPING if again else 1)
        )

    while pools := sorted(filter(None, pools), key=lambda pool: -max(map(left, pool))):
        for pool in pools:
            if not pool:
                continue
            best = max(pool, key=left)
            yield Target(best.part, best.phrase, best.form, left(best))
            taken.append(best)
            used[best.phrase.sentence] += 1
            for other in pools:
                other[:] = [one for one in other if one.phrase.key != best.phrase.key]


def _jitter(rng: random.Random, request: Request) -> float:
    return rng.lognormvariate(0, JITTER) if request.seed else 1.0
