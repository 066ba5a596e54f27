"""Train the small planner: logistic heads on a sentence's cues."""

from __future__ import annotations

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save_file
from scipy import optimize, sparse, special

from quizgen.types import ATTRIBUTES, Document
from worker import models
from worker.analysis import Analysis
from worker.plan.cues import cues
from worker.plan.planner import HEADS, STORY_HEADS
from worker.text import lemmas, split_sentences
from worker.training import corpora, passages
from worker.write.prompt import FORMS

log = logging.getLogger(__name__)

#: A cue must occur in this many documents, which keeps one subject's vocabulary out.
LEAST_DOCUMENTS = 12
PENALTY = 50.0


@dataclass(frozen=True)
class Row:
    """A sentence's cues, with a 0 or a 1 for each head that its source has labels for."""

    document: str
    cues: list[str]
    labels: dict[Any, float]


def _stories(data: Path) -> Iterator[Row]:
    stories = corpora.fairytale_stories(data / "fairytaleqa", "train")
    for name, pairs in groupby(
        corpora.fairytale_pairs(data / "fairytaleqa", "train"), lambda p: p.source
    ):
        asked = {(p.sentences[p.evidence[0]], (p.form, p.explicitness)) for p in pairs}
        analysis = Analysis(corpora.story_document(stories[name].values()), "story")
        for sentence, found in zip(analysis.sentences, cues(analysis), strict=True):
            yield Row(name, found, {head: (sentence.text, head) in asked for head in STORY_HEADS})


def _taught(analysis: Analysis, section: passages.Section) -> set[int]:
    """The sentences that the section's summary, glossary and review questions draw on."""
    summary = section.summary
    claims = [summary[span.start : span.end] for span in split_sentences(summary)]
    claims += [" ".join(pair) for pair in (*section.terms, *section.questions)]
    bags = [lemmas(sentence.text) for sentence in analysis.sentences]

    def size(words: Iterable[str]) -> float:
        return sum(max(analysis.frequencies[word], 1) ** -0.5 for word in words)

    taught = set()
    for claim in map(lemmas, claims):
        fits = [size(claim & bag) / ((size(claim) * (size(bag) + 2)) ** 0.5 or 1) for bag in bags]
        if max(fits) > 0.27:
            taught.add(int(np.argmax(fits)))
    return taught


def _textbooks(data: Path) -> Iterator[Row]:
    for number, section in enumerate(passages.sections(data)):
        if section.held_out or not section.summary:
            continue
        document = passages.as_document(section.markdown, bold=number % 4 == 0)
        analysis = Analysis(document, "courseware")
        taught = _taught(analysis, section)
        for index, found in enumerate(cues(analysis)):
            yield Row(section.title, found, {"courseware": index in taught})


def _own() -> Iterator[Row]:
    """The model-written passages show which form suits a sentence."""
    for name, group in groupby(corpora.own_pairs(), lambda pair: pair.source):
        pairs = list(group)
        if pairs[0].kind == "story":
            continue
        forms = defaultdict(set)
        for pair in pairs:
            if pair.explicitness == "explicit":
                forms[pair.sentences[pair.evidence[0]]].add(pair.form)
        analysis = Analysis(Document(pairs[0].passage), pairs[0].kind)
        for sentence, found in zip(analysis.sentences, cues(analysis), strict=True):
            asked = forms[sentence.text]
            labels: dict[Any, float] = {form: form in asked for form in FORMS} if asked else {}
            yield Row(name, found, labels)


def _lectures() -> Iterator[Row]:
    for name, document, worth in corpora.own_lectures():
        analysis = Analysis(document, "lecture")
        for sentence, found in zip(analysis.sentences, cues(analysis), strict=True):
            yield Row(name, found, {"lecture": sentence.text in worth})


def _sharing() -> Any:
    """Each head's weights are a sum of shared parts, so that a rare head learns from its kin."""
    groups: list[Sequence[Any]] = [[head] for head in HEADS]
    groups += [[head for head in STORY_HEADS if head[0] == name] for name in ATTRIBUTES]
    groups += [STORY_HEADS, ["courseware", "lecture"]]
    # The few passages that show the forms can bear larger weights.
    return np.array(
        [[(head in group) * (5.0 if head in FORMS else 1.0) for head in HEADS] for group in groups]
    )


def fit(rows: Sequence[Row]) -> tuple[list[str], Any]:
    """The cues that are kept, and each one's weight for each head."""
    spread = Counter(cue for _, cue in {(row.document, cue) for row in rows for cue in row.cues})
    names = sorted(cue for cue, count in spread.items() if count >= LEAST_DOCUMENTS)
    column = {name: index for index, name in enumerate(names)}
    cells = [(r, column[cue]) for r, row in enumerate(rows) for cue in row.cues if cue in column]
    inputs = sparse.csr_array(
        (np.ones(len(cells)), tuple(zip(*cells, strict=True))), (len(rows), len(names))
    )
    # A class of words, a place in the text and the bias are penalised less than a word.
    scale = np.array([10 if name == "bias" else 4 if "=" in name else 1 for name in names])[:, None]
    targets = np.array([[row.labels.get(head, np.nan) for head in HEADS] for row in rows], float)
    known, targets, sharing = ~np.isnan(targets), np.nan_to_num(targets), _sharing()

    def weights_of(flat: Any) -> Any:
        return flat.reshape(len(names), -1) @ sharing * scale

    def loss(flat: Any) -> tuple[float, Any]:
        logits = (inputs @ weights_of(flat))[known]
        errors = np.zeros(known.shape)
        errors[known] = special.expit(logits) - targets[known]
        value = (np.logaddexp(0, logits) - targets[known] * logits).sum()
        gradient = (inputs.T @ errors * scale) @ sharing.T
        return value + PENALTY / 2 * flat @ flat, gradient.ravel() + PENALTY * flat

    start = np.zeros(len(names) * len(sharing))
    result = optimize.minimize(
        loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 150, "maxcor": 5}
    )
    log.info("%d sentences, %d cues, loss %.0f", len(rows), len(names), result.fun)
    return names, weights_of(result.x)


def train(data: Path, checkpoints: Path, out: Path) -> None:
    names, weights = fit([*_stories(data), *_textbooks(data), *_own(), *_lectures()])
    save_file({"cues": models.spelled(names), "weights": weights.astype(np.float16)}, out)
