"""Semantic roles: who did what to whom, when, where and why."""

from __future__ import annotations

from collections.abc import Iterable

from worker.analysis import Analysis
from worker.roles.tagger import Frame, tag


def frames(analysis: Analysis, indices: Iterable[int]) -> list[list[Frame]]:
    """The frames of these sentences. Each sentence is tagged when first asked for, and kept."""
    wanted, known = list(indices), analysis.kept(_tagged)
    if missing := sorted(set(wanted) - known.keys()):
        known.update(zip(missing, tag(analysis.parse(missing)), strict=True))
    return [known[index] for index in wanted]


def _tagged(analysis: Analysis) -> dict[int, list[Frame]]:
    return {}
