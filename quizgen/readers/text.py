"""Text that does not say what it is: plain prose, Markdown or a pasted web page."""

from __future__ import annotations

import re

from quizgen.readers.builder import Builder, clean, unmarked
from quizgen.readers.decoding import decode
from quizgen.readers.limits import MAX_MARKUP_BYTES, check_size
from quizgen.readers.lines import add_text
from quizgen.types import UserError

_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(?:!doctype html|html|body|p>|h1)", re.I)
_MARKDOWN = re.compile(
    r"^#{1,6} \S|^```|^\|? *:?-{3,}:? *\||\*\*\w[^*\n]{0,200}\*\*|\]\(https?://|^> \S|\A---\n\w+:",
    re.M,
)
_FENCED = re.compile(
    r"```(?:(?:markdown|md|te?xt|csv|srt|vtt)\n(.*)|\n((?:(?!\n```).)*))\n```", re.S
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


def as_text(data: bytes) -> str:
    check_size(len(data), MAX_MARKUP_BYTES, "The text")
    text = decode(data)
    start = text[:4000].rstrip("\x00")
    if len(_CONTROL.findall(start)) > 1 + len(start) // 50:
        raise UserError(
            "The file is binary data or wrongly named: if it is text, save it as UTF-8."
        )
    return text


def plain_lines(text: str) -> str:
    """`text` with one kind of line end and of space, and nothing unseen around a line's words.

    Text that was copied from a chat also loses the code fence around the whole of it.
    """
    # A soft hyphen at a line's end is one that shows.
    lines = text.replace("\r\r\n", "\n").splitlines()
    lines = [clean(line).rstrip() + "\xad" * line.endswith("\xad") for line in lines]
    text = unmarked("\n".join(lines)).replace("\xa0", " ").strip("\n")
    fenced = _FENCED.fullmatch(text)
    return fenced[1] or fenced[2] or "" if fenced else text


def is_html(text: str, suffix: str) -> bool:
    if suffix in (".html", ".htm", ".xhtml"):
        return True
    return suffix not in (".md", ".markdown") and bool(_HTML.match(text[:2000].lstrip("\ufeff")))


def add_typed_text(out: Builder, text: str, suffix: str) -> None:
    """Add what `plain_lines` returned, as Markdown if it is named or marked so."""
    if suffix in (".md", ".markdown") or _MARKDOWN.search(text):
        from quizgen.readers.markdown import add_markdown

        add_markdown(out, text)
    else:
        add_text(out, text)
