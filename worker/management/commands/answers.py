"""`quizgen answers FILE`: list the spans that are worth asking about."""

import json
import sys
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management.base import BaseCommand

from quizgen.management.output import check_target, put
from worker.management import requests


class Command(BaseCommand):
    help = "List the words that are worth asking about, best first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        requests.add_arguments(parser)
        parser.add_argument(
            "--format", choices=("text", "jsonl"), default="text", help="default: text"
        )

    def handle(self, *args: str, format: str, **options: Any) -> None:
        check_target(format, options["output"])
        lines: list[str] = []

        def work(task: requests.Task) -> None:
            from worker import actions

            answers = actions.answers(task.document, task.request)
            for answer in answers:
                if format == "jsonl":
                    lines.append(json.dumps({"request": task.id, **asdict(answer)}))
                else:
                    lines.append(f"{answer.score:.2f}  {' '.join(answer.text.split())}")
            for objective in task.request.objectives:
                if all(answer.objective != objective for answer in answers):
                    print(
                        f"{task.name}: “{objective}” is not covered by the text.", file=sys.stderr
                    )

        failures = requests.run_each(options, work)
        if lines or not failures:
            put("".join(f"{line}\n" for line in lines).encode(), options["output"])
        if failures:
            sys.exit(1)
