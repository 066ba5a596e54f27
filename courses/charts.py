"""Lay out a chart of estimates and their intervals, for `results/chart.html` to draw."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from courses.statistics import Estimate

#: A label, its estimate, and its counts.
Row = tuple[str, Estimate, Sequence[int]]
#: The part of the width, in percent, that is kept free on each side for the outer labels.
MARGIN = 7


@dataclass(frozen=True)
class Chart:
    title: str
    #: Headings for the estimate, and for each of a row's counts.
    measure: str
    columns: Sequence[str]
    rows: Sequence[Row]
    ticks: range
    #: Formats an estimate, and a tick.
    figure: str = "{:.0f}"
    tick: str = "{}"

    def _place(self, value: float) -> str:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return f"{MARGIN + share * (100 - 2 * MARGIN):.1f}%"

    def axis(self) -> list[tuple[str, str]]:
        return [(self._place(tick), self.tick.format(tick)) for tick in self.ticks]

    def marks(self) -> list[dict[str, object]]:
        """The rows, highest first."""
        return [
            {
                "label": label,
                "value": self.figure.format(estimate.value),
                "interval": " to ".join(map(self.figure.format, estimate.interval or ())),
                "x": self._place(estimate.value),
                "ends": [self._place(end) for end in estimate.interval or ()],
                "counts": counts,
            }
            for label, estimate, counts in sorted(self.rows, key=lambda row: -row[1].value)
        ]


def ticks_around(middle: int, estimates: Sequence[Estimate]) -> range:
    """Five round ticks that take in every estimate and interval."""
    values = [value for one in estimates for value in (one.value, *(one.interval or ()))]
    step = 50 * max(1, math.ceil(max(abs(value - middle) for value in values) / 100))
    return range(middle - 2 * step, middle + 2 * step + 1, step)
