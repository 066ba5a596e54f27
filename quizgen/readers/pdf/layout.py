"""Reading order: cuts a page into columns and tables at its gutters."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, groupby, pairwise

from quizgen.readers.builder import unmarked
from quizgen.readers.lines import MARKER
from quizgen.readers.pdf.glyphs import Run

Band = list[Run]
# Past this many cuts the page is a map or a chart, and is read from the top down.
_MAX_DEPTH = 12


@dataclass
class Column:
    lines: list[Run]


@dataclass
class Table:
    #: The lines of each cell of each row.
    rows: list[list[list[str]]]


def bands(runs: list[Run]) -> list[Band]:
    """The runs in groups that overlap in height, from the top down."""
    found: list[Band] = []
    bottom = 0.0
    for run in sorted(runs, key=lambda run: run.top):
        if not found or run.top >= bottom:
            found.append([])
        found[-1].append(run)
        bottom = max(bottom, run.base)
    return found


def regions(runs: list[Run]) -> Iterator[Column | Table]:
    """A page's columns and tables, in reading order."""
    for storey in _storeys(bands(runs)):
        yield from _regions(storey, 0)


def _storeys(rows: list[Band]) -> Iterator[list[Run]]:
    """Parts of the page that stand one above another, though their gutters may line up.

    A gap across the page may be chance, so it counts only where all above it was drawn first.
    """
    earliest = list(accumulate((min(run.order for run in row) for row in reversed(rows)), min))[
        ::-1
    ]
    start = settled = 0
    latest = -1
    for at, (above, row) in enumerate(pairwise(rows), 1):
        latest = max(latest, *(run.order for run in above))
        if latest > earliest[at]:
            continue
        spaced = row[0].base - max(run.base for run in above) > 1.6 * above[0].size
        heading = len(row) == 1 and row[0].size > 1.12 * above[0].size
        if spaced and (heading or at - settled > 3):
            yield _flat(rows[start:at])
            start = at
        settled = at
    yield _flat(rows[start:])


def _regions(runs: list[Run], depth: int) -> Iterator[Column | Table]:
    rows = bands(runs)
    cut = _best_cut(rows) if depth < _MAX_DEPTH else None
    if cut is None:
        if runs:
            yield Column([_joined(line) for line in _baselines(runs)])
        return
    gutter, first, last = cut
    shared = [at for at in range(first, last) if any(run.left >= gutter for run in rows[at])]
    end = shared[-1] + 1
    while end < last and rows[end][0].base - rows[end - 1][0].base < 1.35 * rows[end][0].size:
        end += 1
    if table := _table(_flat(rows[shared[0] : end])):
        first, last = shared[0], end
    elif last < len(rows) and last - end == 1:
        last = end  # The heading of what follows the columns.
    yield from _regions(_flat(rows[:first]), depth + 1)
    if table:
        yield table
    else:
        inside = _flat(rows[first:last])
        yield from _regions([run for run in inside if run.left < gutter], depth + 1)
        yield from _regions([run for run in inside if run.left >= gutter], depth + 1)
    yield from _regions(_flat(rows[last:]), depth + 1)


def _flat(rows: list[Band]) -> list[Run]:
    return [run for row in rows for run in row]


def _baselines(runs: list[Run]) -> list[Band]:
    lines: list[Band] = []
    for run in sorted(runs, key=lambda run: run.base):
        if not lines or run.base - lines[-1][0].base > 0.45 * min(run.size, lines[-1][0].size):
            lines.append([])
        lines[-1].append(run)
    return [sorted(line, key=lambda run: run.left) for line in lines]


def _joined(line: Band) -> Run:
    whole = replace(line[0])
    for before, run in pairwise(line):
        # Some programs make bold by printing the same words twice.
        if run.text != before.text or run.left - before.left > 1:
            whole.extend(run, " " if run.left - whole.right > 0.1 * run.size else "")
    return whole


def _best_cut(rows: list[Band]) -> tuple[float, int, int] | None:
    """The gutter that parts the most text, with the first and one past the last band beside it."""
    best, most = None, 0
    edges = {round(run.left - 0.25 * run.size) for row in rows if len(row) > 1 for run in row}
    for gutter in sorted(edges):
        at = 0
        for crossed, group in groupby(rows, partial(_crosses, gutter=gutter)):
            stretch = list(group)
            first, at = at, at + len(stretch)
            if crossed or len(runs := _flat(stretch)) <= most:
                continue
            left = [run for run in runs if run.left < gutter]
            right = [run for run in runs if run.left >= gutter]
            if len(left) > 1 and len(right) > 1 and _side_by_side(left, right):
                best, most = (gutter, first, at), len(runs)
    return best


def _crosses(row: Band, gutter: float) -> bool:
    return any(run.left < gutter < run.right + 0.4 * run.size for run in row)


def _side_by_side(left: list[Run], right: list[Run]) -> bool:
    top = max(min(run.top for run in side) for side in (left, right))
    bottom = min(max(run.base for run in side) for side in (left, right))
    return bottom - top > left[0].size


def _table(runs: list[Run]) -> Table | None:
    """The runs as a table, when a column of short cells lines up with the others."""
    starts: list[float] = []
    reach = float("-inf")
    for run in sorted(runs, key=lambda run: run.left):
        if run.left > reach:
            starts.append(run.left)
        reach = max(reach, run.right)
    lines = _baselines(runs)
    if len(starts) < 2 or len(lines) < 2:
        return None
    grid = [[list[Run]() for _ in starts] for _ in lines]
    for cells, line in zip(grid, lines, strict=True):
        for run in line:
            cells[bisect_right(starts, run.left) - 1].append(run)
    if not any(_is_cell_column(grid, column) for column in range(len(starts))):
        return None
    rows: list[list[list[str]]] = []
    steps = [0.0, *((b[0].base - a[0].base) / b[0].size for a, b in pairwise(lines))]
    padded = sum(step > 1.5 for step in steps) > 1
    for step, cells in zip(steps, grid, strict=True):
        texts = [_joined(cell).text if cell else "" for cell in cells]
        carried = [unmarked(text)[0].islower() for text in texts if text]
        whole = all(texts) or (texts[0] and len(carried) > 1 and not carried[0])
        if not rows or step > 1.5 or (whole and step > 0.85 and not (padded and any(carried))):
            rows.append([[] for _ in starts])
        for cell, text in zip(rows[-1], texts, strict=True):
            cell += [text] if text else []
    return Table(rows) if len(rows) > 1 else None


def _is_cell_column(grid: list[list[Band]], column: int) -> bool:
    filled = [cells for cells in grid if cells[column]]
    texts = [unmarked(" ".join(run.text for run in cells[column])) for cells in filled]
    short = sum(len(text.split()) for text in texts) < 3.2 * len(texts)
    aligned = sum(sum(map(bool, cells)) > 1 for cells in filled) > 0.6 * len(filled)
    listed = sum(bool(MARKER.match(text)) for text in texts) > 0.25 * len(texts)
    # A narrow column of prose has short lines too, but only some of them end sentences.
    prose = sum(text[0].islower() for text in texts) > 0.4 * len(texts) and any(
        text.endswith(".") for text in texts
    )
    return len(filled) > 1 and short and aligned and not listed and not prose
