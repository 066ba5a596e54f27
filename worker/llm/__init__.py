"""Language models: the operator's server if one is set, and otherwise a small local model."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

from worker.llm import settings
from worker.llm.local import Local
from worker.llm.prompt import Parser, Prompt, T


class LanguageModel(Protocol):
    @property
    def name(self) -> str: ...

    def ask(self, prompts: Sequence[Prompt], parse: Parser[T]) -> list[list[T]]:
        """What `parse` finds in the reply to each prompt."""


def server() -> LanguageModel | None:
    endpoint = settings.endpoint()
    return _connect(endpoint) if endpoint else None


def model() -> LanguageModel:
    return server() or Local(settings.local_model())


@lru_cache(maxsize=1)
def _connect(endpoint: settings.Endpoint) -> LanguageModel:
    # The client library takes a second to import.
    from worker.llm.client import Server

    return Server(endpoint)
