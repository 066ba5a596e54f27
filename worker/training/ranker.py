"""Train the ranker on graded drafts: a logistic model for each stage of the gate."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save_file
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from quizgen.types import Request
from worker import models
from worker.check import gate, second_opinion
from worker.check.candidate import Candidate
from worker.check.ranker import STAGES, stage_features
from worker.training import graded

#: The QA model's state is standardised and scaled by this, which penalises its weights more.
STATE_SCALE = 0.045
INVERSE_PENALTY = 0.1
#: The features that are the writer's own opinion are surer than the rest, and penalised less.
OPINION = ("confidence", "verdict", "has verdict", "no writer")


def examined(data: Path) -> Iterator[tuple[Candidate, bool]]:
    """Each graded draft with all that the gate can learn of it, and whether it was usable."""
    for analysis, rows in graded.analysed(graded.GRADED, data):
        candidates = gate.look(analysis, [graded.draft(analysis, row) for row in rows], Request())
        second_opinion.answer(analysis, candidates)
        second_opinion.judge(analysis, [c for c in candidates if c.explicitness == "implicit"])
        yield from zip(candidates, (not row["fails"] for row in rows), strict=True)


def fit(rows: Sequence[tuple[Candidate, bool]]) -> dict[str, Any]:
    vectorizer = DictVectorizer(sparse=False)
    vectorizer.fit([stage_features(candidate, "judged") for candidate, _ in rows])
    names = vectorizer.feature_names_
    states = np.array([candidate.reading.state for candidate, _ in rows if candidate.reading])
    centre, scale = states.mean(axis=0), STATE_SCALE / states.std(axis=0)
    boost = np.array([3.0 if name.startswith(OPINION) else 1.0 for name in names])
    weights = {"names": models.spelled(names)}
    for stage in STAGES:
        named = vectorizer.transform([stage_features(candidate, stage) for candidate, _ in rows])
        inputs = np.c_[named * boost, (states - centre) * scale * (stage != "glance")]
        model = LogisticRegression(C=INVERSE_PENALTY, max_iter=500).fit(
            inputs, [usable for _, usable in rows]
        )
        own = model.coef_[0][: len(names)] * boost
        of_state = model.coef_[0][len(names) :] * scale
        own[names.index("bias")] += model.intercept_[0] - of_state @ centre
        weights |= {stage: own.astype(np.float32), f"{stage} state": of_state.astype(np.float32)}
    return weights


def train(data: Path, checkpoints: Path, out: Path) -> None:
    save_file(fit(list(examined(data))), out)
