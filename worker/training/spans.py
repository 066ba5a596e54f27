"""Train the answer candidates' models: the sentence shortlist, the span scorer and its grades."""

from __future__ import annotations

import logging
import random
from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from safetensors.numpy import save_file
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from torch.nn import functional

from worker import models
from worker.analysis import Analysis
from worker.models.runtime import Array
from worker.plan.cues import cues
from worker.plan.spans import network, shortlist
from worker.plan.spans.features import SYMBOLS
from worker.training import span_labels
from worker.training.corpora import fairytale_pairs, own_pairs
from worker.training.passages import by_passage, sections
from worker.training.span_grades import Graded, graded
from worker.training.span_labels import Labelled, Lesson

log = logging.getLogger(__name__)

#: The passages with the most answers for their length are used.
STORY_PASSAGES = 2200
EPOCHS = 3
BATCH = 8
RATE = 4e-3
#: How many texts have a few spans graded by QA loss, and how many people's answers join them.
GRADED_TEXTS = 170
EXPERT_GRADES = 200


def lessons(data: Path) -> list[Lesson]:
    stories = by_passage(fairytale_pairs(data / "fairytaleqa", "train"))
    stories.sort(key=lambda pairs: len(pairs[0].passage.split()) / len(pairs))
    return [
        *map(span_labels.from_pairs, [*stories[:STORY_PASSAGES], *by_passage(own_pairs())]),
        *(span_labels.from_section(one) for one in sections(data) if not one.held_out),
    ]


def fit_shortlist(taught: Sequence[Lesson]) -> Array:
    rows = [
        shortlist.hashed(found, shortlist.BUCKETS) for one in taught for found in cues(one.analysis)
    ]
    edges = np.cumsum([0, *map(len, rows)])
    table = csr_matrix(
        (np.ones(edges[-1]), np.concatenate(rows), edges), (len(rows), shortlist.BUCKETS)
    )
    columns = []
    for targets in np.concatenate([span_labels.sentence_targets(one) for one in taught]).T:
        known = ~np.isnan(targets)
        model = LogisticRegression(C=0.04, fit_intercept=False, solver="liblinear", random_state=0)
        columns.append(model.fit(table[known], targets[known]).coef_[0])
    return np.array(columns, np.float32).T


def _initial(measures: int) -> dict[str, Any]:
    width = network.WIDTH
    shapes = {
        "states": (models.EMBEDDING_WIDTH, width),
        **{f"own{layer}": (width, width) for layer in range(network.LAYERS)},
        **{f"around{layer}": (3 * width, width) for layer in range(network.LAYERS)},
        **{f"anchor{anchor}": (width, width) for anchor in range(5)},
        "mean": (width, width),
        "measures": (measures, width),
        "hidden": (width, width),
        "out": (width, 3),
    }
    weights = {name: torch.randn(shape) * 0.6 / shape[0] ** 0.5 for name, shape in shapes.items()}
    weights["symbols"] = torch.randn(SYMBOLS, width) * 0.03
    weights["hidden_bias"] = torch.zeros(width)
    weights["out_bias"] = torch.full((3,), -5.0)
    return {name: weight.requires_grad_() for name, weight in weights.items()}


def _batch(examples: Sequence[Labelled]) -> SimpleNamespace:
    """Several passages as one."""
    parts = [example.passage for example in examples]
    offsets = np.cumsum([0, *(len(part.states) for part in parts[:-1])])
    arrays: dict[str, list[Any]] = {
        "states": [part.states.astype(np.float32) for part in parts],
        "symbols": [part.symbols for part in parts],
        "measures": [part.measures for part in parts],
        "links": [part.links + offset for part, offset in zip(parts, offsets, strict=True)],
        "anchors": [part.anchors + offset for part, offset in zip(parts, offsets, strict=True)],
        "targets": [example.targets for example in examples],
        "weights": [example.weights for example in examples],
    }
    return SimpleNamespace(**{k: torch.from_numpy(np.concatenate(v)) for k, v in arrays.items()})


def _take(table: Any, rows: Any) -> Any:
    return table.index_select(0, rows.reshape(-1)).reshape(*rows.shape, -1)


def _drop(values: Any) -> Any:
    return values * ((torch.rand_like(values) > 0.25) / 0.75)


def fit_scorer(examples: Sequence[Labelled]) -> dict[str, Array]:
    torch.manual_seed(0)
    rng = random.Random(0)
    weights = _initial(examples[0].passage.measures.shape[1])
    optimizer = torch.optim.AdamW(weights.values(), RATE, weight_decay=0.1, fused=True)
    steps = EPOCHS * -(-len(examples) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, steps, pct_start=0.1)
    for epoch in range(EPOCHS):
        order, total = rng.sample(examples, len(examples)), 0.0
        for first in range(0, len(order), BATCH):
            batch = _batch(order[first : first + BATCH])
            _, logits = network.forward(weights, batch, _take, _drop)
            loss = functional.binary_cross_entropy_with_logits(
                logits, batch.targets, batch.weights, reduction="sum"
            )
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
            total += loss.item()
        log.info("Epoch %d: loss %.3f a passage", epoch + 1, total / len(order))
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def fit_grades(
    weights: dict[str, Array], graded: Sequence[Graded], examples: Sequence[Labelled]
) -> dict[str, Array]:
    """The four-grade layer, from grades by QA loss, with people's answers as very good."""
    chosen = [
        (one.passage, int(one.targets[:, network.CHOSEN].argmax()), 0)
        for one in examples
        if one.targets[:, network.CHOSEN].max() > 0.6
    ]
    labels = [(one.passage, one.row, one.grade) for one in graded]
    labels += random.Random(0).sample(chosen, min(len(chosen), EXPERT_GRADES))
    inputs = np.array(
        [[*network.forward(weights, part)[0][row], *part.measures[row]] for part, row, _ in labels]
    )
    centre, scale = inputs.mean(axis=0), inputs.std(axis=0) + 0.1
    model = LogisticRegression(C=0.02, max_iter=500)
    model.fit((inputs - centre) / scale, [grade for _, _, grade in labels])
    slopes = (model.coef_ / scale).T
    return {
        "grade_hidden": slopes[: network.WIDTH],
        "grade_measures": slopes[network.WIDTH :],
        "grade_bias": model.intercept_ - centre @ slopes,
    }


def save(weights: dict[str, Array], out: Path) -> None:
    save_file(
        {name: np.ascontiguousarray(array, np.float16) for name, array in weights.items()}, out
    )


def to_grade(taught: Sequence[Lesson]) -> list[Analysis]:
    """Stories and the project's own passages, half of each, in a fixed random order."""
    rng = random.Random(0)
    stories = [one.analysis for one in taught if one.analysis.kind == "story"]
    others = [o.analysis for o in taught if o.analysis.kind != "story" and o.terms is None]
    halves = [rng.sample(group, min(GRADED_TEXTS // 2, len(group))) for group in (stories, others)]
    return [analysis for pair in zip(*halves, strict=False) for analysis in pair]


def train(data: Path, checkpoints: Path, out: Path) -> None:
    taught = lessons(data)
    weights = {"shortlist": fit_shortlist(taught)}
    examples = [one for lesson in taught for one in span_labels.labelled(lesson, weights)]
    weights |= fit_scorer(examples)
    labels = list(graded(to_grade(taught), weights, likely=0.5))
    save(weights | fit_grades(weights, labels, examples), out)
