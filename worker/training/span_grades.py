"""Grade spans by whether a QA model finds them again from the question that the writer asks."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from quizgen.types import Span
from worker import models
from worker.analysis import Analysis
from worker.drafts import Point
from worker.models.runtime import Array
from worker.plan.spans import network, shortlist
from worker.plan.spans.features import Passage, passages
from worker.plan.spans.forms import form_of
from worker.text import lemmas, share
from worker.write import trained

#: The greatest QA loss, in nats, of a very good, a good and an average span.
LOSS_LIMITS = (2.0, 5.0, 9.0)
SPANS_PER_TEXT = 8


@dataclass(frozen=True)
class Graded:
    """Span `row` of a passage, with the question that it got and that question's QA loss."""

    passage: Passage
    row: int
    question: str
    loss: float

    @property
    def grade(self) -> int:
        """An index into `network.GRADES`."""
        return int(np.searchsorted(LOSS_LIMITS, self.loss))


def graded(
    analyses: Iterable[Analysis], weights: Mapping[str, Array], likely: float
) -> Iterator[Graded]:
    """A few spans of each text: the share `likely` by the scorer's chances, the rest at random."""
    rng = random.Random(0)
    for analysis in analyses:
        passage = rng.choice(passages(analysis, analysis.within(())))
        _, logits = network.forward(weights, passage)
        chances = shortlist.sigmoid(logits[:, network.CHOSEN]).tolist()
        rows = {
            rng.choices(range(len(chances)), chances if rng.random() < likely else None)[0]
            for _ in range(SPANS_PER_TEXT)
        }
        points = {_point(analysis, passage, row): row for row in sorted(rows)}
        drafts = trained.write(analysis, list(points))
        losses = _losses([_reading(analysis, draft.point, draft.question) for draft in drafts])
        for draft, loss in zip(drafts, losses, strict=True):
            # A question that holds its own answer is easy to answer, and of no use.
            telling = share(lemmas(draft.answer), lemmas(draft.question)) > 0.6
            yield Graded(passage, points[draft.point], draft.question, np.inf if telling else loss)


def _point(analysis: Analysis, passage: Passage, row: int) -> Point:
    index, first, end = passage.places[row]
    form = None if analysis.kind == "story" else form_of(analysis.parse([index])[0][first:end])
    return Point((index,), 1.0, form, answer=passage.spans[row], method="spans")


def _reading(analysis: Analysis, point: Point, question: str) -> tuple[str, str, Span]:
    """The question, the span's sentence after the one before it, and the span's place in those."""
    assert point.answer
    sentence = analysis.sentences[point.sentences[0]]
    context = analysis.text(range(max(sentence.index - 1, 0), sentence.index + 1))
    shift = len(context) - sentence.end
    return question, context, Span(point.answer.start + shift, point.answer.end + shift)


def _losses(readings: list[tuple[str, str, Span]]) -> Iterator[float]:
    """The negative log-probability of each span's start and end, give or take a token."""
    model = models.encoder(models.store.READER)
    encodings = model.tokenizer.encode_batch([(question, text) for question, text, _ in readings])
    for (_, _, span), encoding, states in zip(
        readings, encodings, model.states(encodings), strict=True
    ):
        logits = (states @ model.head["qa_outputs.weight"].T + model.head["qa_outputs.bias"]).T
        inside = [place for place, part in enumerate(encoding.sequence_ids) if part == 1]
        # The first token stands for "no answer", and competes with the context's.
        starts, ends = models.softmax(logits[:, [0, *inside]])[:, 1:]
        held = [
            n for n, place in enumerate(inside) if Span(*encoding.offsets[place]).overlaps(span)
        ]
        first, last = held[0], held[-1]
        chance = (
            starts[max(first - 1, 0) : first + 2].sum() * ends[max(last - 1, 0) : last + 2].sum()
        )
        yield float(-np.log(chance + 1e-12))
