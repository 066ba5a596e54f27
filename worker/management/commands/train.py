"""`quizgen train NAME --data PATH`: train one of the project's small models again."""

import logging
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from platformdirs import user_cache_path

from quizgen import question_templates
from quizgen.management.output import check_target
from quizgen.types import UserError

MODELS = (
    "writer",
    "large-writer",
    "planner",
    "ranker",
    "spans",
    "objectives",
    "roles",
    "templates",
    "breaks",
)


def _in_use(name: str) -> Path:
    """Where the product reads this model from."""
    from quizgen.readers.speech import tagger
    from worker.models.store import WEIGHTS

    elsewhere = {"templates": question_templates.PATH, "breaks": tagger.WEIGHTS}
    return elsewhere.get(name, WEIGHTS / f"{name}.safetensors")


class Command(BaseCommand):
    help = "Train a model and replace its weights. A writer's run goes on where it stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("name", choices=MODELS)
        add("--data", type=Path, required=True, help="the public data: see docs/models.md")
        add("--checkpoints", type=Path, default=user_cache_path("quizgen") / "checkpoints")
        add("-o", "--output", type=Path, metavar="OUT", help="default: the weights in use")

    def handle(self, *args: str, name: str, data: Path, checkpoints: Path, **options: Any) -> None:
        if not data.is_dir():
            raise UserError(f"{data}: There is no such folder.")
        out = options["output"] or _in_use(name)
        check_target("text", out)
        logging.basicConfig(format="%(message)s")
        logging.getLogger("worker").setLevel(logging.INFO)
        checkpoints.mkdir(parents=True, exist_ok=True)
        try:
            import_module(f"worker.training.{name.replace('-', '_')}").train(data, checkpoints, out)
        except FileNotFoundError as error:
            raise UserError(f"{error.filename}: {error.strerror}. Check --data.") from error
