"""MAP@1 with no controls, with controls, and with controls and plan."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from worker import models
from worker.benchmarks._figures import mean, questions, rouge_l
from worker.benchmarks.stories import golds, labelled, passage_of
from worker.training.corpora import Pair
from worker.write.prompt import PLAIN, Ask


def _unplanned(pairs: list[Pair], *, controls: bool) -> list[str]:
    """The writer on the whole passage, with no sentence marked."""
    asks = [
        Ask(
            [(gold.passage, False)],
            kind="story",
            controls=(gold.form, gold.scope, gold.explicitness) if controls else (),
        )
        for gold in pairs
    ]
    written = models.writer().generate(list(map(PLAIN.source, asks)), opening=PLAIN.verdicts)
    return [outputs[0].text if outputs else "" for outputs in written]


def _planned(gold: Pair) -> str:
    return "".join(
        f"{q.question} {q.answer}" for q in questions(passage_of(gold), labelled(gold, 1))
    )


def run(data: Path, limit: int | None) -> dict[str, Any]:
    pairs = golds(data, limit)
    texts = {
        "no_controls": _unplanned(pairs, controls=False),
        "controls": _unplanned(pairs, controls=True),
        "controls_and_plan": [_planned(gold) for gold in pairs],
    }
    wanted = [f"{gold.question} {gold.answer}" for gold in pairs]
    return {
        "pairs": len(pairs),
        **{name: mean(map(rouge_l, wanted, own)) for name, own in texts.items()},
    }
