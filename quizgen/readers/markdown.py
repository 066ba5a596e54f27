"""Markdown, read by way of HTML."""

from __future__ import annotations

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from quizgen.readers.builder import Builder
from quizgen.readers.html import add_html

_FRONT_MATTER = re.compile(r"---\n(\w+:.*?)\n(?:---|\.\.\.)(?:\n|\Z)", re.S)
# What CommonMark would print as it stands: Pandoc's attributes, fenced divisions, footnote marks.
# Code is matched too, so that it is passed over: there [^a-z] is no footnote mark.
_EXTENSIONS = re.compile(
    r"(?P<code>^ *(?P<fence>```|~~~)[^`\n]*\n(?s:.*?)(?:^ *(?P=fence)|\Z)|`[^`\n]+`)"
    r"| ?\{[#.][\w-][^{}\n]*\}$|^:::.*$|\[\^[\w-]+\]:?",
    re.M,
)
_TIGHT_HEADING = re.compile(r"(#{2,6}|#(?=\w+ ))[A-Z].{0,100}")
_TAG = re.compile(
    r"<!--|</?(?:a|b|br|code|del|em|font|i|img|kbd|mark|small|span|strong|sub|sup|u)"
    r"""(?:\s+[\w-]+=(?:"[^"]*"|'[^']*'|[\w#%]+))*\s*/?>""",
    re.I,
)


def add_markdown(out: Builder, text: str) -> None:
    if front := _FRONT_MATTER.match(text):
        title = re.search(r"""^title:\s*["']?(.*?)["']?$""", front[1], re.M)
        out.title = title[1] if title else ""
        text = text[front.end() :]
    # Line breaks are kept for the plain-text rules to judge: many files hold a paragraph a line.
    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": 100})
    tokens = parser.enable(["table", "strikethrough"]).parse(_EXTENSIONS.sub(r"\g<code>", text))
    _find_tight_headings(tokens)
    for token in tokens:
        if token.type == "code_block" and re.fullmatch(r"[^{}=_<>]*[.!?]\W*", token.content):
            # An indented paragraph.
            token.type, token.content = "html_block", parser.render(token.content.lstrip())
        _keep_symbols(token.children or [])
    add_html(out, f"<body>{parser.renderer.render(tokens, parser.options, {})}")


def _find_tight_headings(tokens: list[Token]) -> None:
    """People leave out the space in "## Cells", which CommonMark asks for."""
    for opening, inline, closing in zip(tokens, tokens[1:], tokens[2:], strict=False):
        found = opening.type == "paragraph_open" and _TIGHT_HEADING.fullmatch(inline.content)
        if found and not opening.level and inline.children:
            opening.tag = closing.tag = f"h{len(found[1])}"
            inline.children[0].content = inline.children[0].content.lstrip("#")


def _keep_symbols(tokens: list[Token]) -> None:
    """Leave "a<b when b>3" and "2*3*4" as they were typed."""
    starred = False
    for token in tokens:
        if token.type == "html_inline" and not _TAG.match(token.content):
            token.type = "text"
    for before, token in pairwise(tokens):
        if token.type == "em_open":
            starred = before.type == "text" and before.content[-1:].isalnum()
        if starred and token.type in ("em_open", "em_close"):
            token.type, token.content = "text", token.markup
