"""The zip files that Word, PowerPoint, Excel, EPUB and course exports all are."""

from __future__ import annotations

import lzma
import posixpath
import zipfile
import zlib
from io import BytesIO
from typing import TypeAlias
from urllib.parse import unquote

from lxml import etree

from quizgen.readers import limits
from quizgen.types import UserError

Element: TypeAlias = etree._Element
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, OverflowError,
    NotImplementedError,
)  # fmt: skip


class Archive:
    """Members are unpacked in memory, one at a time, and only when they are asked for."""

    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(BytesIO(data))
        except _DAMAGE as error:
            raise UserError("The file is cut off or damaged: save or download it again.") from error
        members = [member for member in self._zip.infolist() if not _path(member).endswith("/")]
        limits.check_count(len(members), limits.MAX_MEMBERS, "packed files")
        self._count(sum(member.file_size for member in members))
        if any(member.flag_bits & 1 for member in members):
            raise UserError("The file is encrypted: save a copy without the password.")
        self._members = {_path(member).lower(): member for member in members}
        self._unpacked = 0
        self.names = list(map(_path, members))

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def read(self, name: str, limit: int = limits.MAX_MARKUP_BYTES) -> bytes:
        if name not in self:
            raise limits.Damaged(f"The file is damaged: its part {name!r} is missing.")
        member = self._members[name.lower()]
        limits.check_size(member.file_size, limit, "Unpacked, a part of the file")
        # A list of contents can name one member many times.
        self._unpacked += member.file_size
        self._count(self._unpacked)
        try:
            with self._zip.open(member) as stream:
                return stream.read(member.file_size + 1)
        except _DAMAGE as error:
            raise limits.Damaged(
                f"The file is damaged: its part {name!r} does not unpack."
            ) from error

    def xml(self, name: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            return etree.fromstring(self.read(name).lstrip(), parser)
        except etree.XMLSyntaxError as error:
            raise limits.Damaged(
                f"The file is damaged: its part {name!r} is not valid XML."
            ) from error

    def resolve(self, base: str, href: str) -> str:
        """The member that the member `base` means by `href`."""
        path = posixpath.normpath(posixpath.join(posixpath.dirname(base), href)).lstrip("/")
        return path if path in self else unquote(path.partition("#")[0])

    @staticmethod
    def _count(unpacked: int) -> None:
        limits.check_size(unpacked, limits.MAX_UNPACKED_BYTES, "Unpacked, the file")


def _path(member: zipfile.ZipInfo) -> str:
    """Some Windows programs part a zip's folders with backslashes."""
    return member.filename.replace("\\", "/")
