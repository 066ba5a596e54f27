"""Word documents."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from quizgen.readers.archive import Archive, Element
from quizgen.readers.builder import Builder, embolden, squeeze, unmarked
from quizgen.readers.equations import attribute, linear, local_name, superscript
from quizgen.readers.lines import add_text
from quizgen.readers.office import Part, add_diagrams, children, main_part, whole
from quizgen.readers.tables import add_table
from quizgen.types import Role

_STYLE_ROLES: dict[Role, re.Pattern[str]] = {
    "reference": re.compile(r"^toc \d|^table of |^index \d|bibliography|^references?$|footnote"),
    "caption": re.compile(r"caption"),
    "code": re.compile(r"\bcode\b|preformatted"),
    "aside": re.compile(r"quot|block text|sidebar|callout"),
    "item": re.compile(r"^list (?:bullet|number)"),
}
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_LEFT_OUT = ("del", "moveFrom", "pPr", "rPr", "sdtPr", "drawing", "pict", "object", "rt")
# The Symbol font keeps Greek letters where others keep the Latin ones.
_SYMBOL_FONT = str.maketrans(
    "abcdefghiklmnpqrstwDFGLPQSW\xa3\xb3\xb4\xb8\xb9\xbb\xac\xae\xb7",
    "αβχδεφγηικλμνπθρστωΔΦΓΛΠΘΣΩ≤≥×÷≠≈←→•",
)
#: Six inches, in Office's units: a picture this tall may be a scanned page.
_PAGE_PICTURE = 6 * 914_400


@dataclass(frozen=True)
class _Look:
    """What a style, or a paragraph's or run's own properties, make of text."""

    role: Role | None = None
    level: int = 0
    bold: bool = False

    def under(self, element: Element) -> _Look:
        look = self
        if (bold := _value(element, "rPr/{*}b")) is not None:
            look = replace(look, bold=bold not in ("0", "false", "off"))
        if (outline := whole(_value(element, "pPr/{*}outlineLvl"), 9)) < 9:
            return replace(look, role="heading", level=min(max(outline, 0) + 1, 6))
        number = _value(element, "pPr/{*}numPr/{*}numId")
        if number and look.role in (None, "item"):
            level = max(whole(_value(element, "pPr/{*}numPr/{*}ilvl")) + 1, look.level, 1)
            return replace(look, role=None if number == "0" else "item", level=level)
        return look


def _value(element: Element, path: str) -> str | None:
    """A property's value: "" when it is only switched on, None when it is absent."""
    found = element.find(f"{{*}}{path}")
    return None if found is None else attribute(found, "val") or ""


def _read_styles(part: Part | None) -> dict[str | None, _Look]:
    styles = {attribute(s, "styleId"): s for s in part.root.iter("{*}style")} if part else {}

    def look(key: str | None, depth: int = 0) -> _Look:
        if key is None or key not in styles or depth > 20:
            return _Look()
        style = styles[key]
        found = look(_value(style, "basedOn"), depth + 1).under(style)
        name = (_value(style, "name") or "").lower()
        level = whole(name[-1:], 1)
        if re.fullmatch(r"heading [1-9]|title|toc heading", name):
            return replace(found, role="heading", level=min(level, 6))
        if name in ("subtitle", "author", "date"):
            return _Look("caption")
        role = next((role for role, names in _STYLE_ROLES.items() if names.search(name)), None)
        return replace(found, role=role, level=level * (role == "item")) if role else found

    return {key: look(key) for key in styles}


class WordFile:
    def __init__(self, out: Builder, archive: Archive) -> None:
        self.out = out
        self.part = part = main_part(archive)
        self.styles = _read_styles(part.linked("styles"))
        # Word notes where its pages ended; other programs do not, and their files get no pages.
        self.page = int(part.root.find(".//{*}lastRenderedPageBreak") is not None)

    def add(self) -> None:
        self.blocks(self.part.root, "paragraph")
        self.out.locator = ""
        for notes in filter(None, map(self.part.linked, ("footnotes", "endnotes"))):
            for paragraph in notes.root.iter("{*}p"):
                self.out.add(self.text(paragraph), "reference")

    def bare_lines(self) -> str:
        """The lines of a document that may be a meeting's transcript: no tables, no lists."""
        root = self.part.root
        if next(root.iter("{*}tbl", "{*}numPr"), None) is not None:
            return ""
        return "\n".join(unmarked(self.text(line)) for line in root.iterfind("{*}body/{*}p"))

    def blocks(self, container: Element, role: Role) -> None:
        for element in children(container):
            match local_name(element):
                case "p":
                    self.paragraph(element, role)
                case "tbl":
                    self.table(element, role)
                case "altChunk":
                    self.warn("A document embedded")
                case name if name not in _LEFT_OUT:
                    self.blocks(element, role)

    def paragraph(self, element: Element, outer: Role) -> None:
        self.turn_pages(element)
        look = self.style(element).under(element)
        text = self.text(element)
        if look.role is None or (look.role == "heading" and len(text) > 300):
            add_text(self.out, text, outer)
        else:
            self.out.add(text if look.role == "code" else squeeze(text), look.role, look.level)
        self.drawings(element)

    def style(self, paragraph: Element) -> _Look:
        return self.styles.get(_value(paragraph, "pPr/{*}pStyle"), _Look())

    def turn_pages(self, element: Element) -> None:
        """A block belongs to the page that it starts on."""
        if self.page:
            marks = [local_name(mark) for mark in element.iter("{*}lastRenderedPageBreak", "{*}t")]
            self.out.locator = f"page {self.page + (marks[:1] == ['lastRenderedPageBreak'])}"
            self.page += len(marks) - marks.count("t")

    def drawings(self, element: Element) -> None:
        for child in children(element):
            match local_name(child):
                case "txbxContent":
                    page, self.page = self.page, 0
                    self.blocks(child, "aside")
                    self.page = page
                case "relIds":
                    add_diagrams(self.out, self.part, child)
                case "OLEObject":
                    self.warn("An embedded object or old-style equation")
                case "chart":
                    self.warn("A chart")
                case "extent" if whole(child.get("cy")) > _PAGE_PICTURE:
                    self.warn("A page-sized picture")
                case name if name not in ("del", "moveFrom", "pPr", "rPr"):
                    self.drawings(child)

    def warn(self, what: str) -> None:
        near = self.out.pieces[-1].text[:40] if self.out.pieces else ""
        place = f'near "{squeeze(near)}"' if near else "at the start"
        self.out.warnings.append(f"{what} {place} was not read.")

    def text(self, element: Element, look: _Look | None = None) -> str:
        look = look or self.style(element)
        parts = []
        for child in children(element):
            match local_name(child):
                case "t":
                    parts.append(child.text or "")
                case "r":
                    parts.append(self.run(child, look))
                case "oMath":
                    parts.append(linear(child))
                case "sym" if attribute(child, "font") == "Symbol":
                    code = re.search(r"[0-9A-Fa-f]{2}$", attribute(child, "char") or "")
                    parts.append(chr(int(code[0], 16)).translate(_SYMBOL_FONT) if code else "")
                case name if name in _CHARACTERS:
                    parts.append(_CHARACTERS[name])
                case name if name not in _LEFT_OUT:
                    parts.append(self.text(child, look))
        return "".join(parts)

    def run(self, run: Element, look: _Look) -> str:
        text = self.text(run, look)
        if run.find("{*}rPr") is not None:
            if _value(run, "rPr/{*}vanish") in ("", "1", "true"):
                return ""
            if _value(run, "rPr/{*}vertAlign") == "superscript":
                text = superscript(text)
            style = self.styles.get(_value(run, "rPr/{*}rStyle"), look)
            look = _Look(bold=look.bold or style.bold).under(run)
        return embolden(text) if look.bold else text

    def table(self, element: Element, role: Role) -> None:
        rows = element.findall("{*}tr") or element.findall(".//{*}tr")
        cells = [list(row.iter("{*}tc")) for row in rows]
        boxed = all(len(row) < 2 for row in cells)
        if boxed or len(rows) < 2 or element.find(".//{*}tbl") is not None:
            # It frames or arranges text, and is no table of data.
            self.blocks(element, "aside" if boxed and len(rows) == 1 else role)
            return
        self.turn_pages(element)
        table: list[list[str]] = []
        for row in cells:
            above, texts = table[-1] if table else [], list[str]()
            for cell in row:
                text = " ".join(self.text(paragraph) for paragraph in cell.iter("{*}p"))
                if _value(cell, "tcPr/{*}vMerge") in ("", "continue") and len(texts) < len(above):
                    text = above[len(texts)]
                texts += [text] * min(whole(_value(cell, "tcPr/{*}gridSpan"), 1), 63)
            table.append(texts)
        add_table(self.out, table, headed=_value(rows[0], "trPr/{*}tblHeader") in ("", "1", "true"))
