"""How much a source may hold. A 1,000-page textbook has about four million characters."""

from quizgen.types import UserError

MEGABYTE = 1024 * 1024
MAX_BYTES = 500 * MEGABYTE
MAX_CHARACTERS = 10_000_000
MAX_PAGES = 5000
MAX_UNPACKED_BYTES = 2000 * MEGABYTE
#: For text, HTML and XML, which take many times their size in memory once parsed.
MAX_MARKUP_BYTES = 100 * MEGABYTE
MAX_MEMBERS = 50_000
MAX_LIST_BYTES = 5 * MEGABYTE
MAX_OBJECTIVES = 2000


class Damaged(UserError):
    """A file, or one part of it, cannot be parsed. A reader may name the part and go on."""


def check_size(size: int, limit: int, what: str = "The file") -> None:
    if size > limit:
        raise UserError(f"{what} is over the limit of {limit // MEGABYTE:,} MB: split it up.")


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise UserError(f"The file is over the limit of {limit:,} {things}: split it up.")
