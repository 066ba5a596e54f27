"""The phrases and clauses of a parsed sentence that could be an answer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from worker.text import STOP_WORDS

MAX_TOKENS = 32
MAX_TERM_TOKENS = 6
#: The ways in which a span is found. One span is often found in several.
SOURCES = ("subtree", "opening", "predicate", "clause", "noun", "words", "entity", "stretch")

_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_LOOSE = ("cc", "mark", "punct", "intj")
_BRACKETS = {"(": ")", "[": "]", "“": "”"}
_PAUSES = frozenset(',;:"“”()—') | {"--"}

Found = Iterator[tuple[int, int, str]]


def phrases(parse: Any) -> dict[tuple[int, int], set[str]]:
    """Each span as its first token and the one after its last, with the ways it was found."""
    words = [token.text for token in parse]
    wordy = [word in ("%", "$") or any(map(str.isalnum, word)) for word in words]
    tight = [not token.whitespace_ for token in parse]
    telling = [w and word.lower() not in STOP_WORDS for w, word in zip(wordy, words, strict=True)]
    spans = defaultdict(set)
    for first, end, source in (
        *_from_tree(parse),
        *_from_words(words, telling, tight),
        *_named(parse),
    ):
        while first < end and not wordy[first]:
            first += 1
        while first < end and not wordy[end - 1]:
            end -= 1
        if end < len(words) and words[first:end].count("(") > words[first:end].count(")"):
            end += words[end] == ")"
        inside = words[first:end]
        if (
            len(inside) <= MAX_TOKENS
            and any(telling[first:end])
            and inside.count(";") != 1
            and all(inside.count(one) == inside.count(other) for one, other in _BRACKETS.items())
            and not (
                first > 1 and words[first - 1] == "-" and tight[first - 1] and tight[first - 2]
            )
            and not (first > 0 and tight[first - 1] and wordy[first - 1])
            and not (end < len(words) and words[end] in ("-", "n't", "n’t") and tight[end - 1])
        ):
            spans[first, end].add(source)
    return dict(sorted(spans.items()))


def _from_tree(parse: Any) -> Found:
    """Every subtree, and every part of one that keeps its head and drops whole branches."""
    for token in parse:
        if token.dep_ in (*_LOOSE, "det", "aux", "auxpass", "case"):
            continue
        left, right = token.left_edge.i, token.right_edge.i + 1
        yield left, right, "subtree"
        ends = [token.i + 1]
        for child in token.rights:
            if child.dep_ not in _LOOSE:
                ends.append(child.right_edge.i + 1)
                ends.extend(noun.i + 1 for noun in _objects(child))
        lefts = [child for child in token.lefts if child.dep_ not in _LOOSE]
        starts = [(lefts[0].left_edge.i if lefts else token.i, "opening")]
        if token.pos_ in ("VERB", "AUX"):
            starts.append((token.i, "predicate"))
            starts += [(c.i, "predicate") for c in lefts if c.dep_ in ("aux", "auxpass")][:1]
            starts += [(c.left_edge.i, "clause") for c in lefts if c.dep_ in _SUBJECTS]
            ends = ends[1:] or ends
        elif token.pos_ in ("NOUN", "PROPN"):
            bare = [c.left_edge.i for c in lefts if c.dep_ not in ("det", "predet")]
            starts.append((bare[0] if bare else token.i, "noun"))
        yield from ((start, end, source) for start, source in starts for end in ends)


def _objects(branch: Any) -> Iterator[Any]:
    """Where a branch could end early: at its noun, before whatever hangs on that noun."""
    nouns = (branch, *(child for child in branch.rights if child.dep_ == "pobj"))
    return (noun for noun in nouns if noun.pos_ in ("NOUN", "PROPN"))


def _from_words(words: list[str], telling: list[bool], tight: list[bool]) -> Found:
    """Spans that need no tree, since the parser misreads many technical terms."""
    for end in range(1, len(words) + 1):
        if not telling[end - 1]:
            continue
        for first in range(end - 1, max(end - MAX_TERM_TOKENS, 0) - 1, -1):
            if telling[first]:
                yield first, end, "words"
            elif words[first] not in ("of", "'s", "’s") and not (
                words[first] == "-" and tight[first]
            ):
                break
    pauses = [-1, *(i for i, word in enumerate(words) if word in _PAUSES), len(words)]
    yield from ((one + 1, other, "stretch") for one, other in pairwise(pauses))


def _named(parse: Any) -> Found:
    return ((entity.start, entity.end, "entity") for entity in parse.ents)
