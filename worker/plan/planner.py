"""The small trained planner: for each sentence, the chance that it gets each kind of question."""

from __future__ import annotations

from functools import cache

import numpy as np

from quizgen.types import ATTRIBUTES, EXPLICITNESS
from worker import models
from worker.analysis import Analysis
from worker.models.runtime import Array
from worker.plan.cues import cues
from worker.write.prompt import FORMS

#: The planner's outputs. A story's say which question the experts would ask. For the other kinds,
#: one says whether the sentence is worth a question, and the rest which form that would take.
STORY_HEADS = tuple((attribute, how) for attribute in ATTRIBUTES for how in EXPLICITNESS)
HEADS = (*STORY_HEADS, "courseware", "lecture", *FORMS)


@cache
def _model() -> tuple[dict[str, int], Array]:
    weights = models.weights("planner")
    names = models.names(weights["cues"])
    return {name: row for row, name in enumerate(names)}, weights["weights"]


def _chances(analysis: Analysis) -> Array:
    rows, weights = _model()
    logits = [
        weights[[rows[cue] for cue in found if cue in rows]].sum(0) for found in cues(analysis)
    ]
    return 1 / (1 + np.exp(-np.array(logits, np.float32).reshape(-1, len(HEADS))))


def chances(analysis: Analysis, head: str | tuple[str, str]) -> Array:
    """One of the planner's outputs, for every sentence."""
    return analysis.kept(_chances)[:, HEADS.index(head)]


def _worth(analysis: Analysis) -> Array:
    if analysis.kind == "story":
        return analysis.kept(_chances)[:, : len(STORY_HEADS)].sum(axis=1)
    return chances(analysis, analysis.kind)


def worth(analysis: Analysis) -> Array:
    """How much each sentence deserves a question of any kind."""
    return analysis.kept(_worth)
