"""Revise a plan for a summary question: join each point with the sentences that belong with it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from worker.analysis import Analysis
from worker.drafts import Point

#: The least likeness at which a sentence joins a point, from the PFQS paper.
LIKENESS = {"explicit": 0.5, "implicit": 0.45}
#: How many sentences away a partner may lie.
REACH = 12


def summarise(
    analysis: Analysis, points: Iterable[Point], allowed: frozenset[int]
) -> Iterator[Point]:
    """Each point with its likest sentences, and again with the one that leads up to it."""
    for point in points:
        key = point.sentences[0]
        section = analysis.sentences[key].section
        near = [
            index
            for index in range(key - REACH, key + REACH + 1)
            if index != key and index in allowed and analysis.sentences[index].section == section
        ]
        if not near:
            continue
        likeness = analysis.embed(near) @ analysis.embed([key])[0]
        ranked = sorted(zip(likeness, near, strict=True), reverse=True)
        alike = [
            index for value, index in ranked[:2] if LIKENESS[point.explicitness] < value < 0.95
        ]
        neighbour = min(near, key=lambda index: abs(index - key + 0.1))
        for partners in dict.fromkeys([tuple(alike), (neighbour,)]):
            if partners:
                yield replace(point, sentences=(key, *partners))
