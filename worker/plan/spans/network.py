"""The span scorer's layers. They run on numpy's arrays, and on torch's tensors in training."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from worker import models
from worker.models.runtime import Array

WIDTH = 64
LAYERS = 2
#: The first outputs: an expert would ask for the span; it is a key term; it is defined here.
CHOSEN, TERM, DEFINED = range(3)
GRADES = ("very good", "good", "average", "unusable")


def forward(
    weights: Mapping[str, Any],
    passage: Any,
    take: Callable[[Any, Any], Any] = lambda table, rows: table[rows],
    drop: Callable[[Any], Any] = lambda values: values,
) -> tuple[Any, Any]:
    """The last hidden layer and the logits of every span of a `Passage`."""
    tokens = drop(passage.states @ weights["states"]) + take(
        weights["symbols"], passage.symbols
    ).sum(1)
    for layer in range(LAYERS):
        around = take(tokens, passage.links).reshape(len(tokens), -1)
        mixed = tokens @ weights[f"own{layer}"] + around @ weights[f"around{layer}"]
        tokens = tokens + drop(mixed.clip(min=0))
    first, last = passage.anchors[:, 0], passage.anchors[:, 1]
    sums = (tokens @ weights["mean"]).cumsum(0)
    hidden = (take(sums, last) - take(sums, first - 1)) / (last - first + 1)[:, None]
    hidden = hidden + passage.measures @ weights["measures"]
    for anchor in range(passage.anchors.shape[1]):
        hidden = hidden + take(tokens @ weights[f"anchor{anchor}"], passage.anchors[:, anchor])
    hidden = (hidden.clip(min=0) @ weights["hidden"] + weights["hidden_bias"]).clip(min=0)
    return hidden, hidden @ weights["out"] + weights["out_bias"]


def grade(weights: Mapping[str, Array], hidden: Array, measures: Array) -> Array:
    """The chance of each of `GRADES` for every span."""
    logits = hidden @ weights["grade_hidden"] + measures @ weights["grade_measures"]
    return models.softmax(logits + weights["grade_bias"])
