"""The punctuation tagger: two bidirectional LSTM layers over word vectors, run in numpy."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

WEIGHTS = Path(__file__).with_name("breaks.safetensors")
#: What may follow a word. The tagger scores these, and last whether the word takes a capital.
MARKS = ("", ",", ".", "?")
LAYERS = 2
#: Rows that stand for no word. A word outside the vocabulary is read as "#" and its ending.
NOTHING, UNKNOWN = "", "#"
LONGEST_ENDING = 3
CLITIC = re.compile(r"(?<=\w)(?:n't|'s|'re|'ve|'ll|'d|'m)$")
_STEMS = {"ca": "can", "wo": "will", "ai": "is", "ok": "okay"}
_KEPT, _MARGIN, _BATCH = 96, 16, 128


def split_word(key: str) -> tuple[str, str]:
    """A lower-case word as the stem and the clitic whose vectors are summed: do, n't."""
    clitic = found[0] if (found := CLITIC.search(key)) else NOTHING
    stem = re.sub(r"\d[\d.,]*", "10", key.removesuffix(clitic))
    return _STEMS.get(stem, stem) or UNKNOWN, clitic


def ending_row(stem: str, rows: Mapping[str, int]) -> int:
    endings = (UNKNOWN + stem[-size:] for size in range(LONGEST_ENDING, 0, -1))
    return rows[next((ending for ending in endings if ending in rows), UNKNOWN)]


def word_rows(key: str, rows: Mapping[str, int]) -> tuple[int, int]:
    stem, clitic = split_word(key)
    known = rows.get(stem) or rows.get(stem.rpartition("-")[2])
    return known or ending_row(stem, rows), rows[clitic]


class Tagger:
    def __init__(self, path: Path) -> None:
        stored = load_file(path)
        spellings = stored.pop("vocabulary").tobytes().decode().split("\n")
        self._spellings = spellings
        self._rows = {word.lower(): row for row, word in enumerate(spellings)}
        self._vectors = stored.pop("vectors")
        self._weights = {name: value.astype(np.float32) for name, value in stored.items()}

    def capitalised(self, key: str) -> str:
        """How a name is spelled: "Paris", "DNA". A word that was never seen is left as it is."""
        stem, clitic = split_word(key)
        if stem not in self._rows or stem + clitic != key:
            return key
        spelling = self._spellings[self._rows[stem]]
        return (spelling.title() if spelling.islower() else spelling) + clitic

    def score(self, keys: Sequence[str]) -> np.ndarray:
        """A row of logits for each lower-case word: one for each of MARKS, then the capital's."""
        known = {key: word_rows(key, self._rows) for key in set(keys)}
        # Overlapping windows run side by side, which is far quicker than one long pass.
        padding = (_MARGIN, _MARGIN + -len(keys) % _KEPT)
        rows = np.pad(np.array([known[key] for key in keys]), (padding, (0, 0)))
        starts = np.arange(0, len(keys), _KEPT)
        offsets = np.arange(_KEPT + 2 * _MARGIN)[:, None]
        scores = [
            self._run(rows[offsets + starts[first : first + _BATCH]])[_MARGIN:-_MARGIN]
            for first in range(0, len(starts), _BATCH)
        ]
        return np.concatenate(scores, 1).swapaxes(0, 1).reshape(-1, len(MARKS) + 1)[: len(keys)]

    def _run(self, rows: np.ndarray) -> np.ndarray:
        states = (self._vectors[rows] * self._weights["scales"][rows]).sum(2)
        states = bilstm(states, self._weights, LAYERS)
        return states @ self._weights["head.weight"].T + self._weights["head.bias"]


def bilstm(states: np.ndarray, weights: Mapping[str, np.ndarray], layers: int) -> np.ndarray:
    """Run torch's bidirectional `lstm`. States are indexed by step, window and feature."""
    for layer in range(layers):
        forward = _lstm(states, weights, f"l{layer}")
        backward = _lstm(states[::-1], weights, f"l{layer}_reverse")[::-1]
        states = np.concatenate([forward, backward], -1)
    return states


def _lstm(inputs: np.ndarray, weights: Mapping[str, np.ndarray], name: str) -> np.ndarray:
    """One direction of a layer."""
    from_input, from_state, bias, state_bias = (
        weights[f"lstm.{part}_{name}"] for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
    )
    steps, windows, width = inputs.shape
    driven = inputs.reshape(-1, width) @ from_input.T + (bias + state_bias)
    state = cell = np.zeros((windows, from_state.shape[1]), np.float32)
    states = []
    for step in driven.reshape(steps, windows, -1):
        admit, keep, new, show = np.split(step + state @ from_state.T, 4, axis=1)
        cell = _sigmoid(keep) * cell + _sigmoid(admit) * np.tanh(new)
        state = _sigmoid(show) * np.tanh(cell)
        states.append(state)
    return np.stack(states)


def _sigmoid(values: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * values)


@cache
def load_tagger() -> Tagger:
    return Tagger(WEIGHTS)
