"""How closely a passage's top ten spans match the experts' explicit answers in FairytaleQA."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from scipy.optimize import linear_sum_assignment

from quizgen.types import STRATEGIES, Document, Request
from worker.analysis import Analysis
from worker.benchmarks._figures import evenly, fairytales, rouge_l
from worker.plan import spans
from worker.training.corpora import fairytale_pairs
from worker.training.passages import by_passage

TOP = 10


def matched(answers: Sequence[str], candidates: Sequence[str]) -> list[float]:
    """Each answer's Rouge-L F1 in the best matching that uses each candidate once."""
    padded = [*candidates, *[""] * len(answers)]
    table = [[rouge_l(answer, one) for one in padded] for answer in answers]
    rows, columns = linear_sum_assignment(table, maximize=True)
    return [table[row][column] for row, column in zip(rows, columns, strict=True)]


def _candidates(analysis: Analysis) -> dict[str, list[str]]:
    parses = analysis.parse(analysis.within(()))
    chosen: dict[str, list[str]] = {
        strategy: [a.text for a in spans.answers(analysis, Request(count=TOP, strategy=strategy))]
        for strategy in STRATEGIES
    }
    chosen["entities"] = [entity.text for parse in parses for entity in parse.ents][:TOP]
    chunks = [chunk.text for parse in parses for chunk in parse.noun_chunks]
    return {**chosen, "noun_chunks": sorted(chunks, key=len, reverse=True)[:TOP]}


def run(data: Path, limit: int | None) -> dict[str, Any]:
    """`limit` caps the passages of the validation split."""
    scores = defaultdict(list)
    for pairs in evenly(by_passage(fairytale_pairs(*fairytales(data))), limit):
        analysis = Analysis(Document(pairs[0].passage, "story"), "story")
        for name, candidates in _candidates(analysis).items():
            scores[name].append(matched([pair.answer for pair in pairs], candidates))
    answers = {name: [one for row in rows for one in row] for name, rows in scores.items()}
    return {
        "passages": len(scores["filtered"]),
        "answers": len(answers["filtered"]),
        "rouge_l": round(fmean(answers["filtered"]), 3),
        "rouge_l_by_passage": round(fmean(map(fmean, scores["filtered"])), 3),
        "others": {
            name: round(fmean(row), 3) for name, row in answers.items() if name != "filtered"
        },
    }
