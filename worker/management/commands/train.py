"""`quizgen train NAME --data PATH`: train one of the project's small models again."""

import logging
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from platformdirs import user_cache_path

from quizgen import question_templates
from quizgen.types import UserError

MODELS = ("writer", "planner", "ranker", "spans", "objectives", "roles", "templates", "breaks")


class Command(BaseCommand):
    help = "Train a model and replace its weights. An interrupted run goes on where it stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("name", choices=MODELS)
        add("--data", type=Path, required=True, help="the public data: see docs/models.md")
        add("--checkpoints", type=Path, default=user_cache_path("quizgen") / "checkpoints")
        add("-o", "--output", type=Path, metavar="OUT", help="default: the weights in use")

    def handle(self, *args: str, name: str, data: Path, checkpoints: Path, **options: Any) -> None:
        from worker.models.store import WEIGHTS

        if not data.is_dir():
            raise UserError(f"{data}: There is no such folder.")
        logging.basicConfig(format="%(message)s")
        logging.getLogger("worker").setLevel(logging.INFO)
        checkpoints.mkdir(parents=True, exist_ok=True)
        in_use = question_templates.PATH if name == "templates" else WEIGHTS / f"{name}.safetensors"
        out = options["output"] or in_use
        try:
            import_module(f"worker.training.{name}").train(data, checkpoints, out)
        except FileNotFoundError as error:
            raise UserError(f"{error.filename}: {error.strerror}. Check --data.") from error
