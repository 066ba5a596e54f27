"""A document as the editor shows it: its markup, and the parts that a teacher can pick.

The markup is built here because a template takes too long over a whole book.
"""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from html import escape
from itertools import pairwise

from django.utils.safestring import SafeString, mark_safe

from quizgen.types import ASKABLE, Block, Document, Span

STRIP_PARTS = 16
MAX_CHAPTERS = 300
MAX_TIMES = 300


@dataclass(frozen=True)
class Part:
    start: int
    end: int
    label: str


def _escaped(text: str) -> str:
    # A browser would turn a bare carriage return into a line feed, or drop it, and shift offsets.
    return escape(text, quote=False).replace("\r", "&#13;")


def _words(document: Document, block: Block) -> str:
    first, last = (bisect_left(document.bold, Span(at, at)) for at in (block.start, block.end))
    pieces: list[str] = []
    at = block.start
    for span in document.bold[first:last]:
        start, end = max(at, span.start), min(span.end, block.end)
        pieces += _escaped(document.text[at:start]), f"<b>{_escaped(document.text[start:end])}</b>"
        at = max(at, end)
    return "".join(pieces) + _escaped(document.text[at : block.end])


def markup(document: Document) -> SafeString:
    """One element a block. Each holds exactly its characters, so a script can count offsets."""
    elements, located = [], ""
    for block in document.blocks:
        tag = f"h{min(max(block.level, 1) + 1, 6)}" if block.role == "heading" else "p"
        classes = f"is-{block.role}" + (" askable" if block.role in ASKABLE else "")
        attributes = f'class="{classes}" data-start="{block.start}" data-end="{block.end}"'
        if block.role == "item" and block.level > 1:
            attributes += " data-nested"
        if (locator := document.locate(block.start)) != located:
            attributes += f' data-locator="{escape(locator)}"'
            located = locator
        elements.append(f"<{tag} {attributes}>{_words(document, block)}</{tag}>")
    return mark_safe("\n".join(elements))


def _parts(document: Document, starts: list[tuple[int, str]]) -> list[Part]:
    bounds = pairwise([*starts, (len(document.text), "")])
    return [Part(start, end, label) for (start, label), (end, _) in bounds if start < end]


def strip(document: Document) -> list[Part]:
    """The prose in a few parts of about one length, for showing where the questions are."""
    blocks = [block for block in document.blocks if block.role in ASKABLE]
    total = sum(block.end - block.start for block in blocks)
    starts: dict[int, tuple[int, str]] = {}
    passed = 0
    for block in blocks:
        number = passed * STRIP_PARTS // total
        if number not in starts:
            starts[number] = block.start, document.locate(block.start)
        passed += block.end - block.start
    return _parts(document, list(starts.values()))


def chapters(document: Document) -> list[Part]:
    """The text cut at the highest level of heading that divides it."""
    headings = [block for block in document.blocks if block.role == "heading"]
    counts = Counter(block.level for block in headings)
    level = min((level for level, count in counts.items() if count > 1), default=None)
    if level is None or counts[level] > MAX_CHAPTERS:
        return []
    cuts = [block for block in headings if block.level <= level]
    starts = [(block.start, document.text[block.start : block.end]) for block in cuts]
    prose = [block.start for block in document.blocks if block.role in ASKABLE]
    parts = _parts(document, [(0, "The opening"), *starts])
    return [part for part in parts if bisect_left(prose, part.start) < bisect_left(prose, part.end)]


def places(document: Document) -> list[Part]:
    """Its pages, slides or times. A lecture has a time for every sentence, so those are thinned."""
    locators = [locator for locator in document.locators if locator.label]
    step = 1 + len(locators) // MAX_TIMES if document.kind == "lecture" else 1
    parts = _parts(document, [(one.start, one.label) for one in locators[::step]])
    return parts if len(parts) > 1 else []


def options(parts: list[Part], edge: str) -> SafeString:
    """An `<option>` for each part, whose value is its `edge`: "start" or "end"."""
    return mark_safe(
        "".join(f'<option value="{getattr(p, edge)}">{escape(p.label)}</option>' for p in parts)
    )
