"""What `generate` and `answers` share: their options, and the requests that those describe."""

from __future__ import annotations

import json
import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from quizgen import types
from quizgen.readers import read_path, read_text
from quizgen.readers.objectives import read_objectives
from quizgen.readers.text import as_text
from quizgen.types import Document, Request, UserError

_OPTIONS = (
    "kind",
    "count",
    "type",
    "attribute",
    "scope",
    "explicitness",
    "method",
    "strategy",
    "all",
    "seed",
)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE", help="a story, transcript or courseware")
    add(
        "--requests",
        type=Path,
        metavar="FILE",
        help="instead of files: JSON Lines, a request a line",
    )
    add("--kind", choices=types.KINDS, help="guessed when absent")
    add("--count", type=int, help="for each file, or for each objective (default: 10)")
    add("--objective", action="append", default=[], metavar="TEXT", help="may be repeated")
    add("--objectives", type=Path, metavar="FILE", help="a list of objectives, as text or CSV")
    add("--strategy", choices=types.STRATEGIES, help="how answer spans are chosen")
    add("--seed", type=int, help="another seed gives other questions (default: 0)")
    add("-o", "--output", type=Path, metavar="OUT", help="default: standard output")


@dataclass(frozen=True)
class Task:
    """One request. `id` marks its results, and `name` its messages."""

    id: Any
    name: str
    document: Document
    request: Request


def run_each(options: dict[str, Any], work: Callable[[Task], None]) -> int:
    """Do the work for every request, and report those that fail. Returns how many did."""
    if bool(options["files"]) == bool(options["requests"]):
        raise CommandError("Name one or more files, or --requests FILE, but not both.")
    defaults = {name: options.get(name) for name in _OPTIONS}
    defaults["objectives"] = [*options["objective"], *_objectives(options["objectives"])]
    Request.from_options(defaults)  # A bad option is reported once, and not for every request.
    failures = 0
    for name, load in _loaders(options, defaults):
        try:
            task = load()
            for warning in task.document.warnings:
                print(f"{name}: {warning}", file=sys.stderr)
            work(task)
        except UserError as error:
            print(f"{name}: {error}", file=sys.stderr)
            failures += 1
    return failures


def _bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        cause = str(error.strerror).lower()
        raise UserError(f"{path}: The file cannot be opened: {cause}.") from error


def _objectives(path: Path | None) -> list[str]:
    if path is None:
        return []
    data = _bytes(path)
    try:
        return read_objectives(data, path.name)
    except UserError as error:
        raise UserError(f"{path}: {error}") from error


def _loaders(
    options: dict[str, Any], defaults: dict[str, Any]
) -> Iterator[tuple[str, Callable[[], Task]]]:
    for path in options["files"]:
        yield (
            str(path),
            partial(_task, str(path), {"file": str(path), "id": str(path)}, defaults, Path()),
        )
    if path := options["requests"]:
        lines = [
            (n, line) for n, line in enumerate(as_text(_bytes(path)).split("\n"), 1) if line.strip()
        ]
        if not lines:
            raise UserError(f"{path}: The file holds no requests.")
        for number, line in lines:
            try:
                given = json.loads(line)
            except (ValueError, RecursionError):
                given = None
            name = f"{path}, line {number}"
            if isinstance(given, dict):
                given.setdefault("id", number)
                name = f"request {given['id']}" + (f" ({given['file']})" if "file" in given else "")
            yield name, partial(_task, name, given, defaults, path.parent)


def _task(name: str, given: Any, defaults: dict[str, Any], folder: Path) -> Task:
    if not isinstance(given, dict):
        raise UserError("The line is not a JSON object.")
    options = dict(given)
    id, text, file = options.pop("id"), options.pop("text", None), options.pop("file", None)
    if (text is None) == (file is None) or not isinstance(file if text is None else text, str):
        raise UserError('A request needs either "text" or "file", as a string.')
    if file is not None and "\0" in file:
        raise UserError("No file has such a name.")
    if "objective" in options:
        options.setdefault("objectives", options.pop("objective"))
    request = Request.from_options({**defaults, **options})
    if file is None:
        return Task(id, name, read_text(text), request)
    # A relative name is looked for here first, and then beside the list of requests.
    here = os.path.exists(file)  # noqa: PTH110 (`Path.exists` raises for a name that is too long)
    return Task(id, name, read_path(Path(file) if here else folder / file), request)
