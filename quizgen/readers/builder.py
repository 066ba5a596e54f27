"""Collects what a reader finds, in reading order, and lays it out as a Document."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from quizgen.readers.limits import MAX_CHARACTERS, check_count
from quizgen.types import Block, Document, Kind, Locator, Role, Span

# Bold travels inside the text, between two of Unicode's non-characters, so that readers can join
# and cut strings without keeping offsets.
BOLD_ON, BOLD_OFF = "\ufdd0", "\ufdd1"
_MARK = re.compile(f"([{BOLD_ON}{BOLD_OFF}])")
_BETWEEN_BOLD = re.compile(f"{BOLD_OFF}( *){BOLD_ON}")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff"
    "\ud800-\udfff]"
)
_SPACE = re.compile(r"[^\S ]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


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

    @property
    def all_bold(self) -> bool:
        return sum(span.end - span.start for span in self.bold) >= len(self.text.rstrip(":. "))


class Builder:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self.title = ""
        self.warnings: list[str] = []
        #: Where the pieces added from now on come from: "page 3".
        self.locator = ""
        self._characters = 0

    def add(self, text: str, role: Role = "paragraph", level: int = 0) -> None:
        """Add one block. Only code keeps its line breaks."""
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
        text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        if role == "code":
            plain, bold = re.sub(r"\n\s*\n", "\n", unmarked(text)).strip("\n").rstrip(), ()
            self.append(Piece(plain, role, level, self.locator, bold))
        else:
            plain, spans = _take_bold(_SPACE.sub(" ", text))
            self.append(Piece(plain, role, level, self.locator, spans))

    def append(self, piece: Piece) -> None:
        if piece.text:
            self._characters += len(piece.text)
            check_count(self._characters, MAX_CHARACTERS, "characters of text")
            self.pieces.append(piece)

    def build(self, kind: Kind = "courseware", objectives: Sequence[str] = ()) -> Document:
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
            if piece.role != "heading" and not piece.all_bold or piece.role == "item":
                bold += (Span(start + span.start, start + span.end) for span in piece.bold)
            if piece.locator != (locators[-1].label if locators else ""):
                locators.append(Locator(start, piece.locator))
        return Document(
            text="".join(parts),
            kind=kind,
            title=squeeze(_INVISIBLE.sub("", self.title)),
            blocks=tuple(blocks),
            bold=tuple(bold),
            locators=tuple(locators),
            objectives=tuple(objectives),
            warnings=tuple(dict.fromkeys(self.warnings)),
        )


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
