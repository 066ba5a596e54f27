"""Collects what a reader finds, in reading order, and lays it out as a Document."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from quizgen.readers.limits import MAX_CHARACTERS, check_count
from quizgen.types import ASKABLE, Block, Document, Locator, Role, Span

# Bold travels inside the text, between two of Unicode's non-characters, so that readers can join
# and cut strings without keeping offsets.
BOLD_ON, BOLD_OFF = "\ufdd0", "\ufdd1"
_MARK = re.compile(f"([{BOLD_ON}{BOLD_OFF}])")
_BETWEEN_BOLD = re.compile(f"{BOLD_OFF}( *){BOLD_ON}")
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|"  # A terminal's colour codes.
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff"
    "\ud800-\udfff]"
)
_SPACE = re.compile(r"[^\S ]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def clean(text: str) -> str:
    """`text` without what does not show, and with one spelling for each letter."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)


def embolden(text: str) -> str:
    """`text`, marked as bold line by line."""
    lines = unmarked(text).split("\n")
    return "\n".join(f"{BOLD_ON}{line}{BOLD_OFF}" if line.strip() else line for line in lines)


def unmarked(text: str) -> str:
    return text.replace(BOLD_ON, "").replace(BOLD_OFF, "")


def squeeze(text: str) -> str:
    return " ".join(text.split())


@dataclass(slots=True)
class Piece:
    """A block that has no place in the text yet. `bold` counts from the piece's start."""

    text: str
    role: Role = "paragraph"
    level: int = 0
    locator: str = ""
    bold: tuple[Span, ...] = ()
    #: Where the piece runs on to another page or time.
    turns: tuple[Locator, ...] = ()

    @property
    def all_bold(self) -> bool:
        return sum(span.end - span.start for span in self.bold) >= len(self.text.rstrip(":. "))


class Builder:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self.title = ""
        self.warnings: list[str] = []
        self.objectives: list[str] = []
        #: Where the pieces added from now on come from: "page 3".
        self.locator = ""
        self._characters = 0

    def add(
        self, text: str, role: Role = "paragraph", level: int = 0, turns: Sequence[Locator] = ()
    ) -> None:
        """Add one block. Only code keeps its line breaks."""
        if role == "code":
            lines = re.sub(r"\n\s*\n", "\n", unmarked(clean(text)))
            self._append(Piece(lines.strip("\n").rstrip(), role, level, self.locator))
        else:
            plain, bold = _take_bold(_SPACE.sub(" ", clean(text)))
            self._append(Piece(plain, role, level, self.locator, bold, tuple(turns)))

    def add_part(self, part: Document, label: str, depth: int, role: Role | None = None) -> None:
        """Add a whole document beneath a heading of level `depth`. `role` replaces askable ones."""

        def labelled(place: str) -> str:
            return ", ".join(filter(None, (label, place)))

        starts = [locator.start for locator in part.locators]
        for block in part.blocks:
            turns = part.locators[
                bisect_right(starts, block.start) : bisect_left(starts, block.end)
            ]
            first, last = (bisect_left(part.bold, Span(at, at)) for at in (block.start, block.end))
            piece = Piece(
                text=part.text[block.start : block.end],
                role=role if role and block.role in ASKABLE else block.role,
                level=min(block.level + depth, 6) if block.role == "heading" else block.level,
                locator=labelled(part.locate(block.start)),
                bold=tuple(_shifted(span, -block.start) for span in part.bold[first:last]),
                turns=tuple(Locator(t.start - block.start, labelled(t.label)) for t in turns),
            )
            self._append(piece)
        self.objectives += part.objectives
        self.warnings += (f"{label}: {warning}" for warning in part.warnings)

    def warn(self, noun: str, numbers: Sequence[int], problem: str) -> None:
        """Warn of `problem`, in which {} stands for the parts, such as pages 2, 5–9."""
        runs = [
            [n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])
        ]
        names = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
        if numbers:
            self.warnings.append(problem.format(f"{noun}{'s' if numbers[1:] else ''} {names}"))

    def _append(self, piece: Piece) -> None:
        if piece.text:
            self._characters += len(piece.text)
            check_count(self._characters, MAX_CHARACTERS, "characters of text")
            self.pieces.append(piece)

    def build(self, title: str = "") -> Document:
        """`title` serves when the file has none of its own."""
        parts: list[str] = []
        blocks: list[Block] = []
        bold: list[Span] = []
        locators: list[Locator] = []
        end = 0
        for before, piece in zip([None, *self.pieces], self.pieces, strict=False):
            gap = _gap(before, piece)
            start = end + len(gap)
            end = start + len(piece.text)
            parts += gap, piece.text
            blocks.append(Block(start, end, piece.role, piece.level))
            if piece.role == "item" or not (piece.role == "heading" or piece.all_bold):
                bold += (_shifted(span, start) for span in piece.bold)
            if piece.locator != (locators[-1].label if locators else ""):
                locators.append(Locator(start, piece.locator))
            locators += (Locator(start + turn.start, turn.label) for turn in piece.turns)
        return Document(
            text="".join(parts),
            title=squeeze(unmarked(clean(self.title))) or title,
            blocks=tuple(blocks),
            bold=tuple(bold),
            locators=tuple(locators),
            objectives=tuple(dict.fromkeys(self.objectives)),
            warnings=tuple(dict.fromkeys(self.warnings)),
        )


def _shifted(span: Span, by: int) -> Span:
    return Span(span.start + by, span.end + by)


def _gap(before: Piece | None, piece: Piece) -> str:
    if before is None:
        return ""
    return "\n" if before.role == piece.role == "item" else "\n\n"


def _take_bold(marked: str) -> tuple[str, tuple[Span, ...]]:
    """The stripped text without its marks, and the spans that they enclosed."""
    plain = unmarked(marked)
    if len(plain) == len(marked):
        return plain.strip(), ()
    spans = []
    at, bold = len(plain.lstrip()) - len(plain), False
    for part in _MARK.split(_BETWEEN_BOLD.sub(r"\1", marked)):
        if part in (BOLD_ON, BOLD_OFF):
            bold = part == BOLD_ON
            continue
        if bold and (words := part.strip().rstrip(":,; ")):
            start = at + len(part) - len(part.lstrip())
            spans.append(Span(start, start + len(words)))
        at += len(part)
    return plain.strip(), tuple(spans)
