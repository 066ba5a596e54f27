"""What PDFium finds on each page: stretches of text, with their place, size and weight."""

from __future__ import annotations

import math
import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double, c_int, create_string_buffer
from dataclasses import dataclass, field

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from quizgen.readers.builder import clean, embolden, unmarked
from quizgen.readers.equations import superscript
from quizgen.readers.limits import MAX_CHARACTERS, MAX_PAGES, Damaged, check_count
from quizgen.readers.lines import MARKER
from quizgen.types import UserError

# PDFium is not safe to call from two threads.
_LOCK = threading.Lock()
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi|cmbx|sfbx|-bd", re.I)
_FIXED = re.compile(rb"mono(?!type)|courier|consolas|menlo|cmtt|sftt|nimbusmon", re.I)
_SYMBOLS = re.compile(rb"symbol|dings|dingbat", re.I)
# PDFium gives a hyphen at a line's end as U+0002, with no break after it.
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?")
_LOOSE_ACCENT = re.compile("([¨´˜ˆ¸ˇ])([A-Za-zı])")
_ACCENTS = dict(zip("¨´˜ˆ¸ˇ", "\u0308\u0301\u0303\u0302\u0327\u030c", strict=True))
#: Size, angle, and whether the font is bold and of fixed width.
_Style = tuple[float, int, bool, bool]


@dataclass(slots=True)
class Run:
    """Words on one baseline with no wide gap between them. `base` is measured from the top."""

    text: str
    left: float
    right: float
    base: float
    size: float
    bold: bool = False
    fixed: bool = False
    #: By how many characters `size` leads the run's other sizes.
    lead: int = 0
    #: Its place in the order that the page was drawn in.
    order: int = 0

    @property
    def top(self) -> float:
        return self.base - 0.7 * self.size

    def extend(self, other: Run, space: str = " ") -> None:
        self.lead += other.lead if other.size == self.size else -other.lead
        if self.lead < 0:
            self.size, self.base, self.lead = other.size, other.base, -self.lead
        self.text += space + other.text
        self.right = max(self.right, other.right)
        self.bold &= other.bold
        self.fixed &= other.fixed


@dataclass
class Page:
    number: int
    height: float = 0
    runs: list[Run] = field(default_factory=list)
    #: The share of the page that its largest picture covers.
    pictured: float = 0
    drawn: bool = False
    unreadable: bool = False


def read_pages(data: bytes) -> list[Page]:
    with _LOCK, closing(_open(data)) as document:
        check_count(len(document), MAX_PAGES, "pages")
        pages = []
        characters = 0
        for index in range(len(document)):
            try:
                with closing(document[index]) as page:
                    pages.append(_read_page(page, index + 1))
            except pdfium.PdfiumError:
                pages.append(Page(index + 1, unreadable=True))
            characters += sum(len(unmarked(run.text)) for run in pages[-1].runs)
            check_count(characters, MAX_CHARACTERS, "characters of text")
        return pages


def _open(data: bytes) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UserError("The PDF is encrypted: save a copy without the password.") from error
        raise Damaged("The PDF is cut off or damaged: save or download it again.") from error


def _read_page(page: pdfium.PdfPage, number: int) -> Page:
    left, bottom, right, top = page.get_bbox()
    with closing(page.get_textpage()) as textpage:
        words = list(_words(textpage.raw))
    # Text at another angle than the page's own is a watermark, a stamp or an axis label.
    turns = Counter(turn for turn, _, _ in words)
    turn = max(turns, key=turns.__getitem__, default=0)
    corners = [_turned(x, y, turn)[1] for x, y in ((left, bottom), (right, top))]
    result = Page(number, abs(corners[0] - corners[1]))
    for word_turn, spaced, word in words:
        word.base = max(corners) - word.base
        if word_turn == turn and 0 <= word.base <= result.height:
            _add_word(result.runs, word, spaced)
    text = unmarked("".join(run.text for run in result.runs))
    if len(re.findall("[\ufffd\ue000-\uf8ff]", text)) > 0.3 * len(text):
        return Page(number, unreadable=True)
    if len(text) < 300:
        for shape in page.get_objects():
            result.drawn |= shape.type != raw.FPDF_PAGEOBJ_TEXT
            if shape.type == raw.FPDF_PAGEOBJ_IMAGE:
                x0, y0, x1, y1 = shape.get_bounds()
                share = (x1 - x0) * (y1 - y0) / max((right - left) * (top - bottom), 1)
                result.pictured = max(result.pictured, share)
    return result


def _add_word(runs: list[Run], word: Run, spaced: bool) -> None:
    if runs:
        last = runs[-1]
        size = max(last.size, word.size)
        # A bullet belongs to its item however far it stands from it.
        reach = (
            4
            if len(last.text) < 7 and " " not in last.text and MARKER.match(f"{last.text} x")
            else 0.9
        )
        if (
            abs(last.base - word.base) < 0.55 * size
            and -size < word.left - last.right < reach * size
        ):
            if word.size < 0.85 * last.size and word.base < last.base - 0.2 * size:
                word.text, spaced = superscript(unmarked(word.text)), False
                word.size, word.base = last.size, last.base
            if word.text[0] in ").,;:" and word.left - last.right < 0.15 * size:
                spaced = False
            last.extend(word, " " if spaced else "")
            return
    word.order = len(runs)
    runs.append(word)


def _turned(x: float, y: float, degrees: int) -> tuple[float, float]:
    if not degrees:
        return x, y
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return x * cosine + y * sine, y * cosine - x * sine


def _characters(handle: raw.FPDF_TEXTPAGE) -> str:
    """One character for each of PDFium's indices, which its own text call does not promise."""
    codes = [raw.FPDFText_GetUnicode(handle, at) for at in range(raw.FPDFText_CountChars(handle))]
    text = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes])
    return re.sub("[\x00\x01\x03-\x08\x0e-\x1f\ufdd0\ufdd1]", "\ufffd", text)


def _spelling(word: str) -> str:
    if word.isascii() and word[-1] != "\x02":
        return word
    word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    word = re.sub("[\x02\ufffe\xad]$", "-", word)
    word = _LOOSE_ACCENT.sub(lambda m: m[2].replace("ı", "i") + _ACCENTS[m[1]], word)
    return clean(word)


def _is_bullet(character: str, font: bytes) -> bool:
    """For a character alone at a line's start. Word draws its bullets with letters."""
    pictured = _SYMBOLS.search(font) and character < "\u0100" and character not in "-+=<>(["
    return bool(pictured) or character == "o" or unicodedata.category(character) == "Co"


def _words(handle: raw.FPDF_TEXTPAGE) -> Iterator[tuple[int, bool, Run]]:
    """Each word's angle, whether a space precedes it, and the word with `base` from the bottom."""
    text = _characters(handle)
    x, y, box, matrix = c_double(), c_double(), raw.FS_RECTF(), raw.FS_MATRIX()
    font, flags = create_string_buffer(128), c_int()
    styles: dict[bytes, _Style] = {}

    def style(index: int) -> _Style:
        # The characters that one text object draws have one style.
        drawn_by = raw.FPDFText_GetTextObject(handle, index)
        address = bytes(drawn_by)
        if not drawn_by or address not in styles:
            styles[address] = measure(index)
        return styles[address]

    def measure(index: int) -> _Style:
        raw.FPDFText_GetMatrix(handle, index, matrix)
        name = font_name(index)
        scale = math.hypot(matrix.a, matrix.b)
        height = abs(matrix.a * matrix.d - matrix.b * matrix.c) / scale if scale else 0
        size = round(abs(raw.FPDFText_GetFontSize(handle, index)) * height, 1)
        turn = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) * 15 % 360 if size else 0
        return size, turn, bool(_BOLD.search(name)), bool(_FIXED.search(name))

    def font_name(index: int) -> bytes:
        raw.FPDFText_GetFontInfo(handle, index, font, len(font), flags)
        return font.value

    line = -math.inf
    for match in _WORD.finditer(text):
        start, end = match.span()
        cuts = [(start, style(start))]
        if end - start > 1 and not match[0].isalpha() and style(end - 1) != cuts[0][1]:
            # Punctuation after a bold term, or a raised number.
            for index in range(start + 1, end):
                if (look := style(index)) != cuts[-1][1]:
                    cuts.append((index, look))
        for (first, look), last in zip(cuts, [*(at for at, _ in cuts[1:]), end], strict=True):
            size, turn, bold, fixed = look
            raw.FPDFText_GetCharOrigin(handle, first, x, y)
            raw.FPDFText_GetLooseCharBox(handle, last - 1, box)
            left, base = _turned(x.value, y.value, turn)
            right = max(
                _turned(box.left, box.bottom, turn)[0], _turned(box.right, box.top, turn)[0]
            )
            word = _spelling(text[first:last])
            opens, line = abs(base - line) > size / 2, base
            if opens and end - start == 1 and _is_bullet(match[0], font_name(start)):
                word, fixed = "•", False
            if size > 0 and word:
                marked = embolden(word) if bold else word
                yield (
                    turn,
                    first == start,
                    Run(marked, left, right, base, size, bold, fixed, len(word)),
                )
