"""Source files of any size, made in memory, for timing the readers and for testing them."""

from __future__ import annotations

import zipfile
from collections.abc import Callable, Mapping, Sequence
from io import BytesIO
from textwrap import wrap

#: Points from the left, points from the top, font size, text. Text that starts with * is bold.
Line = tuple[float, float, float, str]
#: In place of a page's lines: a photograph.
PHOTOGRAPH = None

_PARAGRAPH = (
    "River {n} carries sand and clay from the mountains to the sea. Where the current slows, the"
    " heavier grains settle first, and over many years they build a delta. Farmers value this land"
    " because each flood leaves a fresh layer of silt, but a dam upstream traps the sediment and"
    " starves the coast. Engineers therefore open the gates in spring, when the water is highest,"
    " so that part of the load can pass and the marshes keep pace with the rising tide."
)


def _sections(pages: int) -> list[tuple[str, list[str]]]:
    """A heading and about 3,200 characters for each page."""
    return [
        (f"Valley {page + 1}", [_PARAGRAPH.format(n=7 * page + n) for n in range(7)])
        for page in range(pages)
    ]


def zipped(members: Mapping[str, str | bytes]) -> bytes:
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def pdf(pages: Sequence[Sequence[Line] | None], trailer: str = "") -> bytes:
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    font = "<</Type/Font/Subtype/Type1/BaseFont/{}/Encoding/WinAnsiEncoding>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 612 792]>>",
        font.format("Helvetica"),
        font.format("Helvetica-Bold"),
    ]
    for lines in pages:
        drawn = "612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
        if lines is not PHOTOGRAPH:
            drawn = "\n".join(
                f"BT /{'B' if text[0] == '*' else 'R'} {size} Tf {x} {792 - y} Td"
                f" <{text.removeprefix('*').encode('cp1252').hex()}> Tj ET"
                for x, y, size, text in lines
            )
        objects += (
            "<</Type/Page/Parent 2 0 R/Resources<</Font<</R 3 0 R/B 4 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream",
        )
    parts, table = ["%PDF-1.4\n"], ["0000000000 65535 f \n"]
    offset = len(parts[0])
    for number, content in enumerate(objects, 1):
        table.append(f"{offset:010} 00000 n \n")
        parts.append(f"{number} 0 obj\n{content}\nendobj\n")
        offset += len(parts[-1])
    ending = f"trailer<</Size {len(table)}/Root 1 0 R{trailer}>>\nstartxref\n{offset}\n%%EOF\n"
    return "".join([*parts, f"xref\n0 {len(table)}\n", *table, ending]).encode()


def epub(chapters: Sequence[str], extra: Mapping[str, str] | None = None) -> bytes:
    numbers = range(len(chapters))
    items = "".join(f'<item id="c{n}" href="c%20{n}.xhtml"/>' for n in numbers)
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="b/book.opf"/></container>',
            "b/book.opf": f"<package><title>Rivers</title>{items}<spine>{spine}</spine></package>",
            **{f"b/c {n}.xhtml": chapters[n] for n in numbers},
            **(extra or {}),
        }
    )


def cartridge(files: Mapping[str, str | bytes]) -> bytes:
    """One module that lists each file under its name."""
    items = "".join(f'<item identifierref="{n}"><title>{n}</title></item>' for n in files)
    resources = "".join(f'<resource identifier="{n}" type="webcontent" href="{n}"/>' for n in files)
    manifest = (
        "<manifest><organizations><organization><item><item><title>Week 1</title>"
        f"{items}</item></item></organization></organizations>"
        f"<resources>{resources}</resources></manifest>"
    )
    return zipped({"imsmanifest.xml": manifest, **files})


def _text(pages: int, mark: str = "") -> bytes:
    blocks = (block for title, body in _sections(pages) for block in (mark + title, *body))
    return "\n\n".join("\n".join(wrap(block, 80)) for block in blocks).encode()


def _web_pages(pages: int) -> list[str]:
    return [f"<h1>{title}</h1><p>{'</p><p>'.join(body)}</p>" for title, body in _sections(pages)]


def _captions(pages: int) -> bytes:
    lines = (line for _, body in _sections(pages) for text in body for line in wrap(text, 80))

    def time(second: int) -> str:
        return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02},000"

    cues = (
        f"{n + 1}\n{time(2 * n)} --> {time(2 * n + 2)}\n{line}\n" for n, line in enumerate(lines)
    )
    return "\n".join(cues).encode()


def _two_columns(pages: int) -> bytes:
    drawn = []
    for number, (title, body) in enumerate(_sections(pages), 1):
        lines: list[Line] = [(60, 40, 8, "Rivers"), (60, 90, 16, title), (300, 760, 8, str(number))]
        for row, text in enumerate(line for part in body for line in [*wrap(part, 50), ""]):
            if text:
                lines.append((60 + 260 * (row // 45), 120 + 12 * (row % 45), 10, text))
        drawn.append(lines)
    return pdf(drawn)


def _word(pages: int) -> bytes:
    from docx import Document

    document, buffer = Document(), BytesIO()
    end = document.add_paragraph()
    for title, body in _sections(pages):
        end.insert_paragraph_before(title, "Heading 1")
        for text in body:
            end.insert_paragraph_before(text)
    document.save(buffer)
    return buffer.getvalue()


def _slides(pages: int) -> bytes:
    from pptx import Presentation

    deck, buffer = Presentation(), BytesIO()
    for title, body in _sections(pages):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = title
        slide.placeholders[1].text = body[0].replace(". ", ".\n")
        slide.notes_slide.notes_text_frame.text = "\n".join(body[1:])
    deck.save(buffer)
    return buffer.getvalue()


#: For each suffix, makes a file of that many pages.
MAKERS: dict[str, Callable[[int], bytes]] = {
    ".txt": _text,
    ".md": lambda pages: _text(pages, "# "),
    ".html": lambda pages: "".join(_web_pages(pages)).encode(),
    ".srt": _captions,
    ".pdf": _two_columns,
    ".docx": _word,
    ".pptx": _slides,
    ".epub": lambda pages: epub(_web_pages(pages)),
    ".imscc": lambda pages: cartridge({f"{n}.html": p for n, p in enumerate(_web_pages(pages))}),
}
