"""Checks on what users type, shared by every service."""

import re
from collections.abc import Collection
from typing import Any

from quizgen.types import UserError

#: PostgreSQL cannot store NUL, and nothing can encode half of a surrogate pair.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
MAX_TEXT = 10_000


class Conflict(UserError):
    """Somebody else changed the thing first. Nothing was written."""


def text(value: Any, what: str, limit: int = MAX_TEXT) -> str:
    """Text that may be empty or run over several lines."""
    if not isinstance(value, str) or UNSTORABLE.search(value):
        raise UserError(f"{what} must be plain text.")
    value = value.replace("\r\n", "\n").strip()
    if len(value) > limit:
        raise UserError(f"{what} is longer than the limit of {limit:,} characters.")
    return value


def line(value: Any, what: str, limit: int = 200) -> str:
    """One line that must be given, such as a name."""
    if not (words := text(value, what, limit).split()):
        raise UserError(f"{what} is empty.")
    return " ".join(words)


def choice(value: Any, what: str, choices: Collection[Any]) -> Any:
    if value not in list(choices):
        raise UserError(f"{what} must be one of {', '.join(map(str, choices))}.")
    return value
