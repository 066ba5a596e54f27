"""Joins wrapped lines, telling a word that was split at the line's end from a compound."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property

from quizgen.readers.builder import BOLD_OFF, BOLD_ON, unmarked

_SPLIT = re.compile(rf"([\w-]*\w)[-‐]{BOLD_OFF}?$")
_COMPOUND = re.compile(
    r"(?:self|well|half|ill|high|low|long|short|cross|so|twenty|thirty|forty|fifty)-\w\w\w.*"
    r"|.*-(?:based|term|known|called|like|shaped|free|rich|related|level|scale|specific|old|year)"
    r"|.*-.*-.*|.*\d.*|\w-.*"
)


class Joiner:
    """The whole text is the dictionary: how it spells a word elsewhere decides."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _words(self) -> frozenset[str]:
        unsplit = re.sub(r"(?<![\w-])\w+[-‐]\s+\w+", " ", unmarked(self._text).lower())
        return frozenset(re.findall(r"\w+(?:-\w+)*", unsplit))

    def join(self, lines: Iterable[str]) -> str:
        parts: list[str] = []
        for line in map(str.strip, lines):
            if parts:
                parts[-1] = self.ending(parts[-1], line)
            parts.append(line)
        return "".join(parts)

    def ending(self, line: str, after: str) -> str:
        """`line`, ending as it must for `after` to follow it directly."""
        if line.endswith("\xad"):
            return line[:-1]
        if not (split := _SPLIT.search(line[-60:])):
            return line if re.search(r"\w[—/]$", line[-2:]) else f"{line} "
        rest = re.match(rf"{BOLD_ON}?([\w-]*)", after)
        first, second = split[1], rest[1] if rest else ""
        if second in ("and", "or", ""):
            return f"{line} "
        if self._is_compound(first, second):
            return line
        return line[:-2] + BOLD_OFF if line.endswith(BOLD_OFF) else line[:-1]

    def _is_compound(self, first: str, second: str) -> bool:
        if second[0].isupper() and not first.isupper():
            return True
        first, second = first.lower(), second.lower()
        if first + second in self._words:
            return False
        compound = f"{first}-{second}"
        if compound in self._words or _COMPOUND.fullmatch(compound):
            return True
        return all(len(half) > 4 and half in self._words for half in (first, second))
