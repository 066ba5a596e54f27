"""Running heads, footers and page numbers."""

from __future__ import annotations

import re
from collections import Counter, defaultdict

from quizgen.readers.builder import unmarked
from quizgen.readers.pdf.glyphs import Page, Run
from quizgen.readers.pdf.layout import bands

_NUMBER = re.compile(r"\W*(?:(?:page|p\.) ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d+)?\W*", re.I)


def drop_furniture(pages: list[Page], body_size: float) -> None:
    # More than left, middle and right make a table's row.
    edges = [(page, band) for page in pages for band in _edge_bands(page) if len(band) <= 3]
    seen: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    for page, band in edges:
        for run in band:
            seen[_key(page, run, body_size)].add(page.number)

    def is_furniture(page: Page, band: list[Run], run: Run) -> bool:
        text = unmarked(run.text)
        numbers = seen[_key(page, run, body_size)]
        if len(band) == 1 and _NUMBER.fullmatch(text):
            return True
        if run.size > 1.15 * body_size:
            return len(numbers) > max(2, 0.8 * len(pages))
        outside = min(run.top, page.height - run.base) < 0.065 * page.height
        label = run.size <= body_size and not run.bold and not text.endswith((".", "?", "!", ":"))
        return (outside and label) or any(page.number + step in numbers for step in (-2, -1, 1, 2))

    found = [[is_furniture(page, band, run) for run in band] for page, band in edges]
    # A head that changes with every section still sits where the others do.
    slots = Counter(
        round(band[0].base) for (_, band), hits in zip(edges, found, strict=True) if any(hits)
    )
    for (page, band), hits in zip(edges, found, strict=True):
        if any(hits) or slots[round(band[0].base)] > max(2, len(pages) / 2):
            runs = zip(band, hits, strict=True)
            gone = {id(run) for run, hit in runs if hit or run.size <= 1.15 * body_size}
            page.runs = [run for run in page.runs if id(run) not in gone]


def _key(page: Page, run: Run, body_size: float) -> tuple[str, int]:
    """Equal for the same head on two pages, but for the page's number."""
    text = unmarked(run.text).lower()
    # What is large, or says that it is a chapter, and counts up is a title.
    if run.size <= 1.15 * body_size and not re.fullmatch(r"(?:chapter|lesson|unit) \d+", text):
        if re.fullmatch(r"[0-9]{1,4}", text):
            text = f"page {int(text) - page.number:+}"
        elif re.search(r"[a-z]", text):
            text = re.sub(r"\d+", "#", text)
    return text, round(run.base / 10)


def _edge_bands(page: Page) -> list[list[Run]]:
    """The lines near the top or bottom edge that stand apart from the text."""
    lines = bands(page.runs)
    found: dict[int, list[Run]] = {}
    for ordered in (lines, lines[::-1]):
        for count, band in enumerate(ordered[:3], 1):
            run = band[0]
            numbered = len(band) == 1 and bool(_NUMBER.fullmatch(unmarked(run.text)))
            margin = 0.2 if numbered and ordered is not lines else 0.11
            if min(run.top, page.height - run.base) > margin * page.height:
                break
            alone = count == len(ordered)
            if numbered or (not alone and abs(ordered[count][0].base - run.base) > 1.8 * run.size):
                found |= {id(line): line for line in ordered[:count]}
            elif alone and (page.drawn or (count > 1 and len(run.text) < 60)):
                found[id(band)] = band
    return list(found.values())
