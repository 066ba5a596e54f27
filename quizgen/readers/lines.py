"""Plain text: which line breaks end a block, and which only wrap it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from quizgen.readers.builder import BOLD_OFF, BOLD_ON, Builder, unmarked
from quizgen.readers.headings import is_heading, is_title_case, trails_off
from quizgen.readers.hyphens import Joiner
from quizgen.readers.tables import add_table
from quizgen.types import Role

_BULLETS = "•◦▪▫■□●○◆◇♦►▶▸➢➤✓✔☐‣⁃·\uf0a7\uf0b7\uf0d8\uf0fc\uf076"
_GAP = rf"{BOLD_OFF}?\s+"
_BULLET = rf"[{_BULLETS}]{BOLD_OFF}?\s*|[-*+–]{_GAP}|o(?:\t|\s\s+)"
_NUMBER = rf"\(?(?:\d{{1,3}}|[a-o]|[ivx]{{2,4}})[.)]{_GAP}|\(?[A-H]\){_GAP}|[A-H]\.(?:\t|\s\s+)"
MARKER = re.compile(rf"\s*({BOLD_ON})?(?:(?P<bullet>{_BULLET})|{_NUMBER})(?=\S)")
SENTENCE_END = re.compile(rf"""[.!?…:]["'”’)\]{BOLD_OFF}]*$""")
_RULE = re.compile(r"\s*([-=_*~#])(?:\s*\1){2,}\s*")
_UNFINISHED = re.compile(r"[a-z]{2}[.!?,] |\b(?:Dr|Mrs?|Ms|Prof)\b|\w['’]s \S+$")
_OPENER = re.compile(r"\W*(?:The|An?|This|These|There|It|In|Once|When|One|We|Every|All|Most)\b")


def add_text(out: Builder, text: str, role: Role = "paragraph") -> None:
    """Add text whose only structure is its line breaks, indents and bullets."""
    lines = [line.rstrip() if unmarked(line).strip() else "" for line in text.splitlines()]
    width = _wrap_width(lines)
    indents: list[int] = []
    joiner = Joiner(text)
    for group in _groups(lines, width):
        if _is_table_row(group[0]) and len(group) > 1 and _is_table_row(group[1]):
            add_table(out, [line.split("\t") for line in group])
        elif rule := _RULE.fullmatch(group[-1]):
            title = " ".join(group[:-1])
            if len(group) == 2 and is_heading(title.strip()):
                out.add(title, "heading", 1 if rule[1] == "=" else 2)
            else:
                _add_block(out, group[:-1], role, indents, joiner)
        else:
            _add_block(out, group, role, indents, joiner)


def without_marker(text: str) -> str:
    if not (marker := MARKER.match(text)):
        return text
    return (BOLD_ON if marker[1] and BOLD_OFF not in marker[0] else "") + text[marker.end() :]


def _add_block(
    out: Builder, lines: list[str], role: Role, indents: list[int], joiner: Joiner
) -> None:
    text = joiner.join(lines)
    if role != "paragraph" or not MARKER.match(text):
        indents.clear()
        out.add(without_marker(text), role)
        return
    indent = len(lines[0].expandtabs(4)) - len(lines[0].expandtabs(4).lstrip())
    indents[:] = [*(outer for outer in indents if outer < indent), indent]
    out.add(without_marker(text), "item", len(indents))


def _wrap_width(lines: list[str]) -> int | None:
    """The width that the text was wrapped at, if it was."""
    lengths = sorted(len(line) for line in lines if line)
    if len(lengths) < 2:
        return None
    width = lengths[len(lengths) * 9 // 10]
    full = [(a, b) for a, b in pairwise(lines) if b and len(a) > 0.75 * width]
    carried = sum(b.lstrip()[0].islower() and not MARKER.match(b) for _, b in full)
    return width if width < 200 and carried > 0.3 * len(full) else None


def _groups(lines: list[str], width: int | None) -> Iterator[list[str]]:
    """The lines of each block."""
    group: list[str] = []
    for index, line in enumerate(lines):
        # Double spacing, and page breaks in copied text, put blank lines inside a sentence.
        if group and line and not _continues(group, line, width, blank=not lines[index - 1]):
            yield group
            group = []
        if line:
            group.append(line)
    if group:
        yield group


def _continues(group: list[str], line: str, width: int | None, blank: bool) -> bool:
    before, after = unmarked(group[-1]), unmarked(line).lstrip()
    ended = bool(SENTENCE_END.search(before))
    if _RULE.fullmatch(before):
        return False
    if blank:
        carried = after[0].islower() and not MARKER.match(after) and not before.islower()
        return carried and not ended and len(before) > 40 and not MARKER.match(group[0])
    if _RULE.fullmatch(after):
        return True
    if _is_table_row(before) or _is_table_row(line):
        return before.count("\t") == line.count("\t")
    full = width is not None and len(before) + len(after.split()[0]) + 1 > 0.9 * width
    if marker := MARKER.match(after):
        # A wrapped sentence may put a dash, or the number that ends it, at the start of a line.
        sure = marker["bullet"] and after[0] not in "-–"
        return full and not (sure or ended or MARKER.match(group[0]))
    if after[0].islower():
        return not (ended and before.islower() and not full)
    if ended:
        indented = line[0].isspace() and not before[0].isspace() and not MARKER.match(group[0])
        return (full and not indented) or bool(re.search(r"\b(?:Dr|Mrs?|Ms|St)\.$", before))
    return full or trails_off(before) or _breaks_a_name(group, after)


def _breaks_a_name(group: list[str], after: str) -> bool:
    """Whether a short line and a capital after it are one sentence, and not a heading and text."""
    before = unmarked(group[-1]).strip()
    if MARKER.match(group[0]) or _OPENER.match(after) or not re.search(r"[.!?]", after):
        return False
    if len(group) > 1 or (_UNFINISHED.search(before) and len(after) < 4 * len(before) + 40):
        return True
    words = before.split()
    if len(words) <= 3 or is_title_case(before):
        return False
    wrapped = (len(before) > 50 or _OPENER.match(before)) and len(after) < len(before) + 20
    return bool(wrapped) or not words[-1].islower()


def _is_table_row(line: str) -> bool:
    return "\t" in line.strip() and not MARKER.match(line)
