"""Plan questions about a lecture or courseware: which sentences teach, and what to ask of each."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from quizgen.readers.speech import is_chatter
from quizgen.types import Attribute, Request
from worker.analysis import Analysis, Sentence
from worker.drafts import Point
from worker.plan.planner import chances, worth
from worker.plan.spread import spread
from worker.write.prompt import FORMS

MIX: dict[str | None, float] = {
    "definition": 0.25,
    "term": 0.2,
    "why": 0.2,
    "how": 0.1,
    "effect": 0.1,
    "fact": 0.2,
    "list": 0.08,
    "compare": 0.05,
}
#: The forms that leave room for an inference.
_INFERRED = ("why", "effect", "compare")
_OF_ATTRIBUTE: dict[Attribute, str] = {"causal": "why", "outcome": "effect"}
_TILT = {"term": 2.0, "definition": 1.3, "list": 0.2, "compare": 0.3, "how": 0.6, "effect": 0.6}
_FORMS_PER_SENTENCE = 3
_LEAST_WORDS = 4


def wants_terms(request: Request) -> bool:
    return bool({"multiple_choice", "cloze", "matching"} & set(request.types))


def plan(analysis: Analysis, request: Request) -> Iterator[Point]:
    how = request.explicitness or "explicit"
    names: tuple[str, ...] = _INFERRED if how == "implicit" else FORMS
    if request.attribute in _OF_ATTRIBUTE:
        names = (_OF_ATTRIBUTE[request.attribute],)
    fits = np.array([chances(analysis, form) for form in names])
    # Terms and definitions have their rivals in the text, and lists have none.
    tilt = _TILT if wants_terms(request) else {}
    fits = fits**0.7 * np.array([[tilt.get(form, 1)] for form in names])
    points = []
    for index in analysis.within(request.within):
        share = worth(analysis)[index] * (
            1 if _teaches(analysis, analysis.sentences[index]) else 0.02
        )
        if request.attribute and request.attribute not in _OF_ATTRIBUTE:
            points.append(Point((index,), float(share), request.attribute, how))
        elif analysis.sentences[index].words >= _LEAST_WORDS:
            for row in np.argsort(-fits[:, index])[:_FORMS_PER_SENTENCE]:
                points.append(Point((index,), float(share * fits[row, index]), names[row], how))
    return spread(points, request, {} if request.attribute or tilt else MIX)


def _teaches(analysis: Analysis, sentence: Sentence) -> bool:
    asks = sentence.text.endswith("?")
    return not asks and not (analysis.kind == "lecture" and is_chatter(sentence.text))
