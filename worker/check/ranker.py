"""Estimate the chance that a teacher keeps a question, from what is known of it so far."""

from __future__ import annotations

import math
from functools import cache
from typing import Literal

from worker import models
from worker.check.candidate import Candidate
from worker.check.features import Features, of_reading, of_verdict

#: A logistic model for each stage of the gate: before any reader, after QA, and after entailment.
Stage = Literal["glance", "read", "judged"]
STAGES: tuple[Stage, ...] = ("glance", "read", "judged")


def stage_features(candidate: Candidate, stage: Stage) -> Features:
    read = {} if stage == "glance" else of_reading(candidate)
    return {
        "bias": 1,
        **candidate.features,
        **read,
        **(of_verdict(candidate) if stage == "judged" else {}),
    }


@cache
def _weights(stage: Stage) -> dict[str, float]:
    weights = models.weights("ranker")
    return dict(zip(models.names(weights["names"]), weights[stage].tolist(), strict=True))


def estimate(candidate: Candidate, stage: Stage) -> float:
    weights = _weights(stage)
    logit = sum(
        weights.get(name, 0) * value for name, value in stage_features(candidate, stage).items()
    )
    if stage != "glance" and candidate.reading:
        logit += float(candidate.reading.state @ models.weights("ranker")[f"{stage} state"])
    return 1 / (1 + math.exp(-logit))
