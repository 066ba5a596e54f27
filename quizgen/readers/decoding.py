"""Bytes to text."""

from charset_normalizer import from_bytes

from quizgen.types import UserError

# What English text is saved in. Left to choose among all code pages, the library takes a short
# Windows file for Polish or Chinese.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes) -> str:
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None:
        raise UserError("The file is not text in a known encoding: save it as UTF-8.")
    return str(match)
