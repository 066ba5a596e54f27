"""Canvas and Common Cartridge course exports, and plain zip files of documents."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from html import escape
from pathlib import PurePosixPath

from quizgen.readers.archive import Archive, Element
from quizgen.readers.builder import Builder, squeeze
from quizgen.readers.equations import local_name
from quizgen.readers.limits import MAX_BYTES, Damaged
from quizgen.types import Document, Role, UserError

MANIFEST = "imsmanifest.xml"
_MEDIA = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|bmp|tiff?|ico|mp[34]|m4[av]|mov|webm|wav)$", re.I)
_HOUSEKEEPING = re.compile(r"(?:^|/)(?:\.|__MACOSX/|~\$)|\.(?:css|js|xml|qti)$|canvas_export\.txt$")


def add_course(out: Builder, archive: Archive, read: Callable[[bytes, str], Document]) -> None:
    """`read` reads one of the course's files."""
    course = _Course(out, archive, read)
    if MANIFEST in archive:
        course.add_manifest(archive.xml(MANIFEST))
    else:
        for name in sorted(archive.names, key=_natural):
            course.add_file(name, "", 1)
    for what, names in course.skipped.items():
        shown = ", ".join(names[:10]) + (f" and {len(names) - 10} more" if names[10:] else "")
        out.warnings.append(f"{what} were not read: {shown}.")


def _natural(name: str) -> str:
    """A key that puts week 2 before week 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name.lower())


class _Course:
    def __init__(
        self, out: Builder, archive: Archive, read: Callable[[bytes, str], Document]
    ) -> None:
        self.out, self.archive, self.read = out, archive, read
        self.resources: dict[str | None, Element] = {}
        self.seen: set[str] = set()
        self.skipped: dict[str, list[str]] = {}

    def add_manifest(self, manifest: Element) -> None:
        self.out.title = manifest.findtext("{*}metadata//{*}title/{*}string") or ""
        self.resources = {r.get("identifier"): r for r in manifest.iterfind("{*}resources/*")}
        for item in manifest.iterfind("{*}organizations/*/{*}item"):
            self.add_item(item, 1)
        # Pages and files that no module lists.
        for resource in self.resources.values():
            self.add_resource(resource, "", 1)

    def add_item(self, item: Element, level: int) -> None:
        title = squeeze(item.findtext("{*}title") or "")
        if key := item.get("identifierref"):
            if key in self.resources:
                self.add_resource(self.resources.pop(key), title, level)
        elif title:
            self.add_heading(title, level)
        for child in item.iterfind("{*}item"):
            self.add_item(child, level + bool(title))

    def add_heading(self, title: str, level: int) -> None:
        self.out.locator = title
        self.out.add(title, "heading", min(level, 6))

    def add_resource(self, resource: Element, title: str, level: int) -> None:
        kind = resource.get("type", "")
        hrefs = (element.get("href") for element in resource.iter("{*}resource", "{*}file"))
        names = [self.archive.resolve("", href) for href in hrefs if href]
        if "imsqti" in kind:
            self.skip("Quizzes and question banks", title or self.title(names))
        elif "imswl" in kind or "basiclti" in kind:
            self.skip("Links to other sites", title or self.title(names))
        elif "imsdt" in kind or kind.startswith("assignment"):
            for name in names[:1]:
                self.add_file(name, title, level, "exercise", posted=True)
        else:
            assigned = any(name.endswith("assignment_settings.xml") for name in names)
            for name in names:
                self.add_file(name, title, level, "exercise" if assigned else None)

    def add_file(
        self, name: str, title: str, level: int, role: Role | None = None, posted: bool = False
    ) -> None:
        if name in self.seen or (_HOUSEKEEPING.search(name) and not posted):
            return
        self.seen.add(name)
        file_name = PurePosixPath(name).name
        if _MEDIA.search(name):
            self.skip("Pictures, sound and video", file_name)
            return
        try:
            if posted:
                part = self.read(self.post(name).encode(), "post.html")
            else:
                part = self.read(self.archive.read(name, MAX_BYTES), file_name)
        except UserError as error:
            self.out.warnings.append(f"{title or file_name} was not read. {error}")
            return
        title = title or (part.title if name.endswith(".html") or posted else file_name)
        first = part.blocks[0]
        if first.role == "heading" and part.text[first.start : first.end] == title:
            level -= first.level
        else:
            self.add_heading(title, level)
        self.out.add_part(part, title, level, role)

    def post(self, name: str) -> str:
        """A discussion or an assignment, which is HTML inside XML, as a page."""
        fields = {local_name(field): field.text or "" for field in self.archive.xml(name)}
        return f"<title>{escape(fields.get('title', ''))}</title><body>{fields.get('text', '')}"

    def title(self, names: list[str]) -> str:
        """What a quiz or link calls itself."""
        with suppress(Damaged):
            for name in names[:1]:
                root = self.archive.xml(name)
                found = root.xpath("string((.//*[local-name()='title'] | .//@title)[1])")
                return squeeze(str(found)) or "untitled"
        return "untitled"

    def skip(self, what: str, name: str) -> None:
        self.skipped.setdefault(what, []).append(name)
