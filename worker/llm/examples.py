"""Choose the examples that a language model is shown: the teacher's first, then the project's."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import cast

from quizgen.types import Attribute, Example, Kind, Request
from worker.check.labels import attribute_of
from worker.training.corpora import Pair, own_pairs

#: A teacher's question with longer evidence would crowd a small model's context.
MOST_WORDS = 200


def choose(kind: Kind, request: Request, teachers: Sequence[Example], count: int) -> list[Example]:
    """Examples with the labels that the request asks for, and of varied attributes otherwise."""
    chosen = [
        example
        for example in teachers
        if _matches(example, request) and len(example.passage.split()) <= MOST_WORDS
    ][:count]
    pool = [(pair, example) for pair, example in _own() if _matches(example, request)]
    # Some combinations are hardly ever asked, and then the attribute alone has to do.
    pool += [
        (pair, example)
        for pair, example in _own()
        if example.attribute == request.attribute and not _matches(example, request)
    ]
    random.Random(request.seed).shuffle(pool)
    forms: Counter[str] = Counter()
    sources: Counter[str] = Counter()

    def distance(entry: tuple[Pair, Example]) -> tuple[int, ...]:
        pair, example = entry
        return (
            not _matches(example, request),
            (pair.kind == "story") != (kind == "story"),
            pair.scope != (request.scope or "local"),
            pair.kind != kind,
            sources[pair.source],
            forms[pair.form],
        )

    while pool and len(chosen) < count:
        pair, example = best = min(pool, key=distance)
        pool.remove(best)
        forms[pair.form] += 1
        sources[pair.source] += 1
        chosen.append(example)
    return chosen


def _matches(example: Example, request: Request) -> bool:
    on_attribute = request.attribute in (None, example.attribute)
    return on_attribute and request.explicitness in (None, example.explicitness)


@cache
def _own() -> list[tuple[Pair, Example]]:
    """Each of the project's pairs with its evidence and the sentence before it."""
    found = []
    for pair in own_pairs():
        shown = sorted({max(min(pair.evidence) - 1, 0), *pair.evidence})
        passage = " ".join(pair.sentences[index] for index in shown)
        example = Example(passage, pair.question, pair.answer, _attribute(pair), pair.explicitness)
        found.append((pair, example))
    return found


def _attribute(pair: Pair) -> Attribute | None:
    return cast(Attribute, pair.form) if pair.kind == "story" else attribute_of(pair.question)
