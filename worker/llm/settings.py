"""The operator's settings for language models. They are read from the environment when used."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from quizgen.types import UserError
from worker.models.store import LARGE_WRITER


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str
    key: str = field(repr=False)
    timeout: int
    retries: int


def _text(name: str) -> str:
    return os.environ.get(f"QUIZGEN_LLM_{name}", "").strip()


def _whole(name: str, default: int, least: int, most: int) -> int:
    text = _text(name) or str(default)
    if not (text.isdecimal() and least <= int(text) <= most):
        raise UserError(f"QUIZGEN_LLM_{name} must be a whole number from {least} to {most}.")
    return int(text)


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def endpoint() -> Endpoint | None:
    """The server that the operator set, if any."""
    if not (url := _text("URL")):
        return None
    if not _is_address(url):
        raise UserError("QUIZGEN_LLM_URL must be an address such as http://localhost:11434/v1.")
    if not (model := _text("MODEL")):
        raise UserError("QUIZGEN_LLM_URL is set, so QUIZGEN_LLM_MODEL must name one of its models.")
    key = _text("KEY")
    if not (key.isascii() and key.isprintable()):
        raise UserError("QUIZGEN_LLM_KEY holds a character that no key has: copy it again.")
    return Endpoint(url, model, key, _whole("TIMEOUT", 90, 1, 3600), _whole("RETRIES", 4, 0, 10))


def local_model() -> str:
    return _text("LOCAL_MODEL") or LARGE_WRITER


def example_count() -> int:
    """How many examples a prompt shows. None at all selects the zero-shot form."""
    return _whole("EXAMPLES", 5, 0, 10)
