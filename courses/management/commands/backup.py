"""`quizgen backup`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from courses.services import backup, database


class Command(BaseCommand):
    help = "Write every account, course, upload and question to one file. The app may keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the zip file to write")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        database.require_current()
        self.stdout.write(f"Wrote {backup.backup(file):,} rows to {file}.")
