"""Headings that a file shows only by their look: a short line, capitals, a number, bold."""

from __future__ import annotations

import re

from quizgen.readers.builder import Piece

_SMALL_WORDS = frozenset(
    """a an and are as at be but by for from in into is its nor of on or our than that the their to
    vs was were with""".split()  # noqa: SIM905
)
_NUMERAL = r"(?:\d+|[IVXLC]+|one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|twe\w+)"
_CHAPTER = re.compile(rf"(?:chapter|part|unit|module|lesson|week|book|act) {_NUMERAL}\b", re.I)
_SECTION = re.compile(r"\d{1,2}((?:\.\d{1,2})*)\.?\s+[A-Z]")


def is_title_case(text: str) -> bool:
    words = [word for word in text.split() if word[0].isalpha() and word not in _SMALL_WORDS]
    return bool(words) and all(word[0].isupper() for word in words)


def trails_off(text: str) -> bool:
    """Whether the line plainly stops in the middle of a sentence."""
    return text.endswith((",", "-", "—", "'s", "’s")) or text.split()[-1] in _SMALL_WORDS


def is_heading(text: str) -> bool:
    """Whether `text` has the shape of a heading, wherever it stands."""
    if not text or len(text) > 100 or len(text.split()) > 12 or trails_off(text):
        return False
    if not (text[0].isupper() or text[0].isdigit()) or not re.search(r"[^\W\d]{2}", text):
        return False
    if re.search(r"[=\t]|://|[a-z]{3}[.!?] ", text) and not _CHAPTER.match(text):
        return False
    if text[-1] in ".!?":
        named = text.isupper() or (is_title_case(text) and text[-1] == "?" and text.count(" ") > 1)
        return named or bool(_CHAPTER.match(text) and is_title_case(text))
    return text[-1] not in ";\"”'’" and (text[-1] != ":" or is_title_case(text))


def find_headings(pieces: list[Piece]) -> None:
    """Turn the paragraphs that serve as headings into headings, with levels."""
    marked = sum(piece.role == "heading" for piece in pieces) > 1
    found = [i for i in range(len(pieces) - 1) if _serves_as_heading(pieces, i, marked)]
    ranks = {index: _rank(pieces[index].text, index == 0) for index in found}
    order = sorted(set(ranks.values()))
    outer = 0
    for index, piece in enumerate(pieces):
        if index in ranks:
            piece.role, piece.level = "heading", min(outer + order.index(ranks[index]) + 1, 6)
        elif piece.role == "heading":
            outer = piece.level


def _serves_as_heading(pieces: list[Piece], index: int, marked: bool) -> bool:
    piece, after = pieces[index], pieces[index + 1]
    before = pieces[index - 1] if index else None
    text = piece.text
    if piece.role == "item":
        # "2. Methods", alone between paragraphs.
        alone = after.role == "paragraph" and (before is None or before.role != "item")
        return alone and not marked and len(text.split()) < 7 and is_heading(text) and _prose(after)
    if piece.role != "paragraph":
        return False
    if piece.all_bold and (is_heading(text.rstrip("?:")) or _CHAPTER.match(text)):
        return len(text) <= 100
    if marked or not is_heading(text):
        return False
    if _CHAPTER.match(text) or _SECTION.match(text) or (index == 0 and is_heading(after.text)):
        return True
    if before and before.role == "paragraph" and before.text.endswith((":", ",")):
        return False
    if re.search(r": \S", text) and not is_title_case(text):
        return False
    if after.role in ("item", "table"):
        return len(text.split()) < 8 and not text.endswith(":")
    if text.isupper() or is_title_case(text):
        return any(map(_prose, pieces[index + 1 : index + 3])) and text[-1] != "!"
    leads = _prose(after) and after.text[0] not in '"“' and len(after.text) > 2 * len(text)
    return leads and len(text.split()) < 9 and not (before and _fragment(before))


def _prose(piece: Piece) -> bool:
    return len(piece.text) > 100 or bool(re.search(r"[.!?:]\W*$", piece.text))


def _fragment(piece: Piece) -> bool:
    return piece.role == "paragraph" and not _prose(piece) and not is_title_case(piece.text)


def _rank(text: str, first: bool) -> int:
    """Lower for a heading that stands above others."""
    if chapter := _CHAPTER.match(text):
        return 1 if chapter[0].lower().startswith(("part", "unit", "book")) else 2
    if section := _SECTION.match(text):
        return 3 + section[1].count(".")
    if first:
        return 0
    return 3 if text.isupper() else 9
