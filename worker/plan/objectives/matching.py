"""How closely a text and each of its sentences match a subject: what the ensembles read."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from worker import models
from worker.analysis import Analysis
from worker.models.runtime import Array
from worker.plan.objectives.wording import stems, subject_words
from worker.plan.spans.features import Indices

#: At most this many sentences are encoded for a subject. Words choose them in a longer text.
MOST_SENTENCES = 100
#: The likeness of a sentence that was not encoded.
_UNRELATED = 0.1


class Index:
    """Which sentences hold each stem and each pair of stems, in their text and in their heading."""

    def __init__(self, analysis: Analysis) -> None:
        self.text: dict[object, list[int]] = defaultdict(list)
        self.heading: dict[object, list[int]] = defaultdict(list)
        #: The vectors of the headings and subjects that have been met.
        self.vectors: dict[str, Array] = {}
        for sentence in analysis.sentences:
            for places, text in ((self.text, sentence.text), (self.heading, sentence.heading)):
                for key in {*stems(text), *pairwise(stems(text))}:
                    places[key].append(sentence.index)

    def embed(self, texts: Sequence[str]) -> Array:
        missing = sorted(set(texts) - self.vectors.keys())
        self.vectors.update(zip(missing, models.embed(missing), strict=True))
        return np.array([self.vectors[text] for text in texts])


def _rarity(word: str) -> float:
    """From 0.3 for the commonest words to 1.5. The vocabulary is in order of frequency."""
    ids = models.encoder(models.store.EMBEDDER).tokenizer.encode(word).ids[1:-1]
    return 1.5 if len(ids) != 1 else 0.3 + 0.4 * math.log(max(ids[0], 2000) / 2000)


def _around(values: Array, reach: int) -> Array:
    """The mean of each row and those within `reach` of it."""
    sums = np.concatenate([np.zeros_like(values[:1]), values.cumsum(axis=0)])
    rows = np.arange(len(values))
    low, high = np.maximum(rows - reach, 0), np.minimum(rows + reach + 1, len(values))
    return ((sums[high] - sums[low]).T / (high - low)).T


class Match:
    """A subject against the sentences `among`. Every array has a row for each of those."""

    def __init__(self, analysis: Analysis, subject: str, among: Sequence[int]) -> None:
        self.analysis, self.subject, self.among = analysis, subject, np.array(among)
        self.index = analysis.kept(Index)
        words = subject_words(subject) or {subject: subject}
        pairs = [pair for pair in pairwise(stems(subject)) if words.keys() >= set(pair)]
        self.rarities = np.array([_rarity(word) for word in words.values()])
        self.held = self._table(self.index.text, list(words))
        self.headed = self._table(self.index.heading, list(words))
        self.pairs = self._table(self.index.text, pairs) if pairs else self.held[:, :0]
        # Within the text, a word tells for more the fewer sentences hold it.
        telling = self.rarities * np.log(1 + (len(among) + 5) / (self.held.sum(axis=0) + 2))
        self.telling = telling / telling.sum()

    def _table(self, places: dict[object, list[int]], keys: Sequence[object]) -> Array:
        table = np.zeros((len(self.analysis.sentences), len(keys)), np.float32)
        for column, key in enumerate(keys):
            table[places.get(key, []), column] = 1
        return table[self.among]

    @cached_property
    def shortlist(self) -> Indices:
        """The rows of the sentences that are encoded."""
        words = self.held @ self.telling
        promise = words + 3 * _around(words, 3) + 0.5 * self.headed @ self.telling
        return np.sort(np.argsort(-promise, kind="stable")[:MOST_SENTENCES])

    @cached_property
    def likeness(self) -> tuple[Array, Array, Array]:
        """The subject's likeness to each sentence, to its neighbourhood, and to its heading."""
        indices = self.among[self.shortlist].tolist()
        vectors, (subject,) = self.analysis.embed(indices), self.index.embed([self.subject])
        headings = [self.analysis.sentences[index].heading for index in indices]
        alone, near, heading = np.full((3, len(self.among)), _UNRELATED, np.float32)
        alone[self.shortlist] = vectors @ subject
        pooled = (np.abs(np.subtract.outer(indices, indices)) <= 2).astype(np.float32) @ vectors
        near[self.shortlist] = pooled @ subject / np.linalg.norm(pooled, axis=1)
        heading[self.shortlist] = (self.index.embed(headings) @ subject) * list(map(bool, headings))
        return alone, near, heading

    def of_text(self) -> Array:
        """The measures that say whether the text teaches the subject at all."""
        alone, near, heading = self.likeness
        weights = self.rarities / self.rarities.sum()
        either = np.maximum(self.held, self.headed)
        counts, top = either.sum(axis=0), np.sort(alone)[::-1]
        missing = self.rarities * (counts == 0)
        best = int(near.argmax())
        close = either[max(best - 6, 0) : best + 7]
        pairs = self.pairs.sum(axis=0)
        measures = [
            *(top[:count].mean() for count in (1, 3, 10)),
            near.max(),
            heading[self.shortlist].max(),
            any(self.analysis.sentences[index].heading for index in self.among[self.shortlist]),
            min(math.log(len(self.among)), 6),
            math.log(len(weights)),
            self.rarities.max(),
            weights @ (counts > 0),
            missing.max(),
            min(missing.sum(), 4),
            weights @ np.log1p(counts.clip(max=30)),
            np.log1p(min(counts.min(), 30)),
            np.log1p(min(counts[self.rarities.argmax()], 30)),
            (self.held @ weights).max(),
            ((_around(either, 2) > 0) @ weights).max(),
            (self.headed @ weights).max(),
            close.max(axis=0) @ weights,
            close.mean(axis=0) @ weights,
            len(pairs) > 0,
            (pairs > 0).sum() / max(len(pairs), 1),
            np.log1p(pairs.clip(max=15)).sum() / max(len(pairs), 1),
        ]
        return np.array(measures, np.float32)

    def of_sentences(self) -> Array:
        """The measures that say whether a sentence serves the subject, for the shortlist."""
        alone, near, heading = self.likeness
        sentences = self.analysis.sentences
        words, wide = self.held @ self.telling, _around(alone, 12)
        nearby = _around(words, 12)
        chosen = [sentences[index] for index in self.among]
        measures = [
            *(values - shift for values in (alone, near, wide) for shift in (0, values.max())),
            _around(alone, 40) - _around(alone, 40).max(),
            heading,
            heading - heading.max(),
            words,
            words - words.max(),
            (_around(self.held, 2) > 0) @ self.telling,
            nearby - nearby.max(),
            self.headed @ self.telling,
            self.pairs.sum(axis=1) / max(self.pairs.shape[1], 1),
            [bool(one.heading) for one in chosen],
            [math.log(one.words) for one in chosen],
            [one.role == "aside" for one in chosen],
            [not one.index or sentences[one.index - 1].block != one.block for one in chosen],
        ]
        return np.array(measures, np.float32).T[self.shortlist]
