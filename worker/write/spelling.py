"""Carry words through the writer that its vocabulary cannot spell."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from itertools import takewhile

_PLAIN = str.maketrans("‘’“”–—‑", "''\"\"---")
_WORD = re.compile(r"""[^\s.,;:!?"'()]+""")
_SYMBOLS = {"<": "under", "~": "about", "^": "-pow-", "µ": "u", "{": "[", "}": "]", "\\": "/"}


class Spelling:
    """Swaps such words for plain stand-ins on the way in, and swaps them back on the way out."""

    def __init__(self, can_spell: Callable[[str], bool]) -> None:
        self._can_spell = can_spell
        self._originals: dict[str, str] = {}

    def hide(self, text: str) -> str:
        text = text.translate(_PLAIN)
        if self._can_spell(text):
            return text
        taken = set(_WORD.findall(text))

        def swap(match: re.Match[str]) -> str:
            word = match[0]
            if self._can_spell(word):
                return word
            plain = "".join(c if self._can_spell(c) else _transliterate(c) for c in word) or "x"
            while plain in taken or self._originals.setdefault(plain, word) != word:
                plain += "x"
            # The writer may drop a closing sign from a name, as in "AquaPure™".
            name = "".join(takewhile(self._can_spell, word))
            if len(name) > 3 and name not in taken and not word[len(name) :].isalnum():
                self._originals.setdefault(name, word)
            return plain

        return _WORD.sub(swap, text)

    def restore(self, text: str) -> str:
        return _WORD.sub(lambda match: self._originals.get(match[0], match[0]), text)


def _transliterate(character: str) -> str:
    if character in _SYMBOLS:
        return _SYMBOLS[character]
    decomposed = unicodedata.normalize("NFKD", character)
    plain = "".join(c for c in decomposed if c.isascii() and c.isalnum())
    # "GREEK SMALL LETTER ALPHA" reads as "alpha", which the writer understands.
    return plain or unicodedata.name(character, "x").split()[-1].lower()
