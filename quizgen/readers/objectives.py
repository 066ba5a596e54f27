"""Lists of learning objectives, as people type them and spreadsheets save them."""

from __future__ import annotations

import csv
import re
from collections import Counter
from io import BytesIO, StringIO
from itertools import dropwhile, islice

from quizgen.readers import read
from quizgen.readers.aims import LEAD_IN, TITLE, is_objective, split_lead_in
from quizgen.readers.builder import Builder, clean, squeeze
from quizgen.readers.formats import identify, suffix_of
from quizgen.readers.limits import (
    MAX_BYTES,
    MAX_LIST_BYTES,
    MAX_OBJECTIVES,
    Damaged,
    check_count,
    check_size,
)
from quizgen.readers.lines import without_marker
from quizgen.readers.text import as_text, is_html, plain_lines
from quizgen.types import UserError

Rows = list[list[str]]

_COLUMN = re.compile(
    r"(?:(?:objective|outcome)[ _])?(?:text|description|statement|wording)|s?los?", re.I
)
_CODE = re.compile(
    r"^(?:(?:objective|outcome|[A-Z]?LO) ?\d[\d.]*[a-z]?|\d+(?:\.\d+)+[a-z]?)[\s.:)–-]+", re.I
)
#: Verbs that head sections as nouns too, and so count only in a list of objectives.
_SKILL = re.compile(
    r"(?:add|balance|build|count|divide|factor|find|model|multiply|order|plan|plot|practi[cs]e|read"
    r"|round|simplify|sort|spell|subtract|tell|test) (?!of\b)(?-i:[a-z\d])",
    re.I,
)
_GROUP = re.compile(
    r"(?:chapter|unit|module|week|lesson|section|part|topic) \w{1,5}\b(?:\W.*)?", re.I
)


def read_objectives(data: bytes, name: str) -> list[str]:
    """The objectives of a text, CSV or Excel list, or those that any other document states."""
    check_size(len(data), MAX_BYTES)
    kind = identify(data, name)
    if kind == "sheet":
        check_size(len(data), MAX_LIST_BYTES, "The list")
        objectives = next(filter(None, map(_from_rows, _sheets(data))), [])
    elif kind == "text" and not is_html(text := as_text(data), suffix_of(name)):
        objectives = _from_text(text, saved=suffix_of(name) in (".csv", ".tsv"))
    else:
        document = read(data, name)
        blocks = (document.text[b.start : b.end] for b in document.blocks if b.role != "heading")
        objectives = list(document.objectives) or _from_lines(list(filter(is_objective, blocks)))
    if not objectives:
        raise UserError("The file holds no objectives: put one on each line or row.")
    return objectives


def parse_objectives(text: str) -> list[str]:
    """The objectives of a typed or pasted list."""
    return _from_text(text, saved=False)


def _from_text(text: str, saved: bool) -> list[str]:
    check_size(len(text), MAX_LIST_BYTES, "The list")
    text = re.sub(r"\A\"?sep=.\"?\s*\n", "", clean(plain_lines(text)))
    if delimiter := next((one for one in "\t;,|" if _is_table(_split(text, one))), None):
        return _from_rows(_table(text, delimiter))
    if saved:
        # One column, whose commas are the objectives' own whether or not they were quoted.
        return _from_rows(_table(text, "\x1f"))
    return _from_lines(text.splitlines())


def _split(text: str, delimiter: str, *, trim: bool = False) -> Rows:
    try:
        return list(csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=trim))
    except csv.Error as error:
        raise UserError("A row of the list is too long: check for an unclosed quote.") from error


def _filled(rows: Rows) -> Rows:
    return [row for row in rows if any(cell.strip() for cell in row)]


def _table(text: str, delimiter: str) -> Rows:
    """The rows, or a UserError where a quote too many or too few would cut an objective."""
    rows = _split(f"{text}\n\n", delimiter, trim=True)
    if rows[-1]:
        raise UserError(f"Row {len(rows)}: A quote is opened and never closed.")
    heads = [len(row) for row in _filled(rows)[:10] if any(_is_head(c.strip()) for c in row)]
    width = max(heads, default=0)
    for number, row in enumerate(rows, 1):
        if delimiter in ",;" and width > 1 and any(row[width:]):
            raise UserError(
                f"Row {number}: There are more cells than columns; put quotes around any text"
                f" that holds {delimiter!r}."
            )
    return _filled(rows)


def _is_head(cell: str) -> bool:
    return len(cell) < 60 and bool(
        TITLE.fullmatch(cell.replace("_", " ")) or _COLUMN.fullmatch(cell)
    )


def _is_table(rows: Rows) -> bool:
    """Whether the delimiter parts columns, and is not the punctuation of sentences."""
    rows = _filled(rows)
    wide = [row for row in rows if len(row) > 1]
    # "Objectives, week 1" is a title, unless every row has its two cells.
    even = len(set(map(len, rows))) == 1
    headed = any(
        _is_head(cell.strip())
        for row in wide[:3]
        for cell in row[row[1].startswith(" ") and not even :]
    )
    if headed and (len(wide) > 1 or len(rows) == 1):
        return True
    unspaced = [
        row for row in wide if not row[1].startswith(" ") and not re.search(r"\D \d+$", row[0])
    ]
    coded = any(is_objective(_bare(cell)) for row in unspaced for cell in row[1:])
    return len(unspaced) > 0.6 * len(rows) and (coded or any(row[1:] != [""] for row in unspaced))


def _sheets(data: bytes) -> list[Rows]:
    from openpyxl import load_workbook

    try:
        book = load_workbook(BytesIO(data), read_only=True, data_only=True)
        sheets = [
            list(islice(sheet.iter_rows(max_col=50, values_only=True), 10 * MAX_OBJECTIVES))
            for sheet in book.worksheets[:20]
        ]
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise Damaged("The workbook is damaged: save it again.") from error
    return [[[str(c or "") for c in row] for row in rows if any(row)] for rows in sheets]


def _from_rows(rows: Rows) -> list[str]:
    """Take the column that reads most like objectives, from beneath its head if it has one."""
    scores: Counter[int] = Counter()
    heads: dict[int, int] = {}
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            if number < 10 and _is_head(cell.strip()):
                heads.setdefault(column, number + 1)
            else:
                scores[column] += min(cell.strip().count(" "), 8) + 20 * is_objective(_bare(cell))
    if not any(scores.values()) and not heads:
        return []
    column = max([*heads, *scores], key=lambda at: scores[at] * (3 if at in heads else 1))
    cells = (row[column] for row in rows[heads.get(column, 0) :] if column < len(row))
    lines: list[str] = []
    for cell in cells:
        parts = _cell_lines(cell)
        listed = all(is_objective(_bare(part)) for part in parts)
        lines += parts if listed else [squeeze(" ".join(parts))]
    return _from_lines(lines, titled=column not in heads)


def _cell_lines(cell: str) -> list[str]:
    """An LMS exports its outcomes' descriptions as HTML."""
    if not re.fullmatch(r"\s*<(p|div|span|b|strong|[uo]l)\b.*</\1>(?:\s|&nbsp;)*", cell, re.S):
        return cell.strip().splitlines()
    from quizgen.readers.html import add_html

    out = Builder()
    add_html(out, cell)
    return [piece.text for piece in out.pieces]


def _bare(line: str) -> str:
    """The line less its bullet, number, emphasis and closing semicolon."""
    text = _CODE.sub("", without_marker(squeeze(line.replace("**", "")).lstrip("# ")))
    return re.sub(r"(?:[;,] and|[;,]+)$", "", text)


def _from_lines(lines: list[str], *, titled: bool = True) -> list[str]:
    """`titled`: the first lines may be a title."""
    entries: list[str] = []
    for line in filter(str.strip, lines):
        listed = entries and without_marker(entries[-1]) != entries[-1]
        if listed and line.lstrip()[0].islower() and without_marker(line) == line:
            entries[-1] += f" {line}"
        else:
            entries.append(line)
    texts: list[str] = []
    for entry in entries:
        for text in map(_bare, entry.split("•")):
            if LEAD_IN.search(text):
                texts += split_lead_in(text)
            elif re.search(r"[^\W\d]", text) and not _is_label(entry, text):
                texts.append(text)
    if titled and sum(map(is_objective, texts)) > len(texts) / 2:
        marked = {_bare(entry) for entry in entries if without_marker(entry) != entry}
        texts = list(dropwhile(lambda text: text not in marked and _is_title(text), texts))
    unique = {text.lower().rstrip("."): text for text in reversed(texts)}
    check_count(len(unique), MAX_OBJECTIVES, "objectives")
    return [unique[key] for key in dict.fromkeys(text.lower().rstrip(".") for text in texts)]


def _is_label(entry: str, text: str) -> bool:
    """Whether the line heads the list or a part of it."""
    if is_objective(text):
        return False
    titled = re.search(r"\b(?:objectives|outcomes)\b", text, re.I) and len(text.split()) < 9
    return bool(
        titled
        or _is_head(text)
        or _GROUP.fullmatch(text)
        or entry.startswith("# ")
        or text.endswith(":")
    )


def _is_title(text: str) -> bool:
    """Whether a first line names the course, and is no objective with a verb that we lack."""
    prose = re.match(r"[A-Za-z]+ (?:the|an?|how|why|what|and|between|[a-z]+ [a-z]+)\b", text)
    if is_objective(text) or _SKILL.match(text):
        return False
    return not prose or bool(re.search(r"\d", text))
