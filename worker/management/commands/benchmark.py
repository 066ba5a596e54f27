"""`quizgen benchmark NAME --data PATH`: measure quality or speed."""

import json
import pkgutil
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from quizgen.types import UserError


def _modules() -> dict[str, str]:
    """Each benchmark's name and module. A module that begins with `_` only serves the others."""
    return {
        module.name.replace("_", "-"): f"{package}.{module.name}"
        for package in ("worker.benchmarks", "worker.management.benchmarks", "courses.benchmarks")
        for module in pkgutil.iter_modules(import_module(package).__path__)
        if not module.name.startswith("_")
    }


class Command(BaseCommand):
    help = "Run one benchmark, and print its figures as a JSON object on the last line."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", choices=sorted(_modules()))
        parser.add_argument("--data", type=Path, default=Path(), help="see docs/benchmarks.md")
        parser.add_argument("--limit", type=int, help="measure on at most this many items")

    def handle(self, *args: str, name: str, data: Path, limit: int | None, **options: Any) -> None:
        if not data.exists():
            raise UserError(f"{data}: There is no such file or folder.")
        if limit is not None and limit < 1:
            raise UserError("--limit must be at least 1.")
        try:
            figures = import_module(_modules()[name]).run(data, limit)
        except (FileNotFoundError, IsADirectoryError, NotADirectoryError) as error:
            raise UserError(f"{error.filename}: {error.strerror}. Check --data.") from error
        self.stdout.write(json.dumps(figures))
