"""Three ways to choose varied answers from scored spans. Each yields spans with their scores."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

import networkx
import numpy as np
from scipy.sparse import csr_matrix

from quizgen.types import Strategy
from worker.analysis import Analysis
from worker.plan.spans.scorer import Phrase
from worker.text import WORD, overlap

#: What is left of a span's worth for each answer that its sentence has already given.
SAME_SENTENCE = 0.55
#: Two answers that share more of their words than this are one answer.
SAME_ANSWER = 0.8
#: `spread` and `sentences` choose among this many spans of each sentence.
_PER_SENTENCE = 6
#: A story's spans are compared with each other in blocks of this many.
_BLOCK = 1500

Ranking = Iterator[tuple[Phrase, float]]


def filtered(analysis: Analysis, phrases: Sequence[Phrase]) -> Ranking:
    """The best spans, less those that are like a better one."""
    return _covering(phrases) if analysis.kind == "story" else _distinct(phrases)


def _distinct(phrases: Sequence[Phrase]) -> Ranking:
    worth = np.array([phrase.worth for phrase in phrases])
    of_sentence, of_key = defaultdict(list), defaultdict(list)
    for row, phrase in enumerate(phrases):
        of_sentence[phrase.sentence].append(row)
        of_key[phrase.key].append(row)
    taken: list[Phrase] = []
    while worth.any():
        row = int(worth.argmax())
        best, score = phrases[row], float(worth[row])
        worth[of_key[best.key]] = 0
        if len(best.key) > 3 and any(overlap(best.text, t.text) > SAME_ANSWER for t in taken):
            continue
        for other in of_sentence[best.sentence]:
            both_terms = best.form == phrases[other].form == "term"
            left = 0.9 if both_terms else SAME_SENTENCE
            worth[other] *= 0 if phrases[other].span.overlaps(best.span) else left
        taken.append(best)
        yield best, score


def _covering(phrases: Sequence[Phrase]) -> Ranking:
    """Each span in turn that comes closest to the likely answers which none before it is near.

    Experts cut one event's answer at different words, so a span earns a share of the chance of
    every span that it shares words with.
    """
    # A bare "$" or "%" has no words to compare.
    worded = (phrase for phrase in phrases if WORD.search(phrase.text))
    order = sorted(worded, key=lambda phrase: -phrase.worth)
    ceiling = 1.0
    for first in range(0, len(order), _BLOCK):
        block = order[first : first + _BLOCK]
        alike = _shared_words(block)
        chances = np.array([phrase.chosen for phrase in block], np.float32)
        fitness = np.array([phrase.worth**0.1 for phrase in block])
        near, covered = alike**1.5, np.zeros(len(block), np.float32)
        while fitness.any():
            gains = (np.maximum(near - covered, 0) @ chances + 1e-9) * fitness
            row = int(gains.argmax())
            covered = np.maximum(covered, near[row])
            fitness[alike[row] > SAME_ANSWER] = 0
            ceiling = min(ceiling, float(1 - np.exp(-2 * gains[row])))
            yield block[row], ceiling


def _shared_words(phrases: Sequence[Phrase]) -> np.ndarray:
    """The F1 of every two spans' words."""
    columns: dict[tuple[str, int], int] = {}
    cells = [
        (row, columns.setdefault((word, repeat), len(columns)))
        for row, phrase in enumerate(phrases)
        for word, count in Counter(WORD.findall(phrase.text.lower())).items()
        for repeat in range(count)
    ]
    bags = csr_matrix((np.ones(len(cells), np.float32), tuple(np.array(cells).T)))
    shared = (bags @ bags.T).toarray()
    return 2 * shared / np.add.outer(shared.diagonal(), shared.diagonal())


def spread(analysis: Analysis, phrases: Sequence[Phrase]) -> Ranking:
    """As k-means++ seeds its centres: far from those before, in meaning and in the text."""
    pool = list(_distinct(_best_of_sentences(phrases)))
    vectors = np.array([phrase.vector for phrase, _ in pool])
    places = np.array([phrase.span.start for phrase, _ in pool])
    worth = np.array([score for _, score in pool])
    distances = np.ones(len(pool))
    for _ in pool:
        scores = np.sqrt(worth) * distances
        row = int(np.where(worth > 0, scores, -1).argmax())
        yield pool[row][0], float(scores[row])
        apart = np.abs(places - places[row]) / max(np.ptp(places), 1)
        distances = np.minimum(distances, (np.clip(1 - vectors @ vectors[row], 0, 1) + apart) / 2)
        worth[row] = 0


def sentences(analysis: Analysis, phrases: Sequence[Phrase]) -> Ranking:
    """The best span of each sentence, in the order of the sentences' PageRank; then the second."""
    of_sentence = defaultdict(list)
    for phrase, _ in _distinct(_best_of_sentences(phrases)):
        of_sentence[phrase.sentence].append(phrase)
    indices = sorted(of_sentence)
    if not indices:
        return
    vectors = analysis.embed(indices)
    alike = np.maximum(vectors @ vectors.T, 0)
    np.fill_diagonal(alike, 0)
    # Only each sentence's nearest neighbours are linked, which keeps a book's graph small.
    alike[alike < np.sort(alike, axis=1)[:, -min(30, len(indices)), None]] = 0
    ranks = networkx.pagerank(networkx.from_numpy_array(alike, create_using=networkx.DiGraph))
    order = sorted(ranks, key=lambda node: -ranks[node])
    ceiling = 1.0
    for turn in range(max(map(len, of_sentence.values()))):
        for node in order:
            for phrase in of_sentence[indices[node]][turn : turn + 1]:
                ceiling = min(ceiling, ranks[node] / ranks[order[0]] * SAME_SENTENCE**turn)
                yield phrase, ceiling


def _best_of_sentences(phrases: Sequence[Phrase]) -> list[Phrase]:
    of_sentence = defaultdict(list)
    for phrase in sorted(phrases, key=lambda phrase: -phrase.worth):
        of_sentence[phrase.sentence].append(phrase)
    return list(chain.from_iterable(group[:_PER_SENTENCE] for group in of_sentence.values()))


STRATEGIES: dict[Strategy, Callable[[Analysis, Sequence[Phrase]], Ranking]] = {
    "filtered": filtered,
    "spread": spread,
    "sentences": sentences,
}
