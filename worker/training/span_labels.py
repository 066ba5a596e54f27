"""What the span scorer learns from: the answers that people chose, and key terms."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from quizgen.types import Block, Document, Span
from worker.analysis import Analysis
from worker.models.runtime import Array
from worker.plan.spans import network, shortlist
from worker.plan.spans.features import Passage, passages
from worker.plan.spans.mentions import Key, key_of
from worker.text import WORD
from worker.training.corpora import Pair
from worker.training.passages import Section, as_document, source_of, sources, term_keys

#: A span must share this much of an answer's words to stand for it.
_LEAST_MATCH = 0.5


@dataclass(frozen=True)
class Lesson:
    """A text, with what people asked about it."""

    analysis: Analysis
    #: Each answer with the sentence that it most likely comes from.
    answers: list[tuple[int, str]]
    #: For a textbook: its key terms, where they are defined, and what its summary draws on.
    terms: frozenset[Key] | None = None
    definitions: frozenset[Span] = frozenset()
    summarised: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Labelled:
    """A passage with a target for each output of each span, and how much each target counts."""

    passage: Passage
    targets: Array
    weights: Array


def from_pairs(pairs: Sequence[Pair]) -> Lesson:
    """The pairs are all about one passage."""
    first = pairs[0]
    if first.heading:
        edge, text = len(first.heading), f"{first.heading}\n{first.passage}"
        blocks = (Block(0, edge, "heading", 1), Block(edge + 1, len(text)))
        analysis = Analysis(Document(text, first.kind, blocks=blocks), first.kind)
    else:
        analysis = Analysis(Document(first.passage, first.kind), first.kind)
    texts = [sentence.text for sentence in analysis.sentences]
    return Lesson(analysis, [(source_of(p.question, p.answer, texts), p.answer) for p in pairs])


def from_section(section: Section) -> Lesson:
    """The bold says where a term is defined, and is then taken out."""
    document = as_document(section.markdown, bold=True)
    analysis = Analysis(replace(document, bold=()), "courseware")
    texts = [sentence.text for sentence in analysis.sentences]
    meanings = {key: meaning for term, meaning in section.terms for key in term_keys(term)}
    definitions, answers = set(), []
    for span in document.bold:
        text = document.text[span.start : span.end]
        if keys := sorted(term_keys(text) & meanings.keys()):
            definitions.add(
                Span(span.start, span.start + len(text.partition(" (")[0].rstrip(",.")))
            )
            answers += [(analysis.at(span.start), one) for one in (text, meanings[keys[0]])]
    found = sources(replace(section, terms=()), texts)
    answers += [(index, answer) for index, _, answer in found if answer]
    summarised = frozenset(index for index, _, _ in found)
    return Lesson(analysis, answers, frozenset(meanings), frozenset(definitions), summarised)


def sentence_targets(lesson: Lesson) -> Array:
    """The shortlist's targets, a row for each sentence. NaN is unknown."""
    analysis = lesson.analysis
    targets = np.full((len(analysis.sentences), 3), np.nan, np.float32)
    asked = [index for index, _ in lesson.answers]
    if lesson.terms is None:
        marks = {shortlist.NARRATES if analysis.kind == "story" else shortlist.MATTERS: asked}
    else:
        defining = [analysis.at(span.start) for span in lesson.definitions]
        marks = {shortlist.DEFINES: defining, shortlist.MATTERS: list(lesson.summarised)}
    for column, rows in marks.items():
        if rows:
            targets[:, column] = 0
            targets[rows, column] = 1
    return targets


def labelled(lesson: Lesson, trained: Mapping[str, Array]) -> Iterator[Labelled]:
    """The passages of the lesson's first round, which is all of a short text."""
    analysis = lesson.analysis
    chances = shortlist.judge(analysis, trained["shortlist"])
    for passage in passages(analysis, shortlist.rounds(analysis, analysis.within(()), chances)[0]):
        texts = [analysis.document.text[span.start : span.end] for span in passage.spans]
        owners = np.array([index for index, _, _ in passage.places])
        targets = np.zeros((len(texts), 3), np.float32)
        weights = np.zeros_like(targets)
        # Nobody tried to ask all that a textbook's sentences allow, so the unasked teach nothing.
        weights[:, network.CHOSEN] = analysis.kind == "story"
        for index, answer in lesson.answers:
            rows = np.flatnonzero(owners == index)
            matches = np.array([_match(answer, texts[row]) for row in rows])
            if len(rows) and matches.max() >= _LEAST_MATCH:
                shares = np.exp((matches - matches.max()) / 0.07)
                targets[rows, network.CHOSEN] += shares / shares.sum()
                weights[rows, network.CHOSEN] = 1 if lesson.terms is None else 0.3
        if lesson.terms:
            weights[:, [network.TERM, network.DEFINED]] = 0.5, 1
            for row, (span, text) in enumerate(zip(passage.spans, texts, strict=True)):
                bare = "(" not in text and not re.match(r"(?:the|an?) ", text, re.I)
                targets[row, network.TERM] = (
                    bare and len(text) < 60 and key_of(text) in lesson.terms
                )
                targets[row, network.DEFINED] = span in lesson.definitions
        yield Labelled(passage, targets.clip(max=1), weights)


def _match(answer: str, text: str) -> float:
    one, other = (Counter(WORD.findall(words.lower())) for words in (answer, text))
    return 2 * (one & other).total() / (one.total() + other.total())
