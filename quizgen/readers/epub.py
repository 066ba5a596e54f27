"""EPUB books."""

from __future__ import annotations

from quizgen.readers.archive import Archive, Element
from quizgen.readers.builder import Builder, squeeze
from quizgen.readers.html import add_html
from quizgen.readers.limits import Damaged
from quizgen.readers.text import as_text
from quizgen.types import ASKABLE, UserError

_FRONT_AND_BACK = ("toc", "copyright-page", "title-page", "cover", "index", "colophon")


def add_epub(out: Builder, archive: Archive) -> None:
    rootfile = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
    base = "" if rootfile is None else rootfile.get("full-path", "")
    package = archive.xml(base)
    items = {item.get("id"): item for item in package.iter("{*}item")}

    def path(element: Element) -> str:
        return archive.resolve(base, element.get("href", ""))

    spine = [
        path(items[key]) for ref in package.iter("{*}itemref") if (key := ref.get("idref")) in items
    ]
    _refuse_locked(archive, spine)
    titles: dict[str, str] = {}
    unasked = {
        path(r)
        for r in package.iter("{*}reference")
        if r.get("type") in _FRONT_AND_BACK and "#" not in r.get("href", "")
    }
    for item in items.values():
        if "nav" in item.get("properties", "") or "dtbncx" in item.get("media-type", ""):
            titles |= _chapter_titles(archive, path(item))
            unasked.add(path(item))
    for name in dict.fromkeys(spine):
        try:
            _add_chapter(out, as_text(archive.read(name)), name, titles.get(name), name in unasked)
        except Damaged:
            out.warnings.append(f"The part {titles.get(name, name)!r} is damaged and was not read.")
    out.title = package.findtext(".//{*}title") or ""


def _refuse_locked(archive: Archive, spine: list[str]) -> None:
    # Many open books list their fonts here; only the chapters matter.
    if "META-INF/encryption.xml" in archive:
        locked = archive.xml("META-INF/encryption.xml").iter("{*}CipherReference")
        if {archive.resolve("", part.get("URI", "")) for part in locked} & set(spine):
            raise UserError("The book is encrypted (DRM): use a copy without the protection.")


def _chapter_titles(archive: Archive, contents: str) -> dict[str, str]:
    try:
        root = archive.xml(contents)
    except Damaged:
        return {}
    links = [
        (target.get("src", ""), point.findtext("{*}navLabel/{*}text") or "")
        for point in root.iter("{*}navPoint")
        for target in point.iterfind("{*}content")
    ]
    for nav in root.findall(".//{*}nav")[:1]:
        links += ((a.get("href", ""), "".join(map(str, a.itertext()))) for a in nav.iter("{*}a"))
    return {archive.resolve(contents, href): squeeze(title) for href, title in reversed(links)}


def _add_chapter(out: Builder, markup: str, name: str, title: str | None, unasked: bool) -> None:
    before = len(out.pieces)
    add_html(out, markup)
    pieces = out.pieces[before:]
    heading = next((piece for piece in pieces[:3] if piece.role == "heading"), None)
    if title and not heading and pieces and pieces[0].text.lower() in title.lower():
        pieces[0].role, pieces[0].level = "heading", 1
    # A file that the contents do not list carries on the chapter before it.
    out.locator = title or (heading.text if heading else out.locator)
    for piece in pieces:
        piece.locator = out.locator
        if unasked and piece.role in ASKABLE:
            piece.role = "reference"
    if not pieces and not unasked and "<img" in markup and "cover" not in name.lower():
        out.warnings.append(f"The part {title or name!r} holds only pictures, which are not read.")
