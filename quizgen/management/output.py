"""Hand a quiz to the shell: into the file named by -o, or onto standard output."""

import os
import secrets
import shutil
import sys
from pathlib import Path

from quizgen.exports import FORMATS, Quiz, export, losses
from quizgen.types import UserError


def check_target(format: str, out: Path | None) -> None:
    """Raise UserError now if `deliver` could not write there, before any work is spent."""
    if out is None:
        target = FORMATS[format]
        if target.binary and sys.stdout.isatty():
            raise UserError(
                f"{target.label} is not text: name a file, as in -o quiz{target.suffix}."
            )
        return
    try:
        if out.is_dir():
            raise UserError(f"{out}: This is a folder; name a file in it.")
        if out.exists() and not os.access(out, os.W_OK):
            raise UserError(f"{out}: The file is read-only.")
        if not _is_stream(out):
            draft = _draft(out)
            draft.touch()
            draft.unlink()
    except OSError as error:
        raise _unwritable(out, error) from error


def deliver(quiz: Quiz, format: str, out: Path | None) -> None:
    """Write the export whole or not at all, and print what it loses on standard error."""
    check_target(format, out)
    put(export(quiz, format), out)
    for loss in losses(quiz, format):
        print(loss, file=sys.stderr)


def put(data: bytes, out: Path | None) -> None:
    if out is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    else:
        try:
            _write(out, data)
        except OSError as error:
            raise _unwritable(out, error) from error


def _write(out: Path, data: bytes) -> None:
    if _is_stream(out):
        out.write_bytes(data)
        return
    draft = _draft(out)
    try:
        draft.touch()
        if out.exists():
            shutil.copymode(out, draft)
        draft.write_bytes(data)
        draft.replace(out.resolve())
    finally:
        draft.unlink(missing_ok=True)


def _is_stream(out: Path) -> bool:
    """A pipe or a device is written into, never replaced."""
    return out.exists() and not out.is_file()


def _draft(out: Path) -> Path:
    return out.resolve().with_name(f".quizgen-{secrets.token_hex(8)}")


def _unwritable(out: Path, error: OSError) -> UserError:
    return UserError(f"{out}: The file cannot be written: {str(error.strerror).lower()}.")
