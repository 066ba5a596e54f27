"""Tells a file's format from its first bytes, and checks it against its name."""

from __future__ import annotations

import re
from pathlib import PurePath

from quizgen.readers.archive import Archive
from quizgen.types import UserError

#: Each format's name in messages, and its suffixes, the usual one first.
FORMATS = {
    "pdf": ("a PDF", (".pdf",)),
    "word": ("a Word document", (".docx", ".docm", ".dotx")),
    "slides": ("a PowerPoint file", (".pptx", ".pptm", ".ppsx")),
    "epub": ("an EPUB book", (".epub",)),
    "course": ("a course export or zip file", (".imscc", ".zip")),
    "text": (
        "text",
        (".txt", ".md", ".markdown", ".html", ".htm", ".xhtml", ".srt", ".vtt", ".sbv"),
    ),
    "sheet": ("an Excel workbook", (".xlsx",)),
}
_MARKERS = {
    "imsmanifest.xml": "course",
    "META-INF/container.xml": "epub",
    "xl/workbook.xml": "sheet",
    "ppt/presentation.xml": "slides",
    "[Content_Types].xml": "word",
}
_UNREAD = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyphei": (
        "The file is a picture, and text in pictures is not read: run it through OCR first."
    ),
    rb"ID3[\2-\4]|OggS|fLaC|RIFF....(?:WAVE|AVI)|\0...ftyp|\x1aE\xdf\xa3": (
        "The file is sound or video: use its captions or transcript."
    ),
    rb"\{\\rtf": "The file is in Rich Text Format, which is not read: save it as .docx.",
    rb"\x1f\x8b|Rar!|7z\xbc\xaf": "The file is an archive other than zip: unpack it first.",
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def suffix_of(name: str) -> str:
    return PurePath(name).suffix.lower()


def identify(data: bytes, name: str) -> str:
    """The key in FORMATS of what `data` holds."""
    if not data:
        raise UserError("The file is empty.")
    suffix = suffix_of(name)
    found = _by_content(data, suffix)
    named = next((key for key, (_, suffixes) in FORMATS.items() if suffix in suffixes), found)
    if named == found:
        return found
    if found == "text" or (found == "course" and named != "text"):
        raise UserError(f"The file is not {FORMATS[named][0]}: it is wrongly named or damaged.")
    label, suffixes = FORMATS[found]
    raise UserError(f"The file is {label}, not {suffix}: rename it to end in {suffixes[0]}.")


def _by_content(data: bytes, suffix: str) -> str:
    if data.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        return "pdf"
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        archive = Archive(data)
        if "content.xml" in archive or "Index/Document.iwa" in archive:
            raise UserError("OpenDocument and iWork files are not read: save it as .docx or .pptx.")
        return next((key for marker, key in _MARKERS.items() if marker in archive), "course")
    if data.startswith(_OLD_OFFICE):
        # Office wraps an encrypted file of the new formats in the old container.
        if "EncryptedPackage".encode("utf-16-le") in data or suffix in (".docx", ".pptx", ".xlsx"):
            raise UserError(
                "The file is encrypted or in an old Office format: save a copy without a password,"
                " as .docx, .pptx or .xlsx."
            )
        raise UserError("The file is in an old Office format: save it as .docx, .pptx or .xlsx.")
    for signature, message in _UNREAD.items():
        if re.match(signature, data, re.S):
            raise UserError(message)
    return "text"
