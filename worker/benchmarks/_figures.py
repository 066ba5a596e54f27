"""What several benchmarks measure with."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from quizgen.types import Document, Question, Request
from worker import pipeline

T = TypeVar("T")


def questions(document: Document, request: Request) -> list[Question]:
    """A run's questions in the order of JSON Lines."""
    events = pipeline.generate(document, request)
    return pipeline.best_first([event for event in events if isinstance(event, Question)])


def sample(items: Sequence[T], limit: int | None) -> list[T]:
    """The same random `limit` of the items each time; a smaller sample is part of a larger."""
    return random.Random(0).sample(list(items), len(items))[:limit]


def evenly(items: Sequence[T], limit: int | None) -> list[T]:
    """At most `limit` of the items, at even steps and in their order."""
    count = min(limit or len(items), len(items))
    return [items[place * len(items) // count] for place in range(count)]


def mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return round(sum(listed) / len(listed), 3) if listed else None


@cache
def _scorer() -> Any:
    from rouge_score.rouge_scorer import RougeScorer

    return RougeScorer(["rougeL"], use_stemmer=False)


def rouge_l(gold: str, text: str) -> float:
    return float(_scorer().score(gold, text)["rougeL"].fmeasure)


def fairytales(data: Path) -> tuple[Path, str]:
    """FairytaleQA's folder, and the split to report on: test where it is there, else validation."""
    folder = data / "fairytaleqa" if (data / "fairytaleqa").is_dir() else data
    return folder, "test" if any(folder.glob("**/questions/test")) else "val"
