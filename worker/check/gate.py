"""The one gate for every method's drafts. Cheap checks come first, and a failure ends the rest."""

from __future__ import annotations

from collections.abc import Sequence

from quizgen.types import Request
from worker import models
from worker.analysis import Analysis
from worker.check import labels, ranker, rules, second_opinion
from worker.check.candidate import Candidate
from worker.check.features import features
from worker.check.repair import repair
from worker.drafts import Draft

WEAK = "It is unlikely to be good enough for a class."


def look(analysis: Analysis, drafts: Sequence[Draft], request: Request) -> list[Candidate]:
    """Each draft, repaired, labelled and held to the rules that need no reader."""
    candidates = [repair(analysis, draft) for draft in drafts]
    parses = models.parser().pipe((c.question for c in candidates), disable=["ner"])
    for candidate, parse in zip(candidates, parses, strict=True):
        labels.label(analysis, candidate)
        fault = candidate.draft.fault or rules.fault(analysis, candidate, parse)
        candidate.rejected = fault or labels.mismatch(analysis, candidate, request)
        if len(parse) > 1 and rules.has_answer(candidate):
            candidate.features = features(analysis, candidate, parse)
    return candidates


def check(
    analysis: Analysis, drafts: Sequence[Draft], request: Request, floor: float = 0
) -> list[Candidate]:
    """Each draft as a candidate with its estimate, and with the reason if it is set aside.

    One whose estimate is under `floor` is set aside, and sooner the further under it is.
    """
    candidates = look(analysis, drafts, request)
    standing = _rank([c for c in candidates if c.features], "glance", 0.45 * floor)
    second_opinion.answer(analysis, standing)
    if request.explicitness == "implicit":
        second_opinion.refuse_synonyms(standing)
    standing = _rank(standing, "read", 0.75 * floor)
    # Entailment tells nothing more about an answer that the QA model has found.
    doubtful = [candidate for candidate in standing if candidate.explicitness == "implicit"]
    second_opinion.judge(analysis, doubtful)
    _rank(doubtful, "judged", floor)
    standing = _keep(standing, floor)
    for candidate, vector in zip(
        standing, models.embed([c.question for c in standing]), strict=True
    ):
        candidate.vector = vector
    return candidates


def _rank(candidates: Sequence[Candidate], stage: ranker.Stage, least: float) -> list[Candidate]:
    for candidate in candidates:
        candidate.keep = ranker.estimate(candidate, stage)
    return _keep(candidates, least)


def _keep(candidates: Sequence[Candidate], least: float) -> list[Candidate]:
    """Set aside those under `least`, and return those that still stand."""
    for candidate in candidates:
        if candidate.keep < least:
            candidate.rejected = candidate.rejected or WEAK
    return [candidate for candidate in candidates if not candidate.rejected]
