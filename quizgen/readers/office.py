"""What Word and PowerPoint files share.

Both are read from their XML, since python-docx and python-pptx pass over equations, text boxes,
tracked insertions and diagrams, and load every picture and film.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from posixpath import basename, dirname, join

from quizgen.readers.archive import Archive, Element
from quizgen.readers.builder import Builder
from quizgen.readers.equations import local_name
from quizgen.readers.limits import Damaged


class Part:
    """One XML member of the file, and the members that it points to. "" names the whole file."""

    def __init__(self, archive: Archive, name: str = "") -> None:
        self.archive, self.name = archive, name

    @cached_property
    def root(self) -> Element:
        return self.archive.xml(self.name)

    @cached_property
    def _links(self) -> dict[str, Element]:
        name = join(dirname(self.name), "_rels", f"{basename(self.name)}.rels")
        links = self.archive.xml(name) if name in self.archive else ()
        return {link.get("Id", ""): link for link in links}

    def follow(self, element: Element, attribute: str = "id") -> Part:
        """The part that one of `element`'s relationship attributes points to."""
        for key, value in element.items():
            if str(key).endswith(f"relationships}}{attribute}") and value in self._links:
                return self._part(self._links[str(value)])
        raise Damaged("The file is damaged: it points to a part that it does not have.")

    def linked(self, kind: str) -> Part | None:
        links = (link for link in self._links.values() if link.get("Type", "").endswith(f"/{kind}"))
        return next((part for part in map(self._part, links) if part.name in self.archive), None)

    def _part(self, link: Element) -> Part:
        return Part(self.archive, self.archive.resolve(self.name, link.get("Target", "")))


def main_part(archive: Archive) -> Part:
    if part := Part(archive).linked("officeDocument"):
        return part
    raise Damaged("The file is damaged: its main part is missing.")


def children(element: Element) -> Iterator[Element]:
    """The child elements. Of what is stored twice, for new and old programs, the new form."""
    for child in element:
        if local_name(child) == "AlternateContent":
            for choice in child[:1]:
                yield from children(choice)
        else:
            yield child


def whole(value: str | None, default: int = 0) -> int:
    """An attribute's number."""
    try:
        return int(value or "")
    except ValueError:
        return default


def add_diagrams(out: Builder, part: Part, element: Element) -> None:
    """Add the words of the SmartArt in `element`, which are kept in a part of their own."""
    for diagram in element.iter("{*}relIds"):
        for paragraph in part.follow(diagram, "dm").root.iter("{*}p"):
            out.add("".join(text.text or "" for text in paragraph.iter("{*}t")), "item", 1)
