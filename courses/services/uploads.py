"""Taking in an uploaded file: a source, or a small list such as objectives or questions."""

from collections.abc import Callable
from pathlib import PureWindowsPath
from typing import TypeVar

from django.core.files import File

from courses.services import inputs
from quizgen.readers.limits import MAX_BYTES, MAX_LIST_BYTES, check_size
from quizgen.types import UserError

Parsed = TypeVar("Parsed")


def read(file: File, limit: int = MAX_BYTES) -> tuple[bytes, str]:
    """An upload's bytes and its bare name. One that is too large is refused unread."""
    name = PureWindowsPath(inputs.UNSTORABLE.sub("", file.name or "")).name[-255:] or "upload"
    check_size(file.size, limit, name)
    if not (data := file.read()):
        raise UserError(f"{name} is empty.")
    return data, name


def read_list(file: File, reader: Callable[[bytes, str], Parsed]) -> Parsed:
    """Read a small upload with `reader`, naming the file in any error."""
    data, name = read(file, MAX_LIST_BYTES)
    try:
        return reader(data, name)
    except UserError as error:
        raise UserError(f"{name}: {error}") from None
