"""PowerPoint slides, with their notes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from quizgen.readers.archive import Archive, Element
from quizgen.readers.builder import Builder, embolden, squeeze, unmarked
from quizgen.readers.equations import linear, local_name, superscript
from quizgen.readers.headings import trails_off
from quizgen.readers.limits import MAX_PAGES, Damaged, check_count
from quizgen.readers.lines import SENTENCE_END, add_text, without_marker
from quizgen.readers.office import Part, add_diagrams, children, main_part, whole
from quizgen.readers.tables import add_table

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("sldNum", "ftr", "hdr", "dt", "sldImg")
#: Half an inch, in Office's units: shapes whose tops are this near stand side by side.
_ROW = 457_200


def add_slides(out: Builder, archive: Archive) -> None:
    deck = main_part(archive)
    entries = deck.root.findall("{*}sldIdLst/{*}sldId")
    check_count(len(entries), MAX_PAGES, "slides")
    pictures, objects, damaged = [], [], []
    for number, entry in enumerate(entries, 1):
        out.locator = f"slide {number}"
        before = len(out.pieces)
        try:
            slide = deck.follow(entry)
            _add_slide(out, slide)
        except Damaged:
            damaged.append(number)
            continue
        worded = any(piece.role in ("paragraph", "item", "table") for piece in out.pieces[before:])
        if (
            slide.root.find(".//{*}oleObj") is not None
            or slide.root.find(".//{*}chart") is not None
        ):
            objects.append(number)
        elif not worded and slide.root.find(".//{*}pic") is not None:
            pictures.append(number)
    out.warn("slide", pictures, "Pictures are not read, and there is little else on {}.")
    out.warn("slide", objects, "Charts and embedded objects were not read on {}.")
    out.warn("slide", damaged, "The file is damaged at {}, which could not be read.")


def _placeholder(shape: Element) -> str | None:
    """The kind of the layout's box that the shape fills; None for a free shape."""
    box = shape.find("*/{*}nvPr/{*}ph")
    return None if box is None else box.get("type", "")


def _place(shape: Element) -> tuple[int, int, int]:
    """The title, then the layout's boxes in its own order, then free shapes from the top left."""
    box, corner = _placeholder(shape), shape.find(".//{*}xfrm/{*}off")
    if box is not None or corner is None:
        return box not in _TITLES, 0, 0
    return 2, round(whole(corner.get("y")) / _ROW), whole(corner.get("x"))


def _shapes(group: Element) -> Iterator[Element]:
    for shape in sorted(children(group), key=_place):
        if local_name(shape) == "grpSp":
            yield from _shapes(shape)
        elif local_name(shape) in ("sp", "graphicFrame") and _placeholder(shape) not in _FURNITURE:
            yield shape


def _add_slide(out: Builder, slide: Part) -> None:
    for tree in slide.root.iter("{*}spTree"):
        for shape in _shapes(tree):
            _add_shape(out, shape)
            add_diagrams(out, slide, shape)
    if notes := slide.linked("notesSlide"):
        for shape in notes.root.iter("{*}sp"):
            if _placeholder(shape) not in _FURNITURE:
                add_text(out, "\n".join(map(_text, shape.iter("{*}p"))), "note")


def _add_shape(out: Builder, shape: Element) -> None:
    for table in shape.iter("{*}tbl"):
        _add_table(out, table)
    paragraphs = shape.findall("{*}txBody/{*}p")
    box = _placeholder(shape)
    if box in _TITLES:
        title = squeeze(" ".join(map(_text, paragraphs)))
        out.add(title, "heading", 1 if box == "ctrTitle" else 2)
        return
    entries: list[tuple[str, int]] = []
    for paragraph in paragraphs:
        if not unmarked(text := squeeze(_text(paragraph))).strip():
            continue
        level = _bullet_level(paragraph, box) or int(without_marker(text) != text)
        before, bulleted = entries[-1] if entries else ("", 0)
        # People press Enter in mid-sentence to steer text around a picture.
        carried = unmarked(text)[0].islower() and bulleted and not SENTENCE_END.search(before)
        if before and not level and (carried or trails_off(unmarked(before))):
            entries[-1] = f"{before} {text}", bulleted
        else:
            entries.append((without_marker(text), level))
    for text, level in entries:
        out.add(text, "item" if level else "paragraph", level)


def _bullet_level(paragraph: Element, box: str | None) -> int:
    """0 for a paragraph without a bullet."""
    style = paragraph.find("{*}pPr")
    marks = set() if style is None else set(map(local_name, style))
    inherited = box not in (None, "subTitle") and "buNone" not in marks
    if inherited or marks & {"buChar", "buAutoNum", "buBlip"}:
        return 1 if style is None else max(whole(style.get("lvl")), 0) + 1
    return 0


def _add_table(out: Builder, table: Element) -> None:
    rows: list[list[str]] = []
    for row in table.iter("{*}tr"):
        cells: list[str] = []
        for cell in row.iter("{*}tc"):
            if cell.get("hMerge") and cells:
                cells.append(cells[-1])
            elif cell.get("vMerge") and rows and len(cells) < len(rows[-1]):
                cells.append(rows[-1][len(cells)])
            else:
                cells.append(" ".join(map(_text, cell.iter("{*}p"))))
        rows.append(cells)
    # The flag is on in every new table, whatever its first row comes to hold.
    flagged = table.find("{*}tblPr[@firstRow='1']") is not None
    sentences = any(re.search(r"\w \w.*\.$", unmarked(cell)) for row in rows[:1] for cell in row)
    add_table(out, rows, headed=flagged and not sentences)


def _text(paragraph: Element) -> str:
    parts = []
    for child in children(paragraph):
        match local_name(child):
            case "br":
                parts.append("\n")
            case "m" | "oMath" | "oMathPara":
                parts.append(linear(child[0] if local_name(child) == "m" and len(child) else child))
            case "r" | "fld" if child.get("type") != "slidenum":
                text = child.findtext("{*}t") or ""
                style = child.find("{*}rPr")
                if style is not None and whole(style.get("baseline")) > 0:
                    text = superscript(text)
                bold = style is not None and style.get("b") in ("1", "true")
                parts.append(embolden(text) if bold else text)
    return "".join(parts)
