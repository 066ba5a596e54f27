"""Choose which of a lecture's points go to the large writer, whose drafts are dear."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, islice

from worker.analysis import Analysis
from worker.drafts import Point
from worker.write import trained

#: So many more points get the writer's verdict for every two that go on.
SCREENED = 6


def screened(analysis: Analysis, points: Iterable[Point]) -> Iterator[Point]:
    """Each sentence's first point, the worthiest so far first, and then the other points."""
    spare: list[Point] = []
    firsts, places = _firsts(points, spare), count()
    waiting: list[tuple[float, int, Point]] = []
    while (batch := list(islice(firsts, SCREENED))) or waiting:
        for point, verdict in zip(batch, trained.verdicts(analysis, batch), strict=True):
            heapq.heappush(waiting, (-verdict, next(places), point))
        for _ in range(min(2, len(waiting))):
            yield replace(heapq.heappop(waiting)[2], large=True)
    yield from (replace(point, large=True) for point in spare)


def _firsts(points: Iterable[Point], spare: list[Point]) -> Iterator[Point]:
    seen = set()
    for point in points:
        if point.sentences in seen:
            spare.append(point)
        else:
            seen.add(point.sentences)
            yield point
