"""The PropBank tagger: a small BiLSTM that reads a sentence once for each predicate."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quizgen.readers.speech.tagger import bilstm
from worker import models
from worker.models.runtime import Array
from worker.roles.features import Indices, feature_keys, feature_rows, word_vectors

LAYERS = 2
CORE = ("ARG0", "ARG1", "ARG2", "ARG3", "ARG4")
_MODIFIERS = (
    "TMP", "ADV", "MOD", "NEG", "ADJ", "LOC", "MNR", "DIS", "EXT",
    "PRP", "CAU", "PRR", "LVB", "DIR", "PRD", "GOL", "CXN", "COM",
)  # fmt: skip
#: Tag 0 is outside every argument. Role n begins with tag 2n + 1 and goes on with tag 2n + 2.
ROLES = (
    *CORE,
    *(f"ARGM-{name}" for name in _MODIFIERS),
    *("R-ARG0", "R-ARG1", "R-ARG2", "R-ARGM-LOC", "R-ARGM-TMP"),
    *("C-V", "C-ARG1", "C-ARG2", "C-ARGM-CXN"),
)
#: Chosen on the held-out part of the training data.
LEAST_SCORE, SOFTENING = 0.4, 0.6


@dataclass(frozen=True)
class Argument:
    """Words `start` to `end` (exclusive) play `role`. `score` runs from 0 to 1."""

    role: str
    start: int
    end: int
    score: float = 1.0


@dataclass(frozen=True)
class Frame:
    """The index of a predicate among its sentence's words, and its arguments from left to right."""

    predicate: int
    arguments: tuple[Argument, ...]


def verbs(parse: Any) -> list[int]:
    """The predicates that questions are made from: every verb but the auxiliaries."""
    return [t.i for t in parse if t.tag_.startswith("VB") and t.dep_ not in ("aux", "auxpass")]


def tag(
    parses: Sequence[Any], predicates: Sequence[Sequence[int]] | None = None
) -> list[list[Frame]]:
    """The frames of each parsed sentence: of its verbs, unless `predicates` are given."""
    weights = models.weights("roles")
    predicates = predicates or [verbs(parse) for parse in parses]
    wanted = [number for number, indices in enumerate(predicates) if indices]
    frames: list[list[Frame]] = [[] for _ in parses]
    for number, vectors in zip(wanted, word_vectors([parses[n] for n in wanted]), strict=True):
        indices = list(predicates[number])
        rows = feature_rows(feature_keys(parses[number], indices), weights["keys"])
        chances = models.softmax(_logits(weights, vectors, indices, rows))
        frames[number] = [decode(*pair) for pair in zip(indices, chances, strict=True)]
    return frames


def _logits(
    weights: Mapping[str, Array], vectors: Array, predicates: list[int], rows: Indices
) -> Array:
    def linear(name: str, inputs: Array) -> Array:
        return inputs @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    vectors = (vectors - weights["mean"]) / weights["spread"]
    word, word_gate = np.split(linear("word", vectors), 2, axis=-1)
    verb, verb_gate = np.split(linear("verb", vectors[predicates])[:, None], 2, axis=-1)
    features = (weights["table.weight"][rows] * weights["table.scale"][rows]).sum(2)
    inputs = word + verb + word_gate * np.tanh(verb_gate) + features
    states = bilstm(inputs.swapaxes(0, 1), weights, LAYERS).swapaxes(0, 1)
    return linear("head", np.concatenate([states, inputs], -1))


def decode(predicate: int, chances: Array) -> Frame:
    """The likeliest arguments that overlap neither each other nor the predicate.

    `chances` holds each word's tag probabilities. A numbered role is given once.
    """
    softened = chances.astype(np.float64) ** SOFTENING
    softened[predicate] = 0
    softened[predicate, 0] = 1
    found = _spans(softened / softened.sum(axis=1, keepdims=True))
    kept: list[Argument] = []
    for one in sorted(found, key=lambda argument: -argument.score):
        if one.score > LEAST_SCORE and not any(_clash(one, other) for other in kept):
            kept.append(one)
    return Frame(predicate, tuple(sorted(kept, key=lambda argument: argument.start)))


def _spans(chances: NDArray[np.float64]) -> Iterator[Argument]:
    """Each likely span, scored by its share of all well-formed taggings (forward-backward)."""
    outside, begins, goes_on = chances[:, 0], chances[:, 1::2], chances[:, 2::2]
    words = len(chances)
    before, inside = np.ones(words + 1), np.zeros(len(ROLES))
    for i in range(words):
        inside = before[i] * begins[i] + inside * goes_on[i]
        before[i + 1] = before[i] * outside[i] + inside.sum()
    # The weight of the words from i on: when none goes on from before, and when a role may.
    fresh, onward = np.ones(words + 1), np.ones((words + 1, len(ROLES)))
    for i in reversed(range(words)):
        fresh[i] = outside[i] * fresh[i + 1] + begins[i] @ onward[i + 1]
        onward[i] = fresh[i] + goes_on[i] * onward[i + 1]
    opened = before[:-1, None] * begins / before[-1]
    for start, role in np.argwhere(opened * onward[1:] > LEAST_SCORE).tolist():
        reach = opened[start, role] * np.append(1, goes_on[start + 1 :, role].cumprod())
        scores = reach * fresh[start + 1 :]
        yield Argument(ROLES[role], start, start + 1 + int(scores.argmax()), float(scores.max()))


def _clash(one: Argument, other: Argument) -> bool:
    overlap = one.start < other.end and other.start < one.end
    return overlap or (one.role == other.role and one.role in CORE)
