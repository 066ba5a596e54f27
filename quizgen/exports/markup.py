"""Users' text as HTML and XML, and files as a zip."""

import html
import io
import re
import zipfile
from typing import Any

_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
#: XML forbids most of these, and a terminal would obey some.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text with one kind of line break, and without control characters."""
    return _CONTROL.sub("", _LINE_BREAK.sub("\n", text))


def has_control(text: str) -> bool:
    return bool(_CONTROL.search(text))


def inline_html(text: str) -> str:
    return html.escape(text, quote=False).replace("\n", "<br/>")


def paragraphs(text: str) -> list[str]:
    return [part for part in re.split(r"\n\s*\n", text.strip()) if part]


def block_html(text: str) -> str:
    return "".join(f"<p>{inline_html(part)}</p>" for part in paragraphs(text))


def xml_bytes(root: Any, *, indent: bool = True) -> bytes:
    from lxml import etree

    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=indent)


def zip_bytes(files: dict[str, bytes]) -> bytes:
    """The same files always give the same bytes: no entry carries the time of day."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
