"""Plan questions about a story: which sentences deserve one, and of which attribute."""

from __future__ import annotations

from collections.abc import Iterator

from quizgen.types import Request
from worker.analysis import Analysis
from worker.drafts import Point
from worker.plan.planner import STORY_HEADS, chances
from worker.plan.spread import spread

#: The experts' mix in FairytaleQA's training set.
MIX: dict[str | None, float] = {
    "action": 0.32,
    "causal": 0.28,
    "character": 0.11,
    "feeling": 0.10,
    "outcome": 0.09,
    "setting": 0.06,
    "prediction": 0.04,
}
#: The writer gets far fewer inferences right, so they wait their turn unless they are asked for.
_PROMISE = {"explicit": 1.0, "implicit": 0.2}
_LEAST_WORDS = 3


def plan(analysis: Analysis, request: Request) -> Iterator[Point]:
    sentences = [
        i for i in analysis.within(request.within) if analysis.sentences[i].words >= _LEAST_WORDS
    ]
    heads = {
        (attribute, how): chances(analysis, (attribute, how))[sentences] * _PROMISE[how]
        for attribute, how in STORY_HEADS
        if request.attribute in (None, attribute) and request.explicitness in (None, how)
    }
    most = max(weights.max(initial=1e-9) for weights in heads.values())
    points = [
        Point((index,), float(weight / most), *head)
        for head, weights in heads.items()
        for index, weight in zip(sentences, weights, strict=True)
    ]
    return spread(points, request, {} if request.attribute else MIX)
