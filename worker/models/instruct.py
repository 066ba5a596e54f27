"""Run an instruction model of the operator's choice with CTranslate2."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import ctranslate2

from worker.models.runtime import Batcher, device, options
from worker.models.template import Message, Template

#: CTranslate2 keeps the state of every prefix for good, at 50 to 300 MB each.
MOST_PREFIXES = 4


class ChatModel:
    """Decodes greedily: a small model writes best that way, and the same reply every time."""

    def __init__(self, folder: Path) -> None:
        self._template = Template(folder)
        self._folder = folder
        self._batcher = Batcher(4 if device() == "cpu" else 32)
        self._load()

    def _load(self) -> None:
        self._model = ctranslate2.Generator(str(self._folder), **options())
        self._prefixes: set[tuple[str, ...]] = set()

    def generate(
        self, shared: Sequence[Message], asks: Sequence[str], *, opening: str, most: int
    ) -> list[tuple[str, bool]]:
        """The reply to each ask after the `shared` turns, and whether it was cut off.

        The shared turns are read once, for this call and later ones. Replies start with `opening`.
        """
        template = self._template
        before, rows = template.split(shared, asks)
        prefix = tuple(template.names(before))
        if prefix not in self._prefixes and len(self._prefixes) == MOST_PREFIXES:
            del self._model
            self._load()
        self._prefixes.add(prefix)

        def run(rows: list[list[str]]) -> list[tuple[str, bool]]:
            results = self._model.generate_batch(
                rows,
                static_prompt=list(prefix),
                max_length=most,
                include_prompt_in_result=False,
                return_end_token=True,
            )
            replies = (result.sequences_ids[0] for result in results)
            return [(opening + template.decode(ids), ids[-1:] != [template.end]) for ids in replies]

        lead = template.encode(opening)
        return self._batcher.map(run, [template.names(row + lead) for row in rows], len)
