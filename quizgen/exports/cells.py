"""Text in a spreadsheet's cell: an apostrophe keeps it from being run, trimmed or unnumbered."""

import re

_BULLET = r"[-*•◦▪‣·–—]"
_QUESTION_MARKER = re.compile(
    rf"(?:{_BULLET}|(?i:Q|Question )?\d{{1,4}}[.):]|\(\d{{1,4}}\))\s+(?=\S)"
)
_ITEM_MARKER = re.compile(rf"(?:{_BULLET}|\(?(?P<place>[A-Za-z]|\d{{1,2}})[.)])\s+(?=\S)")
_FORMULA = re.compile(r"[\s=+\-@＝＋－＠]")
_OPEN_END = re.compile(r"\s'*\Z")


def guard(text: str) -> str:
    """The cell that holds `text`."""
    text += "'" if _OPEN_END.search(text) else ""
    quoted = text.startswith("'") and _is_risky(text)
    return f"'{text}" if quoted or _FORMULA.match(text) else text


def guard_question(text: str) -> str:
    cell = guard(text)
    return cell if without_number(cell) == cell else f"'{cell}"


def guard_items(texts: list[str]) -> list[str]:
    cells = list(map(guard, texts))
    return cells if without_markers(cells) == cells else [f"'{cell}" for cell in cells]


def unguard(cell: str) -> str:
    """The inverse of the guards. Other apostrophes, as in 'Tis, are the teacher's and stay."""
    text = cell.strip()
    if text.startswith("'") and _is_risky(text):
        text = text[1:]
    return text[:-1] if _OPEN_END.search(text) else text


def without_number(question: str) -> str:
    """A question without the bullet or number that a person typed before it."""
    marker = _QUESTION_MARKER.match(question)
    return question[marker.end() :] if marker else question


def without_markers(items: list[str]) -> list[str]:
    """Items without their bullets, or their A, B, C or 1, 2, 3. "E. coli" keeps its letter."""
    markers = [marker for item in items if (marker := _ITEM_MARKER.match(item))]
    if len(items) < 2 or len(markers) < len(items):
        return items
    for index, marker in enumerate(markers):
        if marker["place"] and marker["place"].lower() not in (str(index + 1), chr(97 + index)):
            return items
    return [item[marker.end() :] for item, marker in zip(items, markers, strict=True)]


def _is_risky(text: str) -> bool:
    bare = text.lstrip("'")
    return any(pattern.match(bare) for pattern in (_FORMULA, _QUESTION_MARKER, _ITEM_MARKER))
