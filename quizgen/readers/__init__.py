"""Turns the files that teachers have into Documents. Each parser is imported when it is needed."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path, PurePath

from quizgen.readers.archive import Archive
from quizgen.readers.builder import Builder, unmarked
from quizgen.readers.formats import FORMATS, identify, suffix_of
from quizgen.readers.guess import check_english, guess_kind
from quizgen.readers.headings import find_headings
from quizgen.readers.limits import MAX_BYTES, MAX_CHARACTERS, check_count, check_size
from quizgen.readers.sections import assign_roles
from quizgen.readers.speech import read_transcript
from quizgen.readers.text import add_typed_text, as_text, is_html, plain_lines
from quizgen.types import Document, UserError

__all__ = ["MAX_BYTES", "SUFFIXES", "read", "read_path", "read_text"]

SUFFIXES = tuple(s for key, (_, suffixes) in FORMATS.items() if key != "sheet" for s in suffixes)


def read(data: bytes, name: str) -> Document:
    """Read a file. A UserError's message leaves the file's name to the caller."""
    check_size(len(data), MAX_BYTES)
    title = PurePath(name).stem
    out = Builder()
    match identify(data, name):
        case "text":
            return _read_text(as_text(data), title, suffix_of(name))
        case "pdf":
            from quizgen.readers.pdf import add_pdf

            add_pdf(out, data)
        case "word":
            from quizgen.readers.word import WordFile

            document = WordFile(out, Archive(data))
            if transcript := read_transcript(document.bare_lines(), title):
                return _checked(transcript)
            document.add()
        case "slides":
            from quizgen.readers.slides import add_slides

            add_slides(out, Archive(data))
            return replace(_finish(out, title), kind="courseware")
        case "epub":
            from quizgen.readers.epub import add_epub

            add_epub(out, Archive(data))
        case "course":
            from quizgen.readers.course import add_course

            add_course(out, Archive(data), _read_member)
            return _checked(out.build(title))
        case _:
            raise UserError(
                "The file is a spreadsheet, which is read only as a list of objectives."
            )
    return _finish(out, title)


def read_text(text: str, title: str = "") -> Document:
    """Read pasted text, as if it were a .txt file."""
    return _read_text(text, title, ".txt")


def read_path(path: Path) -> Document:
    try:
        check_size(path.stat().st_size, MAX_BYTES)
        data = path.read_bytes()
    except OSError as error:
        raise UserError(f"The file cannot be opened: {str(error.strerror).lower()}.") from error
    return read(data, path.name)


def _read_text(text: str, title: str, suffix: str) -> Document:
    out = Builder()
    if is_html(text, suffix):
        from quizgen.readers.html import add_html

        add_html(out, unmarked(text).lstrip("\ufeff"))
    else:
        check_count(len(text), MAX_CHARACTERS, "characters of text")
        text = plain_lines(text)
        if transcript := read_transcript(text, title):
            return _checked(transcript)
        add_typed_text(out, text, suffix)
    document = _finish(out, title)
    if suffix in (".srt", ".vtt", ".sbv"):
        warning = "The file has no caption times, and was read as plain text."
        return replace(document, warnings=(*document.warnings, warning))
    return document


def _read_member(data: bytes, name: str) -> Document:
    if identify(data, name) == "course":
        raise UserError("An archive inside another is not opened: unpack it first.")
    return read(data, name)


def _finish(out: Builder, title: str) -> Document:
    find_headings(out.pieces)
    out.objectives += assign_roles(out.pieces)
    document = _checked(out.build(title))
    return replace(document, kind=guess_kind(document))


def _checked(document: Document) -> Document:
    if not any(character.isalnum() for character in document.text):
        if document.warnings:
            raise UserError(f"The file has no text that can be read ({document.warnings[0][:-1]}).")
        raise UserError("The text is empty: there are no words to ask about.")
    check_english(document)
    return document
