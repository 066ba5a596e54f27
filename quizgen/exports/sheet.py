"""The rows of a question CSV, however a spreadsheet or a person saved it."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from quizgen.exports.cells import unguard, without_markers, without_number
from quizgen.exports.quiz import letter, one_line
from quizgen.readers.limits import MAX_BYTES
from quizgen.types import UserError

_HEADER_WITHIN = 20
_NUMBERED = re.compile(r"(option|accepted|left|right|evidence|start|end) ?(\d+|(?<= )[a-z])?")
_SYNONYMS = {
    "question type": "type",
    "question text": "question",
    "correct answer": "answer",
    "accepted answers": "accepted",
    "options": "option",
}


def sheet_records(text: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each row's name as a spreadsheet numbers it, and its fields as JSON Lines would hold them."""
    csv.field_size_limit(MAX_BYTES)
    delimiter, start, header = _header(text)
    number = 0
    try:
        for number, row in enumerate(_rows(text, delimiter, strict=True), 1):
            blank = "".join(row).strip() in ("", "```")  # A chat puts a fence around its CSV.
            if number <= start or blank or list(map(_name, row)) == header:
                continue
            if "".join(row[len(header) :]).strip():
                raise UserError(
                    f"Row {number}: There are more cells than columns; put quotes around any "
                    f"text that holds {delimiter!r}."
                )
            yield (
                f"Row {number}",
                _record(list(zip_longest(header, row[: len(header)], fillvalue=""))),
            )
    except csv.Error as error:
        raise UserError(
            f"Row {number + 1}: A quoted cell does not end at its closing quote; the file may be "
            "cut off, or a quote inside the cell is not doubled."
        ) from error


def _rows(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _header(text: str) -> tuple[str, int, list[str]]:
    """The delimiter, and the number and names of the first row that has a question column."""
    found = []
    for delimiter in ",;\t|":
        for number, row in enumerate(
            islice(_rows(text, delimiter, strict=False), _HEADER_WITHIN), 1
        ):
            if "question" in (names := list(map(_name, row))):
                found.append((delimiter, number, names))
                break
    if not found:
        raise UserError('No row names the columns: start with "type", "question" and "answer".')
    delimiter, number, names = min(found, key=lambda one: (len(one[2]) < 2, one[1]))
    for name in ("type", "question", "answer", "points", "feedback"):
        if names.count(name) > 1:
            raise UserError(f'Row {number}: Two columns are named "{name}".')
    return delimiter, number, names


def _name(cell: str) -> str:
    name = one_line(cell.replace("_", " ")).lower()
    return _SYNONYMS.get(name, name)


def _place(name: str) -> str:
    """Sorts "left 2" before "left 10"."""
    numbered = _NUMBERED.fullmatch(name)
    return (numbered[2] or "").zfill(9) if numbered else ""


def _record(cells: list[tuple[str, str]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    lists: dict[str, list[str]] = {}
    # By name and not by position, so that moving a column cannot mismatch the pairs.
    for name, cell in sorted(cells, key=lambda one: _place(one[0])):
        if not (numbered := _NUMBERED.fullmatch(name)):
            record[name] = unguard(without_number(cell.strip()) if name == "question" else cell)
        elif name in ("option", "accepted"):
            lists.setdefault(name, []).extend(map(str.strip, re.split(r"[\r\n|]", cell)))
        else:
            lists.setdefault(numbered[1], []).append(cell.strip())

    def filled(name: str) -> list[str]:
        return [cell for cell in lists.get(name, []) if cell]

    def rows(*names: str) -> list[tuple[str, ...]]:
        columns = (lists.get(name, []) for name in names)
        return [row for row in zip_longest(*columns, fillvalue="") if any(row)]

    def plain(items: list[str]) -> list[str]:
        return list(map(unguard, without_markers(items)))

    if record.get("pairs"):
        raise UserError('Pairs go in the columns "left 1", "right 1", "left 2" and so on.')
    record["accepted"] = plain(filled("accepted"))
    options = record["options"] = plain(filled("option"))
    sides = [plain(list(side)) for side in zip(*rows("left", "right"), strict=True)]
    record["pairs"] = [list(pair) for pair in zip(*sides, strict=True)]
    record["evidence"] = [
        {"text": unguard(text), "start": start, "end": end}
        for text, start, end in rows("evidence", "start", "end")
    ]
    # People name the right option by its letter, or copy it with its letter.
    for index, (cell, option) in enumerate(zip(filled("option"), options, strict=True)):
        answer = record.get("answer", "")
        unknown = answer.casefold() not in map(str.casefold, options)
        if unknown and (answer == cell or answer.upper().rstrip(".)") == letter(index)):
            record["answer"] = option
    return record
