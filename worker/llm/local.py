"""The small instruction model that runs in this process when no server is set."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from worker import models
from worker.llm.prompt import Parser, Prompt, T, usable


@dataclass(frozen=True)
class Local:
    name: str

    def ask(self, prompts: Sequence[Prompt], parse: Parser[T]) -> list[list[T]]:
        """What each prompt's reply holds. Prompts that differ only in their ask run together."""
        forms = [replace(prompt, ask="", seed=0) for prompt in prompts]
        asks: defaultdict[Prompt, dict[str, str]] = defaultdict(dict)
        for form, prompt in zip(forms, prompts, strict=True):
            asks[form][prompt.ask] = ""
        for form, replies in asks.items():
            written = models.chat(self.name).generate(
                form.shared, list(replies), opening=form.opening, most=form.most_tokens
            )
            for ask, reply in zip(list(replies), written, strict=True):
                replies[ask] = usable(*reply)
        return [parse(asks[form][prompt.ask]) for form, prompt in zip(forms, prompts, strict=True)]
