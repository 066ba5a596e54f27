"""What the span scorer reads: a passage's encoder states, its parse and the document around it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from quizgen.types import Span
from worker import models
from worker.analysis import Analysis, Sentence
from worker.models.runtime import Array
from worker.plan.spans.mentions import MAX_WORDS, Key, Mentions, key_of
from worker.plan.spans.phrases import SOURCES, phrases
from worker.plan.spans.shortlist import hashed, pack
from worker.text import lemmas

PASSAGE_WORDS = 200
SYMBOLS = 4096
_LENGTHS = (1, 2, 3, 4, 6, 8, 11, 15, 20, 26)
#: The encoder's vocabulary is in order of frequency. Words before this place are told apart.
_COMMON = 2700

Indices = NDArray[np.int64]


@dataclass(frozen=True)
class Passage:
    """Sentences that are encoded together. Row 0 of the token arrays stands for "no token"."""

    #: For each token: its state, its hashed symbols, and the rows before, after and above it.
    states: Array
    symbols: Indices
    links: Indices
    #: For each span: the rows of its first, last and head tokens, and of those before and after it.
    anchors: Indices
    measures: Array
    spans: list[Span]
    #: Each span's sentence, and its first token and the one after its last in that parse.
    places: list[tuple[int, int, int]]


def passages(analysis: Analysis, indices: Sequence[int]) -> list[Passage]:
    """These sentences, in passages that take one pass of the encoder each."""
    analysis.parse(indices)
    groups = pack(analysis, indices, PASSAGE_WORDS)
    encoder = models.encoder(models.store.EMBEDDER)
    encodings = encoder.tokenizer.encode_batch([analysis.text(group) for group in groups])
    states = [encoder.states([encoding])[0] for encoding in encodings]
    built = (_passage(analysis, *parts) for parts in zip(groups, encodings, states, strict=True))
    return [passage for passage in built if passage.spans]


def _passage(analysis: Analysis, group: list[int], encoding: Any, pieces: Array) -> Passage:
    mentions = analysis.kept(Mentions)
    ids = encoding.ids
    piece_starts = np.array([start for start, _ in encoding.offsets[1:-1]])
    bounds, symbols, links = [(0, 1)], [[0] * 6], [(0, 0, 0)]
    anchors, measures, spans, places = [], [], [], []
    offset = 0
    for place, (index, parse) in enumerate(zip(group, analysis.parse(group), strict=True)):
        sentence, base, size = analysis.sentences[index], len(links), len(parse)
        starts = [token.idx for token in parse]
        ends = [token.idx + len(token) for token in parse]
        lows = np.maximum(np.searchsorted(piece_starts, np.add(starts, offset), "right"), 1)
        highs = np.maximum(np.searchsorted(piece_starts, np.add(ends, offset)) + 1, lows + 1)
        rows = [0, *range(base, base + size), 0]
        for token, low, high in zip(parse, lows.tolist(), highs.tolist(), strict=True):
            bounds.append((low, high))
            symbols.append(hashed(_symbols(token, ids[low:high], index, mentions), SYMBOLS))
            links.append((rows[token.i], rows[token.i + 2], base + token.head.i))
        depths = [sum(1 for _ in token.ancestors) for token in parse]
        setting = _setting(analysis, sentence, place / len(group), len(group))
        words = [token.text for token in parse]
        for (first, end), sources in phrases(parse).items():
            head = min(range(first, end), key=depths.__getitem__)
            anchors.append((base + first, base + end - 1, base + head, rows[first], rows[end + 1]))
            short = end - first <= MAX_WORDS + 3
            key = key_of(sentence.text[starts[first] : ends[end - 1]]) if short else ()
            around = (
                key_of(words[first - 1]) if first else (),
                key_of("".join(words[end : end + 1])),
            )
            measures.append(
                [
                    *setting,
                    *(source in sources for source in SOURCES),
                    *(end - first > length for length in _LENGTHS),
                    first / size,
                    end / size,
                    min(depths[head], 6) / 3,
                    "," in words[first:end],
                    *_recurrence(key, around, sentence, mentions),
                ]
            )
            spans.append(Span(sentence.start + starts[first], sentence.start + ends[end - 1]))
            places.append((index, first, end))
        offset += len(sentence.text) + 1
    sums = np.concatenate([np.zeros_like(pieces[:1]), pieces.cumsum(axis=0)])
    low, high = np.array(bounds).T
    states = (sums[high] - sums[low]) / (high - low)[:, None].astype(np.float32)
    arrays = (np.array(symbols), np.array(links), np.array(anchors), np.array(measures, np.float32))
    return Passage(states, *arrays, spans, places)


def _symbols(token: Any, ids: list[int], index: int, mentions: Mentions) -> list[str]:
    key = key_of(token.text)
    count = min(mentions.counts[key].bit_length(), 5)
    return [
        f"word={ids[0] if len(ids) == 1 and ids[0] < _COMMON else None}",
        f"rarity={int(2 * math.log2(max(*ids, _COMMON)))} pieces={min(len(ids), 4)}",
        f"tag={token.tag_}",
        f"dep={token.dep_}",
        f"entity={token.ent_type_} capital={token.i > 0 and token.text[0].isupper()}",
        f"count={count} first={mentions.firsts.get(key) == index}",
    ]


def _setting(analysis: Analysis, sentence: Sentence, place: float, among: int) -> list[float]:
    story = analysis.kind == "story"
    before = analysis.sentences[sentence.index - 1] if sentence.index else None
    return [
        story,
        story * place,
        story * (place == 0),
        story * math.log(among) / 2,
        math.log(sentence.words) / 3,
        before is None or before.block != sentence.block,
        before is None or before.section != sentence.section,
        sentence.role == "item",
        sentence.role == "table",
        sentence.role == "aside",
    ]


def _recurrence(
    key: Key, around: tuple[Key, Key], sentence: Sentence, seen: Mentions
) -> list[float]:
    """Whether the document returns to the phrase, and to all of it and no more than it."""
    count = seen.counts[key]
    if not count:
        return [0.0] * 11
    return [
        1,
        min(math.log(count), 3.5) / 2,
        count > 1,
        seen.firsts[key] == sentence.index,
        sentence.index - seen.firsts[key] <= 3,
        count / (seen.counts[key[1:]] or count),
        seen.counts[around[0] + key] / count if around[0] else 0,
        seen.counts[key + around[1]] / count if around[1] else 0,
        key in seen.headings,
        key in seen.in_headings,
        key in seen.in_headings and lemmas(" ".join(key)) <= lemmas(sentence.heading),
    ]
