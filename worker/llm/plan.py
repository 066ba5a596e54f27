"""PFQS with a language model: an answer plan for each passage, revised by scope and explicitness.

The trained planner still says which passage and attribute come next, so a quiz keeps its spread
and its mix, and the model reads only the passages that are used.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from quizgen.types import Request, Scope
from worker import llm, models
from worker.analysis import Analysis
from worker.drafts import Point
from worker.llm import replies, settings
from worker.llm.prompt import Prompt
from worker.plan.revise import LIKENESS, summarise

#: The likeness above which a point counts as its nearest sentence: the paper's t1 and t2.
MATCH = {"explicit": 0.6, "implicit": 0.5}
#: Below this a point is not about the passage at all.
INVENTED = 0.35

_SOUGHT: dict[str | None, str] = {
    "character": "characters",
    "setting": "places or times",
    "action": "events",
    "feeling": "feelings",
    "causal": "causal relationships",
    "outcome": "outcome resolutions",
    "prediction": "predictable information",
    "definition": "definitions",
    "term": "definitions",
    "list": "lists of kinds, parts or steps",
    "why": "causal relationships",
    "how": "processes",
    "effect": "effects",
    "compare": "comparisons",
}
_HELPER = "You are a reading helper. Do what is asked, and write nothing else."


@dataclass(frozen=True)
class Match:
    """A point in the model's words, with its likeness to each sentence of the passage."""

    text: str
    likeness: dict[int, float]

    @property
    def nearest(self) -> int:
        return max(self.likeness, key=self.likeness.__getitem__)


def applies(analysis: Analysis, request: Request) -> bool:
    """Whether the operator's server plans this request."""
    if request.answer or request.objectives:
        return False
    if request.method == "auto":
        wanted = analysis.kind == "story" and not request.strategy
    elif request.method == "few-shot":
        wanted = not settings.example_count()
    else:
        wanted = request.method == "plan"
    return wanted and settings.endpoint() is not None


def plan(analysis: Analysis, request: Request, guides: Iterable[Point]) -> Iterator[Point]:
    """For each of the trained planner's points, the model's next point of its kind and passage."""
    allowed = frozenset(analysis.within(request.within))
    passages = {index: passage for passage in analysis.passages() for index in passage}
    plans: dict[tuple[range, str], list[Match]] = {}
    taken = set()
    for guide in guides:
        key = guide.sentences[0]
        passage, sought = passages[key], _SOUGHT.get(guide.form, "facts")
        if (passage, sought) not in plans:
            plans[passage, sought] = _extract(
                analysis, sorted(allowed.intersection(passage)), sought
            )
        labels = (guide.form, guide.explicitness)
        left = [match for match in plans[passage, sought] if (match.nearest, labels) not in taken]
        if left:
            match = max(left, key=lambda match: match.likeness[key])
            point = revise(match, guide, request.scope or "local")
        elif (key, labels) not in taken:
            point = guide
        else:
            continue
        taken.add((point.sentences[0], labels))
        if request.scope == "summary" and len(point.sentences) == 1:
            # The paper leaves such a point as it is, which cannot give a summary question.
            yield from summarise(analysis, [point], allowed)
        else:
            yield point


def _extract(analysis: Analysis, passage: Sequence[int], sought: str) -> list[Match]:
    ask = (
        f"Extract some valuable {sought} from the following passage. Give only complete sentences "
        f"from the original text, one on each line.\nPassage: {analysis.text(passage)}"
    )
    (texts,) = llm.model().ask([Prompt(_HELPER, ask, most_tokens=320)], replies.sentences)
    rows = models.embed(texts) @ analysis.embed(passage).T
    return [
        Match(text, dict(zip(passage, row.tolist(), strict=True)))
        for text, row in zip(texts, rows, strict=True)
        if row.max() >= INVENTED
    ]


def revise(match: Match, guide: Point, scope: Scope) -> Point:
    """The paper's four revisions. A point that meets none of them keeps the model's words."""
    key, how = match.nearest, guide.explicitness
    beside = (key - 1, key + 1) if scope == "summary" else ()
    partners = [index for index in beside if match.likeness.get(index, 0) > LIKENESS[how]]
    wording = match.text
    if match.likeness[key] > MATCH[how]:
        if how == "explicit":
            wording = ""
        elif scope == "local" or partners:
            wording = _paraphrase(match.text)
    return replace(guide, sentences=(key, *partners), paraphrase=wording)


def _paraphrase(sentence: str) -> str:
    """The model's rewording, or the sentence itself if that strays from its meaning."""
    ask = (
        "Paraphrase the following sentence. Keep its meaning and its names, but use different "
        f"words as much as possible.\nSentence: {sentence}\nParaphrased sentence:"
    )
    (texts,) = llm.model().ask([Prompt(_HELPER, ask)], replies.sentences)
    original, *others = models.embed([sentence, *texts])
    faithful = (t for t, v in zip(texts, others, strict=True) if v @ original > MATCH["implicit"])
    return next(faithful, sentence)
