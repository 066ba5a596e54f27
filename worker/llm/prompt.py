"""What is said to a language model, whichever one it is."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
#: Finds what was asked for in a reply. An empty list means that the reply was of no use.
Parser = Callable[[str], list[T]]

_THINKING = re.compile(r"<think>.*?(?:</think>|\Z)", re.DOTALL)
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_MOST_CHARACTERS = 6000


@dataclass(frozen=True)
class Prompt:
    instruction: str
    ask: str
    #: Earlier asks with their replies, for the model to follow.
    examples: tuple[tuple[str, str], ...] = ()
    #: The first words of a good reply. A local model is made to start with them.
    opening: str = ""
    most_tokens: int = 128
    temperature: float = 0
    seed: int = 0

    @property
    def shared(self) -> list[dict[str, str]]:
        """The turns before the ask. They come first, so that a model can reuse its work."""
        turns = [{"role": "system", "content": self.instruction}]
        for ask, reply in self.examples:
            turns += [{"role": "user", "content": ask}, {"role": "assistant", "content": reply}]
        return turns


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def usable(reply: str, cut_off: bool) -> str:
    """A reply without a model's reasoning, control characters, or a line that it did not finish."""
    text = printable(_THINKING.sub("", reply))
    if cut_off or len(text) > _MOST_CHARACTERS:
        text = text[:_MOST_CHARACTERS].rpartition("\n")[0]
    return text.strip()
