"""Turns the files that teachers have into Documents. Each parser is imported when it is needed."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path, PurePath

from quizgen.readers.builder import Builder
from quizgen.readers.guess import check_english, guess_kind
from quizgen.readers.headings import find_headings
from quizgen.readers.limits import MAX_BYTES, check_size
from quizgen.readers.sections import assign_roles
from quizgen.readers.text import add_any_text, as_text
from quizgen.types import Document, UserError

SUFFIXES = (".txt", ".md", ".html", ".srt", ".vtt", ".sbv")
__all__ = ["MAX_BYTES", "SUFFIXES", "read", "read_path", "read_text"]


def read(data: bytes, name: str) -> Document:
    return read_text(as_text(data), PurePath(name).stem)


def read_text(text: str, title: str = "") -> Document:
    try:
        from quizgen.readers.speech import read_transcript
    except ImportError:
        pass
    else:
        if transcript := read_transcript(text, title):
            return transcript
    out = Builder()
    add_any_text(out, text)
    if not out.pieces:
        raise UserError("The file is empty.")
    find_headings(out.pieces)
    out.title = title
    document = out.build(objectives=assign_roles(out.pieces))
    check_english(document)
    return replace(document, kind=guess_kind(document))


def read_path(path: Path) -> Document:
    try:
        check_size(path.stat().st_size, MAX_BYTES)
        data = path.read_bytes()
    except OSError as error:
        raise UserError(f"The file cannot be opened: {str(error.strerror).lower()}.") from error
    return read(data, path.name)
