"""Train the ensembles that say whether a text teaches an objective, and in which sentences.

Nobody tagged sentences for these books. An objective's own section stands for where it is taught,
and the sentences that the summary, glossary and review questions draw on stand for its targets.
"""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from worker import models
from worker.analysis import Analysis
from worker.models.runtime import Array
from worker.plan.objectives.ensemble import vote
from worker.plan.objectives.matching import Match
from worker.plan.objectives.wording import subject_of
from worker.training.passages import Section, joined, neighbours, sections, sources
from worker.training.spans import save

MEMBERS = 24
WIDTH = 12
STEPS = 500
#: The threshold lets this share of the taught objectives through, in three sections as one text.
RECALL = 0.94


@dataclass
class Rows:
    """Measures with their labels, and for a text whether it is all of its three sections."""

    measures: list[Array] = field(default_factory=list)
    labels: list[Sequence[float]] = field(default_factory=list)
    whole: list[bool] = field(default_factory=list)


def _targets(analysis: Analysis, section: Section, own: list[int]) -> dict[str, set[int]]:
    """Each summary sentence, term and review question serves the objective nearest to it."""
    found = sources(section, [analysis.sentences[index].text for index in own])
    targets = defaultdict(set)
    if found:
        subjects = models.embed([subject_of(objective) for objective in section.objectives])
        likeness = models.embed([f"{text} {answer}" for _, text, answer in found]) @ subjects.T
        for (place, _, _), row in zip(found, likeness, strict=True):
            if row.max() >= 0.4:
                targets[section.objectives[row.argmax()]].add(own[place])
    return targets


def _strangers(
    book: Sequence[Section], group: Sequence[Section], rng: random.Random
) -> Iterator[str]:
    """Objectives that these sections do not teach. Half are on a nearby subject."""
    others = [
        one for one in book if one.book == group[0].book and one.objectives and one not in group
    ]
    near = [one for one in others if abs(one.chapter - group[0].chapter) <= 1]
    while True:
        yield rng.choice(rng.choice(near or others).objectives)
        yield rng.choice(rng.choice(others).objectives)


def add_rows(
    book: Sequence[Section], group: list[Section], texts: Rows, lines: Rows, rng: random.Random
) -> None:
    """Add what three sections teach: as one text, each alone, and as short excerpts."""
    document, spans = joined(group, headings=rng.random() < 0.6)
    analysis = Analysis(document, "courseware")
    everything, strangers = analysis.within(()), _strangers(book, group, rng)

    def add(objective: str, among: Sequence[int], taught: bool) -> None:
        texts.measures.append(Match(analysis, subject_of(objective), among).of_text())
        texts.labels.append([taught])
        texts.whole.append(among is everything)

    for section, span in zip(group, spans, strict=True):
        own = analysis.within([span])
        targets = _targets(analysis, section, own)
        beside = [aim for other in group if other is not section for aim in other.objectives]
        for objective in section.objectives:
            match = Match(analysis, subject_of(objective), everything)
            lines.measures.extend(match.of_sentences())
            lines.labels.extend(
                [
                    own[0] <= index <= own[-1],
                    index in targets[objective] if targets[objective] else np.nan,
                ]
                for index in match.shortlist
            )
            for among in (everything, own):
                add(objective, among, True)
                add(next(strangers), among, False)
            add(next(strangers), everything, False)
            if targets[objective]:
                centre = max(sorted(targets[objective]), key=match.likeness[0].__getitem__)
                reach = rng.choice([1, 1, 2, 4, 10])
                excerpt = [index for index in own if abs(index - centre) <= reach]
                add(objective, excerpt, True)
                add(next(strangers), excerpt, False)
                add(rng.choice(beside), excerpt, False)


def fit(name: str, measures: Array, labels: Array) -> dict[str, Array]:
    """Train every member at once, each from its own start and on its own draws. NaN is unknown."""
    torch.manual_seed(0)
    centre, scale = measures.mean(axis=0), measures.std(axis=0) + 1e-3
    inputs = torch.from_numpy((measures - centre) / scale).clip(-4, 4)
    known, targets = torch.from_numpy(~np.isnan(labels)), torch.from_numpy(np.nan_to_num(labels))
    weights = {
        "hidden": torch.randn(MEMBERS, measures.shape[1], WIDTH) * 0.15,
        "hidden_bias": torch.randn(MEMBERS, 1, WIDTH) * 0.3,
        "out": torch.randn(MEMBERS, WIDTH, labels.shape[1]) * 0.3,
        "out_bias": torch.zeros(MEMBERS, 1, labels.shape[1]),
    }
    optimizer = torch.optim.AdamW([w.requires_grad_() for w in weights.values()], weight_decay=0.2)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.02, STEPS, pct_start=0.1)
    for _ in range(STEPS):
        rows = torch.randint(len(inputs), (MEMBERS, 256))
        hidden = torch.tanh(inputs[rows] @ weights["hidden"] + weights["hidden_bias"])
        logits = hidden @ weights["out"] + weights["out_bias"]
        optimizer.zero_grad()
        functional.binary_cross_entropy_with_logits(
            logits, targets[rows], known[rows].float()
        ).backward()
        optimizer.step()
        schedule.step()
    arrays = {key: weight.detach().numpy() for key, weight in weights.items()}
    return {
        f"{name}.{key}": value
        for key, value in {**arrays, "centre": centre, "scale": scale}.items()
    }


def fit_both(texts: Rows, lines: Rows) -> dict[str, Array]:
    measures, labels = np.array(texts.measures), np.array(texts.labels, np.float32)
    weights = fit("text", measures, labels)
    taught = vote(weights, "text", measures[np.array(texts.whole) & (labels[:, 0] == 1)])
    weights["text.threshold"] = np.quantile(taught, [1 - RECALL])
    return weights | fit("sentence", np.array(lines.measures), np.array(lines.labels, np.float32))


def train(data: Path, checkpoints: Path, out: Path) -> None:
    book = [section for section in sections(data) if not section.held_out]
    texts, lines, rng = Rows(), Rows(), random.Random(0)
    for group in neighbours(book):
        add_rows(book, group, texts, lines, rng)
    save(fit_both(texts, lines), out)
