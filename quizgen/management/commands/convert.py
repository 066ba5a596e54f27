"""`quizgen convert QUESTIONS --format F -o OUT`: the project's own files in any export format."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from quizgen.exports import FORMATS, Quiz, read_questions
from quizgen.management.output import check_target, deliver
from quizgen.readers import MAX_BYTES, read_path
from quizgen.types import UserError


class Command(BaseCommand):
    help = "Write the questions of a CSV or JSON Lines file in another format."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path, metavar="QUESTIONS", help="a CSV or JSON Lines file")
        add("--format", choices=FORMATS, default="text", help="default: text")
        add("-o", "--output", type=Path, metavar="OUT", help="default: standard output")
        add("--title", help="names the quiz and fixes its identifiers; default: the file's name")
        add("--passage", type=Path, metavar="FILE", help="a text to show with the questions")

    def handle(self, *args: str, file: Path, format: str, **options: Any) -> None:
        try:
            check_target(format, options["output"])
            quiz = _quiz(file, options["title"], options["passage"])
            deliver(quiz, format, options["output"])
        except UserError as error:
            raise CommandError(error) from error


def _quiz(file: Path, title: str | None, passage: Path | None) -> Quiz:
    with _blaming(file), file.open("rb") as stream:
        quiz = Quiz(title or file.stem, read_questions(stream.read(MAX_BYTES + 1), file.name))
    if passage is None:
        return quiz
    with _blaming(passage):
        return replace(quiz, passage=read_path(passage).text)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Put the file's name before any fault in reading it."""
    try:
        yield
    except OSError as error:
        cause = str(error.strerror).lower()
        raise UserError(f"{path}: The file cannot be opened: {cause}.") from error
    except UserError as error:
        raise UserError(f"{path}: {error}") from error
