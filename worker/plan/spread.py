"""Put points in an order that covers the whole text before it returns to any part."""

from __future__ import annotations

import heapq
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from quizgen.types import Request
from worker.drafts import Point

# What is left of a point's weight for each earlier point in its sentence, its part and its form.
SAME_SENTENCE = 0.3
SAME_PART = 0.6
SAME_FORM = 0.7
#: How far a seed moves the weights: enough to change the quiz, too little to spoil it.
JITTER = 0.1


def spread(
    points: Sequence[Point], request: Request, mix: Mapping[str | None, float]
) -> Iterator[Point]:
    """The weightiest first, less what has been taken near it. `mix` is each form's due share."""
    keys = sorted({point.sentences[0] for point in points})
    parts = min(request.count, max(1, len(keys) // 5))
    part_of = {key: place * parts // len(keys) for place, key in enumerate(keys)}
    rng = random.Random(request.seed)
    weights = [p.weight * rng.lognormvariate(0, JITTER if request.seed else 0) for p in points]
    taken: Counter[object] = Counter()

    def worth(index: int) -> float:
        key, form = points[index].sentences[0], points[index].form
        # Counted against the even share so far, so that only a lead costs anything.
        ahead_in_part = taken["part", part_of[key]] - taken["all"] // parts
        ahead_in_form = taken[form] + 1 - taken["all"] * mix.get(form, 1)
        return (
            weights[index]
            * SAME_SENTENCE ** taken[key]
            * SAME_PART ** min(max(ahead_in_part, -2), 6)
            * SAME_FORM ** min(max(ahead_in_form, -1), 6)
        )

    waiting = sorted(range(len(points)), key=lambda index: -weights[index])
    while waiting:
        # Only the weightiest are compared, so that a book's plan costs no more than it uses.
        shortlist, waiting = waiting[: 40 * parts + 200], waiting[40 * parts + 200 :]
        for _ in range(len(shortlist) // 2 if waiting else len(shortlist)):
            (best,) = heapq.nlargest(1, shortlist, key=worth)
            shortlist.remove(best)
            point = points[best]
            taken.update(
                ["all", point.sentences[0], ("part", part_of[point.sentences[0]]), point.form]
            )
            yield point
        waiting = shortlist + waiting
