"""Web pages, and the HTML inside Markdown, e-books and course exports."""

from __future__ import annotations

import re

from lxml import html
from lxml.html import HtmlElement

from quizgen.readers.builder import Builder, embolden, squeeze, unmarked
from quizgen.readers.equations import linear, local_name, superscript
from quizgen.readers.limits import Damaged
from quizgen.readers.lines import add_text
from quizgen.readers.tables import add_table
from quizgen.types import ASKABLE, Role

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main nav ol p pre section
    summary table tbody td tfoot th thead tr ul""".split()  # noqa: SIM905
)
_UNSEEN = frozenset(
    """audio button canvas dialog head iframe noscript object rp rt script select style svg template
    textarea title video""".split()  # noqa: SIM905
)
_UNSEEN_NAMES = re.compile(
    r" (?:sr-only|screenreader-only|visually-?hidden|mw-editsection|headerlink|noteref|pagebreak"
    r"|katex-html|breadcrumbs?|skip-link|navbox|cookie-\S+|navigation|banner|search) "
)
_TAG_ROLES: dict[str, Role] = {
    "aside": "aside", "blockquote": "aside", "caption": "caption", "figcaption": "caption",
    "footer": "reference", "nav": "reference",
}  # fmt: skip
_NAME_ROLES: dict[Role, re.Pattern[str]] = {
    "reference": re.compile(
        r" (?:toc|(?:foot|end|rear)notes?|bibliography|references|reflist|copyright-page|colophon"
        r"|titlepage|contentinfo|footer|licen[cs]e|pg-boilerplate) "
    ),
    "exercise": re.compile(r" (?:exercises?|review-questions|qna|assessments?|problem) "),
    "caption": re.compile(r" (?:\w+-)?(?:thumb)?caption(?:-\w+)? "),
    "aside": re.compile(r" (?:sidebar|callout|admonition|textbox|pullquote|note|tip) "),
}
_BOLD_STYLE = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)")
_TOO_DEEP = "The page nests its tags too deeply to be read."
_SPACES = re.compile(r"[ \t\r\n\f]+")


def add_html(out: Builder, markup: str) -> None:
    # HTML does not know XHTML's <title/> and <script/>, which would swallow the page.
    markup = re.sub(r"<(title|script|style|textarea|iframe|a)\b([^<>]*)/>", r"<\1\2></\1>", markup)
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    page = html.document_fromstring(f"{markup}<p>".encode(errors="replace"), parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise Damaged(_TOO_DEEP)
    out.title = out.title or squeeze(page.findtext("head/title") or "")
    bold = {
        name
        for style in page.iter("style")
        for name, rules in re.findall(r"\.([\w-]+)\s*\{([^{}]*)\}", style.text or "")
        if _BOLD_STYLE.search(rules)
    }
    main = page.xpath("//main | //*[@role='main']")
    try:
        _Walker(out, bold).block(main[0] if len(main) == 1 else page, "paragraph", 0)
    except RecursionError as error:
        raise Damaged(_TOO_DEEP) from error


def _names(element: HtmlElement) -> str:
    """What the element is called by its class, ARIA role or EPUB type, between spaces."""
    names = (element.get(key, "") for key in ("class", "role", "epub:type", "data-type"))
    return f" {' '.join(names).lower().replace('doc-', '')} "


def _is_unseen(element: HtmlElement) -> bool:
    if local_name(element) in _UNSEEN or not local_name(element):
        return True
    if not element.attrib or element.tag in ("html", "body") or element.find("math") is not None:
        return False
    if "hidden" in element.attrib or re.search(r"display\s*:\s*none", element.get("style", "")):
        return True
    return bool(_UNSEEN_NAMES.search(_names(element)))


def _role(element: HtmlElement, outer: Role) -> Role:
    if outer not in ASKABLE or element.tag in ("html", "body"):
        return outer
    if element.attrib:
        names = _names(element)
        for role, pattern in _NAME_ROLES.items():
            if pattern.search(names):
                return role
    return _TAG_ROLES.get(element.tag, "item" if element.tag == "li" else outer)


class _Walker:
    def __init__(self, out: Builder, bold_classes: set[str]) -> None:
        self.out = out
        self.bold_classes = bold_classes

    def block(self, element: HtmlElement, outer: Role, depth: int) -> None:
        role = _role(element, outer)
        if element.tag in _HEADINGS:
            text = squeeze(self.inside(element))
            self.out.add(text, "heading", int(element.tag[1]))
        elif element.tag == "pre":
            for line_break in element.iter("br"):
                line_break.text = "\n"
            self.out.add(element.text_content(), "code")
        elif element.tag == "table" and not _is_layout(element):
            self.table(element, "table" if role in ASKABLE else role)
        elif element.tag == "dl" and element.find("dt") is not None:
            self.definitions(element, "item" if role == "paragraph" else role)
        elif not (element.tag == "nav" and "toc" not in _names(element)):
            self.contents(element, role, depth + (element.tag == "li"))

    def contents(self, element: HtmlElement, role: Role, depth: int) -> None:
        run = [_SPACES.sub(" ", element.text or "")]
        for child in element:
            if _is_unseen(child):
                pass
            elif child.tag in _BLOCKS or next(child.iterdescendants(*_BLOCKS), None) is not None:
                self.flush(run, role, depth)
                self.block(child, role, depth)
            else:
                run.append(self.inline(child))
            run.append(_SPACES.sub(" ", child.tail or ""))
        self.flush(run, role, depth)

    def flush(self, run: list[str], role: Role, depth: int) -> None:
        text = re.sub(" {2,}", " ", "".join(run)).strip()
        run.clear()
        if role == "item" or (depth and role not in ASKABLE):
            self.out.add(squeeze(text), role, depth)
        elif text:
            add_text(self.out, text.replace("\n ", "\n"), role)

    def inside(self, element: HtmlElement) -> str:
        parts = [_SPACES.sub(" ", element.text or "")]
        for child in element:
            parts += (
                "" if _is_unseen(child) else self.inline(child),
                _SPACES.sub(" ", child.tail or ""),
            )
        return "".join(parts)

    def inline(self, element: HtmlElement) -> str:
        name = local_name(element)
        if name == "br":
            return "\n"
        if name == "math":
            return linear(element)
        if name == "img":
            return str(element.get("data-equation-content", ""))
        text = self.inside(element)
        if name == "sup":
            is_note = element.find("a") is not None or element.getparent().tag == "a"
            return "" if is_note or text.startswith("[") else superscript(text)
        if name == "a" and element.find("sup") is not None and not text.strip():
            return ""
        if self.is_bold(element):
            text = embolden(text)
        if name == "li" and element.getnext() is not None:
            return f" {text.strip().rstrip('.,;')}, "
        return f" {text} " if name in _BLOCKS else text

    def is_bold(self, element: HtmlElement) -> bool:
        style = element.get("style", "")
        if "font-weight" in style:
            return bool(_BOLD_STYLE.search(style))
        classes = element.get("class", "").split()
        return element.tag in ("b", "strong", "dfn") or not self.bold_classes.isdisjoint(classes)

    def definitions(self, element: HtmlElement, role: Role) -> None:
        terms: list[str] = []
        for child in element:
            text = squeeze(self.inside(child))
            if child.tag == "dt":
                terms.append(embolden(unmarked(text).rstrip(":")))
            else:
                self.out.add(f"{', '.join(terms)}: {text}" if terms else text, role, 1)
                terms = []
        self.out.add(", ".join(terms), role, 1)

    def table(self, element: HtmlElement, role: Role) -> None:
        for caption in element.iterfind("caption"):
            self.out.add(squeeze(self.inside(caption)), "caption")
        rows: list[list[str]] = []
        carried: dict[int, tuple[str, int]] = {}
        seen = (r for r in element.iter("tr") if not any(map(_is_unseen, (r, r.getparent()))))
        for number, row in enumerate(seen):
            cells = {column: text for column, (text, last) in carried.items() if last >= number}
            column = 0
            for cell in row.iterchildren("td", "th"):
                text = "" if _is_unseen(cell) else self.inside(cell)
                for _ in range(_span(cell, "colspan")):
                    while column in cells:
                        column += 1
                    cells[column] = text
                    carried[column] = text, number + _span(cell, "rowspan") - 1
            rows.append([cells.get(at, "") for at in range(max(cells, default=-1) + 1)])
        add_table(self.out, rows, bool(element.xpath("thead | (.//tr)[1][not(td)]")), role)


def _span(cell: HtmlElement, name: str) -> int:
    value = cell.get(name, "")
    return max(int(value), 1) if re.fullmatch(r"[0-9]{1,2}", value) else 1


def _is_layout(table: HtmlElement) -> bool:
    """Whether the table only arranges the page, and its cells are read as they come."""
    if table.get("role") == "presentation" or table.xpath(".//table | .//pre | .//td/p[3]"):
        return True
    return not (table.xpath("(.//tr)[2]") and table.xpath(".//tr/*[2]"))
