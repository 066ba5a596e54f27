"""How long each reader and each export takes, on a small and a large generated input."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from quizgen.exports import FORMATS, Quiz, export
from quizgen.readers import read
from quizgen.types import Question
from worker.benchmarks.samples import MAKERS

SMALL, LARGE = 10, 1000


def run(data: Path | None, limit: int | None) -> dict[str, Any]:
    """Seconds by pages read and by questions exported. `limit` sets the large size."""
    sizes = (SMALL, limit or LARGE)
    return {
        "read_seconds_by_pages": {
            suffix: _timed({size: partial(read, make(size), f"a{suffix}") for size in sizes})
            for suffix, make in MAKERS.items()
        },
        "export_seconds_by_questions": {
            name: _timed({size: partial(export, _quiz(size), name) for size in sizes})
            for name in FORMATS
        },
    }


def _timed(calls: dict[int, Callable[[], object]]) -> dict[int, float]:
    next(iter(calls.values()))()  # The first call also imports its parser.
    seconds = {}
    for size, call in calls.items():
        start = perf_counter()
        call()
        seconds[size] = round(perf_counter() - start, 3)
    return seconds


def _quiz(size: int) -> Quiz:
    options = ["silt", "salt", "ash", "peat"]
    questions = [
        Question(f"What does river {n} leave behind?", "silt", "multiple_choice", options=options)
        for n in range(size)
    ]
    return Quiz("Rivers", questions)
