"""Running heads, footers and page numbers."""

from __future__ import annotations

import re
from collections import Counter, defaultdict

from quizgen.readers.builder import unmarked
from quizgen.readers.pdf.glyphs import Page, Run
from quizgen.readers.pdf.layout import bands

_NUMBER = re.compile(r"\W*(?:(?:page|p\.) ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d+)?\W*", re.I)


def drop_furniture(pages: list[Page], body_size: float) -> None:
    edges = [(page, band) for page in pages for band in _edge_bands(page)]
    seen: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    for page, band in edges:
        for run in band:
            seen[_key(run, body_size)].add(page.number)

    def repeats(page: Page, run: Run) -> bool:
        numbers = seen[_key(run, body_size)]
        if run.size > 1.15 * body_size:
            return len(numbers) > max(2, 0.8 * len(pages))
        return any(page.number + step in numbers for step in (-2, -1, 1, 2))

    def is_furniture(page: Page, run: Run) -> bool:
        text = unmarked(run.text)
        outside = min(run.top, page.height - run.base) < 0.065 * page.height
        label = run.size <= body_size and not run.bold and not text.endswith((".", "?", "!", ":"))
        return bool(_NUMBER.fullmatch(text)) or repeats(page, run) or (outside and label)

    found = [any(is_furniture(page, run) for run in band) for page, band in edges]
    # A head that changes with every section still sits where the others do.
    slots = Counter(round(band[0].base) for (_, band), hit in zip(edges, found, strict=True) if hit)
    for (page, band), hit in zip(edges, found, strict=True):
        if hit or slots[round(band[0].base)] > max(2, len(pages) / 2):
            gone = {
                id(run) for run in band if run.size <= 1.15 * body_size or is_furniture(page, run)
            }
            page.runs = [run for run in page.runs if id(run) not in gone]


def _key(run: Run, body_size: float) -> tuple[str, int]:
    """Equal for the same head on two pages. Large type that counts up is a chapter's title."""
    text = unmarked(run.text).lower()
    counts = run.size <= 1.15 * body_size and not re.fullmatch(r"(?:chapter|lesson|unit) \d+", text)
    return re.sub(r"\d+", "#", text) if counts else text, round(run.base / 10)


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
            elif alone and (page.drawn or len(ordered) > 1 > len(unmarked(run.text)) / 60):
                found[id(band)] = band
    return list(found.values())
