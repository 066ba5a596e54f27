"""Tables, as one block for each row that makes sense by itself."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby, zip_longest

from quizgen.readers.builder import BOLD_ON, Builder, squeeze, unmarked
from quizgen.types import Role


def add_table(
    out: Builder, rows: Sequence[Sequence[str]], headed: bool = False, role: Role = "table"
) -> None:
    """A merged cell is given once for each place it covers. `headed`: the file marks its heads."""
    table = [[_cell(cell) for cell in row] for row in rows]
    table = [row for row in table if any(row)]
    while len(table) > 1 and len(set(table[0])) == 1 and len(set(table[1])) > 1:
        out.add(table.pop(0)[0], "caption")
    heads: list[str] = []
    if len(table) > 1 and (headed or _starts_with_heads(table)):
        heads = [unmarked(head).rstrip(":") for head in table.pop(0)]
    for row in table:
        if heads and [unmarked(cell).rstrip(":") for cell in row] == heads:
            continue
        out.add(_row(row, heads), role)


def _cell(text: str) -> str:
    return squeeze(text) if unmarked(text).strip() else ""


def _starts_with_heads(table: list[list[str]]) -> bool:
    first = [cell for cell in table[0] if cell]
    if len(first) > 1 and all(cell.startswith(BOLD_ON) for cell in first):
        return True
    names = [unmarked(cell) for cell in first]
    if table[0][0] and table[0][0] == table[1][0]:
        return False
    if any(len(name.split()) > 5 or name.endswith((".", ":")) for name in names):
        return False
    # Two plain columns are as often a list of terms, whose first row is one of them.
    if len(table[0]) == 2:
        return len(names[-1].split()) <= 3 and not any(map(str.isdigit, names[-1]))
    return len(table[0]) > 2


def _row(row: list[str], heads: list[str]) -> str:
    pairs = [pair for pair, _ in groupby(zip_longest(heads, row, fillvalue="")) if pair[1]]
    if len(row) > 1 and len(set(row)) == 1 and len(row[0].split()) > 1:
        return row[0]
    if not heads and len(pairs) == 2:
        text = f"{pairs[0][1].rstrip(':')}: {pairs[1][1]}"
    else:
        cells = [f"{head}: {cell}" if head else cell for head, cell in pairs]
        text = "; ".join([*(cell.removesuffix(".") for cell in cells[:-1]), cells[-1]])
    return text if unmarked(text).endswith((".", "?", "!")) else f"{text}."
