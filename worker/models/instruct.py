"""Run a small instruction model with CTranslate2."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path

import ctranslate2
from jinja2.sandbox import SandboxedEnvironment

from quizgen.types import UserError
from worker.models.runtime import Batcher, device, load_tokenizer, options

Message = dict[str, str]
#: CTranslate2 keeps the state of every prefix for good, at 50 to 300 MB each.
MOST_PREFIXES = 4


class ChatModel:
    """Decodes greedily: a small model writes best that way, and the same reply every time."""

    def __init__(self, folder: Path) -> None:
        if not (template := folder / "chat_template.jinja").exists():
            raise UserError(f"{folder.name.replace('--', '/')} is not an instruction model.")
        jinja = SandboxedEnvironment(trim_blocks=True, lstrip_blocks=True)
        self._template = jinja.from_string(template.read_text(encoding="utf-8"))
        self._marks = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self._tokenizer = load_tokenizer(folder, 4096)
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
        turns = [{**turn, "content": self._inert(turn["content"])} for turn in shared]
        before, _, after = self._template.render(
            messages=[*turns, {"role": "user", "content": "\0"}],
            add_generation_prompt=True,
            **self._marks,
        ).rpartition("\0")
        prefix = tuple(self._tokens(before))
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
            return [
                (
                    opening + self._tokenizer.decode(result.sequences_ids[0]),
                    result.sequences[0][-1:] != [self._marks["eos_token"]],
                )
                for result in results
            ]

        rows = [self._tokens(self._inert(ask) + after + opening) for ask in asks]
        return self._batcher.map(run, rows, len)

    def _tokens(self, text: str) -> list[str]:
        return self._tokenizer.encode(text, add_special_tokens=False).tokens

    def _inert(self, text: str) -> str:
        """A source may hold the marks that end a turn, and they must stay text."""
        for token in self._tokenizer.get_added_tokens_decoder().values():
            if token.special:
                text = text.replace(token.content, " ".join(token.content))
        return text
