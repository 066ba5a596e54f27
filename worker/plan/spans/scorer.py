"""Score the spans of a document's sentences, and keep those that could be asked for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from quizgen.types import Span
from worker import models
from worker.analysis import Analysis
from worker.models.runtime import Array
from worker.plan.spans import network, shortlist
from worker.plan.spans.features import Passage, passages
from worker.plan.spans.forms import form_of, wholeness
from worker.plan.spans.mentions import MAX_WORDS, Key, key_of

#: How much a question of each grade is worth.
_GRADE_WORTH = np.array([1, 0.8, 0.5, 0.15], np.float32)
_KEPT_PER_SENTENCE = 24
_KEPT_TERM = 0.01
#: A span that is this likely to be a key term is asked for as one.
_EVIDENT_TERM = 0.2
#: A reason, a list or a definition is at least this likely to be chosen.
_EVIDENT_FORM = 0.1


@dataclass(frozen=True, eq=False)
class Phrase:
    """A scored span."""

    sentence: int
    span: Span
    text: str
    key: Key
    form: str | None
    #: The chance that an expert who asks about its sentence takes it as the answer.
    chosen: float
    #: The chance that it is a key term, at the place where the text defines it.
    term: float
    #: How good a question it is expected to get, by the four grades, from 0 to 1.
    quality: float
    #: All of these together with its sentence's weight in the document, from 0 to 1.
    worth: float
    vector: Array


def _scored(_: Analysis) -> dict[tuple[int, ...], list[Phrase]]:
    return {}


def score(analysis: Analysis, indices: Sequence[int]) -> list[Phrase]:
    """The better spans of these sentences, in the order of the text."""
    scored, key = analysis.kept(_scored), tuple(indices)
    if key not in scored:
        scored[key] = [one for part in passages(analysis, key) for one in _phrases(analysis, part)]
    return scored[key]


def _phrases(analysis: Analysis, passage: Passage) -> Iterator[Phrase]:
    weights = models.weights("spans")
    hidden, logits = network.forward(weights, passage)
    chances = shortlist.sigmoid(logits)
    chosen = chances[:, network.CHOSEN]
    quality = network.grade(weights, hidden, passage.measures) @ _GRADE_WORTH
    terms = _terms(analysis, passage, chances)
    for index, group in groupby(range(len(chosen)), key=lambda row: passage.places[row][0]):
        rows = list(group)
        likeliest = sorted(rows, key=lambda row: -chosen[row])[:_KEPT_PER_SENTENCE]
        sentence, (parse,) = analysis.sentences[index], analysis.parse([index])
        standing = shortlist.standing(analysis, sentence)
        matters = analysis.kept(shortlist.salience)[index, shortlist.MATTERS]
        for row in sorted({*likeliest, *(row for row in rows if terms[row] > _KEPT_TERM)}):
            span, (_, first, end) = passage.spans[row], passage.places[row]
            text = analysis.document.text[span.start : span.end]
            form, likely, good = None, float(chosen[row]), float(quality[row])
            if analysis.kind == "story":
                worth = likely * good
            else:
                form = "term" if terms[row] > _EVIDENT_TERM else form_of(parse[first:end])
                likely = max(likely, _EVIDENT_FORM) if form else likely
                good *= 1 if form else wholeness(parse[first:end])
                # A doubtful term must at least be a noun, in a sentence that matters.
                is_noun = parse[end - 1].pos_ in ("NOUN", "PROPN")
                trust = 1 if form == "term" else min(12 * matters, 1) * (1 if is_noun else 0.4)
                explains = (likely * matters) ** 0.5 * good * (0.45 if form else 0.15)
                worth = max(terms[row] * trust, explains)
            vector = passage.states[passage.anchors[row, 0] : passage.anchors[row, 1] + 1].mean(0)
            yield Phrase(
                sentence=index,
                span=span,
                text=text,
                key=key_of(text),
                form=form,
                chosen=likely,
                term=float(terms[row] * standing),
                quality=good,
                worth=float(worth * standing),
                vector=vector / np.linalg.norm(vector),
            )


def _terms(analysis: Analysis, passage: Passage, chances: Array) -> Array:
    """Each span's chance of being a key term where it is defined. Bold makes that likely."""
    terms = chances[:, network.DEFINED] ** 0.6 * chances[:, network.TERM] ** 0.4
    bold = analysis.kept(_bold)
    for row, span in enumerate(passage.spans if bold else ()):
        if span in bold:
            terms[row] = terms[row] ** 0.25
    return terms


def _bold(analysis: Analysis) -> frozenset[Span]:
    """The bold spans that are short enough to be terms, without the marks around them."""
    spans = set()
    for span in analysis.document.bold:
        text = analysis.document.text[span.start : span.end]
        if len(text.split()) <= MAX_WORDS:
            spans.add(Span(span.start, span.start + len(text.rstrip(" .,:;"))))
    return frozenset(spans)
