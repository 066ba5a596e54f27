"""Which sentences to parse and encode first, judged without an encoder so that a book is cheap."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Sequence

import numpy as np

from quizgen.readers.speech import is_chatter
from worker import models
from worker.analysis import Analysis, Sentence
from worker.models.runtime import Array
from worker.plan.cues import cues

BUCKETS = 2**15
#: Whether a sentence defines a key term, whether a summary or a review question draws on it, and
#: whether it holds the answer to a question about a story.
DEFINES, MATTERS, NARRATES = range(3)
ROUND_WORDS = 1000


def hashed(names: Iterable[str], buckets: int) -> list[int]:
    return [zlib.crc32(name.encode(errors="replace")) % buckets for name in names]


def sigmoid(logits: Array) -> Array:
    return 1 / (1 + np.exp(-np.clip(logits, -30, 30)))


def salience(analysis: Analysis) -> Array:
    """The chances of `DEFINES`, `MATTERS` and `NARRATES`: a row for each sentence."""
    return judge(analysis, models.weights("spans")["shortlist"])


def judge(analysis: Analysis, weights: Array) -> Array:
    logits = [weights[hashed(found, BUCKETS)].sum(axis=0) for found in cues(analysis)]
    return sigmoid(np.array(logits, np.float32).reshape(-1, weights.shape[1]))


def standing(analysis: Analysis, sentence: Sentence) -> float:
    """What is left of a sentence's worth if it is an aside, a question or classroom talk."""
    if analysis.kind == "story":
        return 1.0
    if sentence.text.endswith("?") or (analysis.kind == "lecture" and is_chatter(sentence.text)):
        return 0.02
    return 0.5 if sentence.role == "aside" else 1.0


def rounds(
    analysis: Analysis, among: Sequence[int], chances: Array | None = None
) -> list[tuple[int, ...]]:
    """These sentences in groups of about `ROUND_WORDS`, the most promising group first."""
    chances = analysis.kept(salience) if chances is None else chances
    if analysis.kind == "story":
        promise = chances[:, NARRATES].copy()
    else:
        promise = chances[:, DEFINES] + 0.3 * chances[:, MATTERS]
    if analysis.document.bold:
        promise[analysis.within(analysis.document.bold)] += 0.3
    order = sorted(among, key=lambda i: -promise[i] * standing(analysis, analysis.sentences[i]))
    return [tuple(sorted(group)) for group in pack(analysis, order, ROUND_WORDS)]


def pack(analysis: Analysis, indices: Iterable[int], words: int) -> list[list[int]]:
    """Cut these sentences, in their order, into groups of at most this many words."""
    groups: list[list[int]] = []
    length = 0
    for index in indices:
        length += analysis.sentences[index].words
        if not groups or length > words:
            groups.append([])
            length = analysis.sentences[index].words
        groups[-1].append(index)
    return groups
