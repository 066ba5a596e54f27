"""The span classifier's micro-F1 against grades from QA loss, on FairytaleQA validation."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import Any

from quizgen.types import Document
from worker import models
from worker.analysis import Analysis
from worker.benchmarks._figures import evenly
from worker.plan.spans import network
from worker.training.corpora import fairytale_pairs
from worker.training.passages import by_passage
from worker.training.span_grades import Graded, graded

PASSAGES = 60


def _predicted(one: Graded) -> int:
    weights = models.weights("spans")
    hidden, _ = network.forward(weights, one.passage)
    return int(network.grade(weights, hidden, one.passage.measures)[one.row].argmax())


def run(data: Path, limit: int | None) -> dict[str, Any]:
    """Spans are drawn at random from `limit` passages, and each has a question written for it."""
    passages = evenly(by_passage(fairytale_pairs(data, "val")), limit or PASSAGES)
    analyses = (Analysis(Document(pairs[0].passage, "story"), "story") for pairs in passages)
    pairs = [
        (one.grade, _predicted(one)) for one in graded(analyses, models.weights("spans"), likely=0)
    ]
    counts = Counter(network.GRADES[grade] for grade, _ in pairs)
    return {
        "spans": len(pairs),
        # Every span has one grade, so micro-F1 is the share that is graded rightly.
        "micro_f1": round(sum(grade == guess for grade, guess in pairs) / len(pairs), 3),
        "commonest_grade": round(max(counts.values()) / len(pairs), 3),
        "within_one_grade": round(
            sum(abs(grade - guess) <= 1 for grade, guess in pairs) / len(pairs), 3
        ),
        "grades": dict(counts),
    }
