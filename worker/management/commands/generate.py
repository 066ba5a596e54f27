"""`quizgen generate FILE…`: write questions, with no server."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.core.management.base import BaseCommand

from quizgen import types
from quizgen.exports import FORMATS, Quiz
from quizgen.management.output import check_target, deliver
from quizgen.types import Question
from worker.management import requests


class Command(BaseCommand):
    help = "Write questions about stories, lecture transcripts or courseware."

    def add_arguments(self, parser: ArgumentParser) -> None:
        requests.add_arguments(parser)
        add = parser.add_argument
        add(
            "--type",
            choices=types.QUESTION_TYPES,
            action="append",
            help="repeat it for a mixed quiz",
        )
        add("--attribute", choices=types.ATTRIBUTES)
        add("--scope", choices=types.SCOPES)
        add("--explicitness", choices=types.EXPLICITNESS)
        add("--method", choices=types.METHODS, help="default: auto")
        add(
            "--all", action="store_true", help="fill up to the count with what the checks set aside"
        )
        add("--format", choices=FORMATS, default="text", help="default: text")

    def handle(self, *args: str, format: str, **options: Any) -> None:
        check_target(format, options["output"])
        questions: list[Question] = []
        titles: list[str] = []

        def work(task: requests.Task) -> None:
            own: list[Question] = []
            try:
                own.extend(_generate(task))
            finally:  # What was written before a failure is kept.
                questions.extend(_ordered(own, format))
            titles.append(task.document.title)

        failures = requests.run_each(options, work)
        if titles or questions:
            title = titles[0] if len(titles) == 1 else ", ".join(filter(None, titles[:3]))
            deliver(Quiz(title, questions), format, options["output"])
        if failures:
            sys.exit(1)


def _generate(task: requests.Task) -> Iterator[Question]:
    from worker import pipeline
    from worker.drafts import Progress

    clear = "\r\033[K" if sys.stderr.isatty() else ""
    for event in pipeline.generate(task.document, task.request):
        if isinstance(event, Question):
            yield replace(event, request=task.id)
        elif not isinstance(event, Progress):
            print(f"{clear}{task.name}: {event.message}", file=sys.stderr)
        elif clear:
            print(f"{clear}{task.name}: {event.done} of {event.total}", end="", file=sys.stderr)
    print(clear, end="", file=sys.stderr)


def _ordered(questions: list[Question], format: str) -> list[Question]:
    """JSON Lines come best first, and a quiz follows its text. What was set aside comes last."""
    from worker import pipeline

    if format == "jsonl":
        return pipeline.best_first(questions)
    return sorted(questions, key=lambda q: (bool(q.rejected), q.evidence[0].start))
