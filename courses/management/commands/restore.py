"""`quizgen restore`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from courses.services import backup, database


class Command(BaseCommand):
    help = "Read a backup into a database that has no accounts yet, SQLite or PostgreSQL."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `quizgen backup` wrote")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        database.migrate()
        count = backup.restore(file)
        database.migrate()  # The backup may be from an older release.
        self.stdout.write(f"Restored {count:,} rows from {file}.")
