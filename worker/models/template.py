"""Turn a conversation into the tokens that an instruction model expects."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path

from jinja2.sandbox import SandboxedEnvironment
from tokenizers import Tokenizer

from quizgen.types import UserError

Message = dict[str, str]


class Template:
    """A conversation is split where its last ask begins, since the turns before it are shared."""

    def __init__(self, folder: Path) -> None:
        if not (path := folder / "chat_template.jinja").exists():
            raise UserError(f"{folder.name.replace('--', '/')} is not an instruction model.")
        jinja = SandboxedEnvironment(trim_blocks=True, lstrip_blocks=True)
        self._template = jinja.from_string(path.read_text(encoding="utf-8"))
        marks = json.loads((folder / "tokenizer_config.json").read_text(encoding="utf-8"))
        self._marks = {name: marks.get(name) for name in ("bos_token", "eos_token")}
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        (self.end,) = self.encode(marks["eos_token"])

    def split(
        self, shared: Sequence[Message], asks: Sequence[str]
    ) -> tuple[list[int], list[list[int]]]:
        """The tokens before any ask, and those from each ask to where its reply starts."""
        turns = [{**turn, "content": self._inert(turn["content"])} for turn in shared]
        before, _, after = self._template.render(
            messages=[*turns, {"role": "user", "content": "\0"}],
            add_generation_prompt=True,
            **self._marks,
        ).rpartition("\0")
        return self.encode(before), [self.encode(self._inert(ask) + after) for ask in asks]

    def encode(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def names(self, tokens: Sequence[int]) -> list[str]:
        return [str(self._tokenizer.id_to_token(token)) for token in tokens]

    def decode(self, tokens: Sequence[int]) -> str:
        return self._tokenizer.decode(list(tokens))

    def _inert(self, text: str) -> str:
        """A source may hold the marks that end a turn, and they must stay text."""
        for token in self._tokenizer.get_added_tokens_decoder().values():
            if token.special:
                text = text.replace(token.content, " ".join(token.content))
        return text
