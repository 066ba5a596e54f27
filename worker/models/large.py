"""The large writer: an instruction model that replies with its adapter, or as published."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path

from worker.models.decoder import Decoder, Reply
from worker.models.runtime import Array, Batcher, Output, device
from worker.models.template import Message, Template

MOST_TOKENS = 72
#: A longer ask, such as a page without full stops, loses its middle.
MOST_ASKED = 600


class LargeWriter:
    def __init__(self, folder: Path) -> None:
        self._template = Template(folder)
        self._decoder = Decoder(folder)
        self._batcher = Batcher(4 if device() == "cpu" else 16)
        # A prefix's state takes 160 kB a token.
        self._read = lru_cache(maxsize=2)(self._decoder.read)

    def write(
        self,
        shared: Sequence[Message],
        asks: Sequence[str],
        *,
        beams: int = 1,
        opening: tuple[str, str] | None = None,
    ) -> list[list[Output]]:
        """The adapter's `beams` likeliest replies to each ask. Cut-off ones are left out.

        `opening` is the token that each must start with, which is dropped, and its alternative.
        """
        template = self._template
        ids = [template.encode(word)[0] for word in opening or ()]
        found = self._decode(shared, asks, ids[:1], MOST_TOKENS, beams, adapted=1 + len(ids[:1]))
        return [
            [
                Output(
                    template.decode(reply.tokens).strip(),
                    reply.score / len(reply.tokens),
                    float(logits[ids[0]] - logits[ids[1]]) if ids else None,
                )
                for reply in sorted(replies, key=lambda reply: -reply.score / len(reply.tokens))
                if reply.tokens[-1] == template.end
            ]
            for replies, logits in found
        ]

    def generate(
        self, shared: Sequence[Message], asks: Sequence[str], *, opening: str, most: int
    ) -> list[tuple[str, bool]]:
        """The published model's reply to each ask from `opening` on, and whether it was cut off."""
        template = self._template
        return [
            (opening + template.decode(reply.tokens), reply.tokens[-1] != template.end)
            for (reply,), _ in self._decode(shared, asks, template.encode(opening), most)
        ]

    def _decode(
        self,
        shared: Sequence[Message],
        asks: Sequence[str],
        lead: list[int],
        most: int,
        beams: int = 1,
        adapted: int = 0,
    ) -> list[tuple[list[Reply], Array]]:
        prefix, rows = self._template.split(shared, asks)
        _, state = self._read(tuple(prefix))
        half = MOST_ASKED // 2
        rows = [row[:half] + row[half:][-half:] + lead for row in rows]
        decode = partial(self._decoder.decode, state, end=self._template.end, most=most)
        return self._batcher.map(partial(decode, beams=beams, adapted=adapted), rows, len)
