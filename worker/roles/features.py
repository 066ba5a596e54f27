"""What the tagger reads: a vector for each word, and its place in the parse from a predicate."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from worker import models
from worker.models import store
from worker.models.runtime import Array

Indices = NDArray[np.int64]
# Keys are stored among the weights, and float32 holds whole numbers of 24 bits exactly.
_KEY_MASK = 2**24 - 1
_DISTANCES = (-20, -12, -8, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 8, 12, 20)


def word_vectors(parses: Sequence[Any]) -> list[Array]:
    """For each word, the mean of its pieces' encoder states beside the parser's own state."""
    encoder = models.encoder(store.SYNTAX)
    texts = [[f" {token.text}" for token in parse] for parse in parses]
    encodings = encoder.tokenizer.encode_batch(texts, is_pretokenized=True)
    vectors = []
    for parse, encoding, states in zip(parses, encodings, encoder.states(encodings), strict=True):
        owners = np.array(encoding.word_ids[1:-1])
        pieces = np.equal.outer(np.arange(len(parse)), owners).astype(np.float32)
        means = pieces @ states[1:-1] / pieces.sum(axis=1, keepdims=True).clip(min=1)
        vectors.append(np.hstack([means, parse.tensor]))
    return vectors


def feature_keys(parse: Any, predicates: Sequence[int]) -> Indices:
    """The hashed features of every word for every predicate: (predicates, words, features)."""
    chains = [[token.i, *(above.i for above in token.ancestors)] for token in parse]
    words = [(t.dep_, t.tag_, t.lemma_.lower(), t.left_edge.i, t.right_edge.i) for t in parse]
    return np.array(
        [
            [
                [crc32(f"{n} {name}".encode()) & _KEY_MASK for n, name in enumerate(names)]
                for names in _features(words, chains, predicate)
            ]
            for predicate in predicates
        ]
    )


def _features(
    words: list[tuple[str, str, str, int, int]], chains: list[list[int]], predicate: int
) -> list[tuple[str, ...]]:
    above = chains[predicate]
    _, verb_tag, verb, _, _ = words[predicate]
    below = {words[chain[0]][0] for chain in chains if chain[1:2] == [predicate]}
    shape = f"{verb_tag} {sorted(below & {'nsubj', 'nsubjpass', 'auxpass', 'dobj', 'dative'})}"
    voice = "passive" if "auxpass" in below else verb_tag[:2]
    distances = np.searchsorted(_DISTANCES, np.arange(len(words)) - predicate)
    features: list[tuple[str, ...]] = []
    for index, chain in enumerate(chains):
        down = [step for step in chain if step not in above]
        meeting = chain[len(down)] if len(down) < len(chain) else above[-1]
        up = [words[step][0] for step in above[: above.index(meeting)]]
        # The phrase that hangs from the predicate or from one of its heads, and holds this word.
        top = down[-1] if down else index
        relation, tag, head, left, right = words[top]
        route = f"{up[:3]} {relation if down else '^'} {index < predicate}"
        edges = f"{index == left} {index == top} {index == right}"
        marker = words[left][2] if relation in ("advcl", "ccomp", "xcomp") else head
        near = bool(down) and not up
        features.append(
            (
                f"{words[index][0]} {words[index][1][:2]}",
                str(distances[index]),
                f"{min(len(up), 4)} {min(len(down), 3)} {edges}",
                f"{route} {voice}",
                f"{route} {tag[:2]} {index == left}",
                f"{min(len(up), 2)} {relation} {marker}" if down else "",
                f"{verb} {voice} {relation}" if near else "",
                f"{verb} {marker}" if near and relation == "prep" else "",
                verb,
                shape,
            )
        )
    return features


def feature_rows(keys: Indices, known: NDArray[Any]) -> Indices:
    """Each key's row in the table of the sorted `known` keys. Row 0 is for the others."""
    places = np.searchsorted(known, keys).clip(max=len(known) - 1)
    return np.where(known[places] == keys, places + 1, 0)
