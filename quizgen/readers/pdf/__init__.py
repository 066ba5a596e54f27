"""PDF files: glyphs, less the page's furniture, into columns, then paragraphs, then blocks."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise

from quizgen.readers.builder import Builder, unmarked
from quizgen.readers.hyphens import Joiner
from quizgen.readers.lines import MARKER, without_marker
from quizgen.readers.pdf.furniture import drop_furniture
from quizgen.readers.pdf.glyphs import Page, read_pages
from quizgen.readers.pdf.layout import regions
from quizgen.readers.pdf.paragraphs import Paragraph, paragraphs
from quizgen.readers.tables import add_table
from quizgen.types import Locator, Role


def add_pdf(out: Builder, data: bytes) -> None:
    pages = read_pages(data)
    sizes: Counter[float] = Counter()
    fixed = 0
    for run in (run for page in pages for run in page.runs):
        sizes[run.size] += len(run.text)
        fixed += run.fixed * len(run.text)
    body = max(sizes, key=sizes.__getitem__, default=10)
    drop_furniture(pages, body)
    _warn(out, pages, data)
    blocks = paragraphs([(page.number, region) for page in pages for region in regions(page.runs)])
    joiner = Joiner("\n".join(run.text for page in pages for run in page.runs))
    levels = _heading_levels([block for block in blocks if isinstance(block, Paragraph)], body)
    indents: list[float] = []
    for block in blocks:
        if not isinstance(block, Paragraph):
            out.locator = f"page {block[0]}"
            add_table(out, [[joiner.join(cell) for cell in row] for row in block[1].rows])
            continue
        out.locator = f"page {block.lines[0][0]}"
        first = block.first
        if _is_heading(block, body):
            _add(out, block, joiner, "heading", levels[round(first.size)])
        elif fixed < sizes.total() / 2 and all(line.fixed for _, line in block.lines):
            out.add("\n".join(line.text for _, line in block.lines), "code")
        elif MARKER.match(first.text) and not (first.bold and first.text[1].isdigit()):
            indents = [*(left for left in indents if 3 < first.left - left < 80), first.left]
            first.text = without_marker(first.text)
            _add(out, block, joiner, "item", len(indents))
            continue
        else:
            footnote = first.size < 0.9 * body and re.match(r"\d{1,2} ?[A-Zh]|[*†]", first.text)
            _add(out, block, joiner, "reference" if footnote else "paragraph", 0)
        indents = []


def _warn(out: Builder, pages: list[Page], data: bytes) -> None:
    pictures = [
        page.number
        for page in pages
        if (page.drawn and not page.runs)
        or (page.pictured > 0.4 and sum(len(run.text) for run in page.runs) < 80)
    ]
    out.warn("page", pictures, "A scan or picture fills {}, and text in pictures is not read.")
    unreadable = [page.number for page in pages if page.unreadable]
    out.warn("page", unreadable, "The text of {} is damaged or in a font that cannot be read.")
    if b"%%EOF" not in data.rstrip(b"\0")[-2048:]:
        out.warnings.append("The PDF is cut off, so some of its text may be missing.")


def _is_heading(paragraph: Paragraph, body: float) -> bool:
    text = unmarked(" ".join(line.text for _, line in paragraph.lines))
    if paragraph.first.size < 1.12 * body or len(text) > 160 or not re.search(r"[^\W\d]{2}", text):
        return False
    marker = MARKER.match(text)
    return not (marker and marker["bullet"]) and not (text.endswith(".") and text.count(" ") > 5)


def _heading_levels(found: list[Paragraph], body: float) -> dict[int, int]:
    """The level of each size of heading. A cover's one-off sizes share theirs."""
    counts = Counter(round(one.first.size) for one in found if _is_heading(one, body))
    levels, level = {}, 1
    for size in sorted(counts, reverse=True):
        levels[size] = min(level, 5)
        level += counts[size] > 1 or len(counts) < 4
    return levels


def _add(out: Builder, paragraph: Paragraph, joiner: Joiner, role: Role, level: int) -> None:
    parts: list[str] = []
    turns: list[Locator] = []
    length = 0
    for (page, line), (next_page, after) in pairwise(paragraph.lines):
        parts.append(joiner.ending(line.text, after.text))
        length += len(unmarked(parts[-1]))
        if next_page != page:
            turns.append(Locator(length, f"page {next_page}"))
    out.add("".join([*parts, paragraph.last.text]), role, level, turns)
