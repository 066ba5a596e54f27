"""Ensembles of small networks. Members agree on what is sure, so a low mean is rejected."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from worker.models.runtime import Array
from worker.plan.spans.shortlist import sigmoid

#: The sentence ensemble's outputs: it is in the part of the text that teaches the objective, and
#: a summary, a glossary or a review question on the objective draws on it.
TEACHES, TARGET = range(2)


def vote(weights: Mapping[str, Array], name: str, measures: Array) -> Array:
    """The members' mean chance of each output, for each row of `measures`."""
    scaled = ((measures - weights[f"{name}.centre"]) / weights[f"{name}.scale"]).clip(-4, 4)
    hidden = np.tanh(scaled @ weights[f"{name}.hidden"] + weights[f"{name}.hidden_bias"])
    return sigmoid(hidden @ weights[f"{name}.out"] + weights[f"{name}.out_bias"]).mean(axis=0)
