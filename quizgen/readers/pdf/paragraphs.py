"""Joins a PDF's lines into paragraphs, across columns and pages."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from quizgen.readers.builder import unmarked
from quizgen.readers.headings import trails_off
from quizgen.readers.lines import MARKER, SENTENCE_END
from quizgen.readers.pdf.glyphs import Run
from quizgen.readers.pdf.layout import Column, Table


@dataclass
class Paragraph:
    #: Each line with the number of its page.
    lines: list[tuple[int, Run]]
    #: Whether its last line reaches the column's right edge.
    full: bool = False

    @property
    def first(self) -> Run:
        return self.lines[0][1]

    @property
    def last(self) -> Run:
        return self.lines[-1][1]


def paragraphs(regions: list[tuple[int, Column | Table]]) -> list[Paragraph | tuple[int, Table]]:
    """`regions` are the document's, in order, each with the number of its page."""
    leading = _leading([region for _, region in regions if isinstance(region, Column)])
    found: list[Paragraph | tuple[int, Table]] = []
    for page, region in regions:
        if isinstance(region, Table):
            found.append((page, region))
            continue
        for number, paragraph in enumerate(_split(region, page, leading)):
            # A caption or footnotes may stand between the two halves of a paragraph.
            if number < 3 and (start := _unfinished(found, paragraph, page, opens=not number)):
                start.lines += paragraph.lines
                start.full = paragraph.full
            else:
                found.append(paragraph)
    return found


def _leading(columns: list[Column]) -> float:
    """The usual distance between a paragraph's lines, in font sizes."""
    steps = Counter(
        round((below.base - above.base) / below.size, 1)
        for column in columns
        for above, below in pairwise(column.lines)
        if unmarked(below.text)[0].islower()
    )
    return min(max(steps, key=steps.__getitem__, default=1.3), 2.6)


def _alike(one: Run, other: Run) -> bool:
    return abs(one.size - other.size) < 0.07 * one.size


def _split(column: Column, page: int, leading: float) -> Iterator[Paragraph]:
    lines = column.lines
    current = Paragraph([(page, lines[0])])
    for index, line in enumerate(lines[1:], 1):
        edge = max(near.right for near in lines[max(index - 6, 0) : index + 5])
        current.full = _is_full(current.last, line, edge)
        if _continues(current, line, leading):
            current.lines.append((page, line))
        else:
            yield current
            current = Paragraph([(page, line)])
    current.full = len(current.lines) > 1 and _is_full(lines[-1], lines[-1], lines[-2].right)
    yield current


def _is_full(line: Run, after: Run, edge: float) -> bool:
    """Whether the first word of `after` would not have fitted on `line`."""
    word = (len(unmarked(after.text).split()[0]) + 2) * 0.55 * line.size
    return line.right + word > edge - 0.08 * (edge - line.left) and len(line.text) > 20


def _continues(paragraph: Paragraph, line: Run, leading: float) -> bool:
    above = paragraph.last
    before, text = unmarked(above.text), unmarked(line.text)
    step = (line.base - above.base) / line.size
    ended = bool(SENTENCE_END.search(before))
    if not _alike(above, line):
        # A line that is mostly code or symbols is set a little smaller.
        near = abs(above.size - line.size) < 0.12 * line.size and step < leading + 0.3
        return near and paragraph.full and not ended and not text[0].isupper()
    if above.fixed and line.fixed and not paragraph.full:
        return step < 1.2 * leading
    if marker := MARKER.match(text):
        listed = MARKER.match(paragraph.first.text) or (marker["bullet"] and text[0] not in "-–")
        return paragraph.full and not (listed or ended) and step < 1.1 * leading
    carried = not ended and (text[0].islower() or trails_off(before))
    if step > max(leading, 1.2) + 0.2:
        return carried and step < 2.6 and paragraph.full
    shift = (line.left - above.left) / line.size
    if carried:
        nested = shift > 1.5 and not MARKER.match(before) and not above.bold
        return paragraph.full or not (nested or (paragraph.first.bold and not line.bold))
    if above.bold != line.bold and (ended or paragraph.first.bold):
        return False
    if above.bold and line.bold and not ended:
        return not text[0].isdigit()
    # An indent starts a paragraph, but carries on a list item.
    if ended and (shift > 0.7) != bool(MARKER.match(before)):
        return False
    return paragraph.full


def _unfinished(
    found: list[Paragraph | tuple[int, Table]], rest: Paragraph, page: int, opens: bool
) -> Paragraph | None:
    """The paragraph that broke off at the end of a column, if `rest` carries it on."""
    text = unmarked(rest.first.text)
    for earlier in reversed(found[-6:]):
        if not isinstance(earlier, Paragraph) or not _alike(earlier.last, rest.first):
            continue
        before = unmarked(earlier.last.text)
        moved = earlier.lines[-1][0] == page - 1 or (earlier.lines[-1][0] == page and opens)
        if not moved or SENTENCE_END.search(before) or MARKER.match(text):
            return None
        if earlier.last.bold != rest.first.bold or earlier.last.fixed != rest.first.fixed:
            return None
        # Within a page a capital may as well begin another article.
        named = opens and (trails_off(before) or earlier.full) and earlier.lines[-1][0] != page
        return earlier if text[0].islower() or named or trails_off(before) else None
    return None
