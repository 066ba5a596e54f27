"""`quizgen extract FILE`: the text as the app reads it."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from quizgen.readers import read_path
from quizgen.types import UserError


class Command(BaseCommand):
    help = "Print a file's text as the app reads it. Evidence offsets count its characters."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        try:
            document = read_path(file)
        except UserError as error:
            raise CommandError(f"{file}: {error}") from error
        # A terminal gets a closing line break, so that the prompt starts on its own line.
        self.stdout.write(document.text, ending="\n" if self.stdout.isatty() else "")
        for warning in document.warnings:
            self.stderr.write(f"{file}: {warning}")
