"""How much to write, and when a question is good enough to show."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace

from quizgen.types import Kind, Request
from worker.check.candidate import Candidate
from worker.drafts import Point
from worker.methods import TRAINED

#: A question is shown at once above the first figure, and never below the second. Between them
#: it waits for a better one, and the bar sinks as the work goes on.
HIGH_BAR = 0.82
FLOOR = 0.2
SCARCE_FLOOR = 0.12
#: The first question need not wait for the best.
FIRST_BAR = 0.6
#: Points tried for each question wanted: by when the bar has reached the floor, and at most.
PATIENCE = 3
MOST_EFFORT = 5
#: Even one question is chosen from this many.
LEAST_POINTS = 4
#: A lane's first batch is small, so that its first question comes soon.
FIRST_POINTS = 6
#: With no more questions wanted than this, it matters most that they are on the main points.
FEW = 3


def floor_for(kind: Kind, request: Request) -> float:
    """Speech and set controls leave fewer good drafts, and a chosen answer settles what to ask."""
    if request.answer:
        return 0.03
    controlled = (
        request.attribute or request.scope == "summary" or request.explicitness == "implicit"
    )
    return SCARCE_FLOOR if kind == "lecture" or controlled else FLOOR


def _effort(point: Point) -> float:
    """The large writer's drafts count double, so that half as many are written."""
    return 0.4 if point.method in ("rules", "templates") else 1 + 2 * point.wide + point.large


def _bulk(point: Point) -> int:
    """How much of a batch it fills. A click in the editor waits for the batch."""
    return 4 if point.large else 1 + point.wide


class Lane:
    """The points for one goal: the whole request, or one part of one objective."""

    def __init__(
        self, points: Iterable[Point], objective: str | None, wanted: int, floor: float
    ) -> None:
        self.objective, self.wanted, self.floor = objective, wanted, floor
        self.done = 0
        #: The work so far, in drafts by the trained writer.
        self.tried = 0.0
        #: The large writer's part of it. Where that falls short, the writer gets a whole turn.
        self._dear = 0.0
        self._weightiest = 0.0
        #: Questions that passed the checks and wait to be shown.
        self.reserve: list[Candidate] = []
        self._points: Iterator[Point] = iter(points)
        self._later: deque[Point] = deque()
        self._dry = False

    @property
    def most_effort(self) -> int:
        return MOST_EFFORT * (self.wanted + 3)

    @property
    def exhausted(self) -> bool:
        return self._dry or self.tried - self._dear >= self.most_effort

    @property
    def spent(self) -> bool:
        """Whether nothing more can come of it."""
        return self.exhausted and not self.reserve

    def take(self, most: int, tried: Container[str], used: Container[int]) -> list[Point]:
        """The next points. Those in `used` sentences, and second tries, come after the others."""
        most = most if self.tried else min(most, FIRST_POINTS)
        size = min(most, max(LEAST_POINTS, math.ceil(2.5 * (self.wanted - self.done))))
        points: list[Point] = []
        while sum(map(_bulk, points)) < size and not self.exhausted:
            point = next(self._points, None) if self.tried < self.most_effort else None
            if point and point.sentences[0] in used and not point.wide:
                self._later.append(point)
                continue
            point = point or (self._later.popleft() if self._later else None)
            if point is None:
                self._dry = True
                break
            if point.method in TRAINED:
                point = self._queue_second_try(point)
            self.tried += _effort(point)
            self._weightiest = max(self._weightiest, point.weight)
            if point.key not in tried:
                points.append(point)
        return points

    def _queue_second_try(self, point: Point) -> Point:
        """Put its next try in the queue, and return the point as it is to be tried now."""
        point = replace(point, large=point.large and self.tried < self.most_effort)
        if point.large:
            self._dear += _effort(point)
            self._later.append(replace(point, large=False))
        elif not point.wide and point.weight > 0.3 * self._weightiest:
            self._later.append(replace(point, wide=True))
        return point

    @property
    def effort(self) -> float:
        """From 0 at the start to 1, when anything above the floor will do."""
        return 1 if self.exhausted else min(1, self.tried / (PATIENCE * self.wanted + LEAST_POINTS))

    def best(self) -> Candidate | None:
        """Hand over the best waiting question, if it clears the bar."""
        bar = HIGH_BAR - (HIGH_BAR - self.floor) * self.effort**3
        bar = bar if self.done else min(bar, FIRST_BAR)
        # For an objective, a fluent question on a side point waits for one on the main point.
        least = 0.7 * self._weightiest if self.objective else 0
        cleared = [
            c
            for c in self.reserve
            if self.effort == 1 or (c.keep >= bar and c.draft.point.weight >= least and not c.unfit)
        ]
        central = self.objective or self.wanted <= FEW
        best = max(
            cleared, key=lambda c: (not c.unfit, c.score if central else c.keep), default=None
        )
        if best:
            self.reserve.remove(best)
        return best
