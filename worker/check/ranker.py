"""Estimate the chance that a teacher keeps a question."""

from __future__ import annotations

import math
from typing import Any

from worker.analysis import Analysis
from worker.check.candidate import Candidate
from worker.text import lemmas


def rank(analysis: Analysis, candidate: Candidate, parse: Any) -> None:
    logit = 1.5 + 4 * (candidate.draft.confidence or -0.45)
    if candidate.reading:
        logit += sum(candidate.reading.agreement(lemmas(candidate.answer)))
        logit += candidate.reading.answerable - 0.5
    candidate.keep = 1 / (1 + math.exp(-logit))
    candidate.score = candidate.keep
