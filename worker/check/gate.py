"""The one gate for every method's drafts. Cheap checks come first, and a failure ends the rest."""

from __future__ import annotations

import re
from collections.abc import Sequence

from quizgen.types import Request
from worker import models
from worker.analysis import Analysis
from worker.check import labels, ranker, rules
from worker.check.candidate import Candidate
from worker.check.reading import entail, read
from worker.check.repair import repair
from worker.drafts import Draft
from worker.text import lemmas, share

#: An answer this like the words that the text gives for it is a synonym, not an inference.
SYNONYM = 0.62
_REFERS_BACK = re.compile(r"\b(?:he|she|it|they|him|her|them|his|its|their|this|these|I)\b", re.I)


def check(analysis: Analysis, drafts: Sequence[Draft], request: Request) -> list[Candidate]:
    """Each draft, repaired, labelled and scored, with the reason if it is set aside."""
    candidates = [repair(analysis, draft) for draft in drafts]
    parses = list(models.parser().pipe((c.question for c in candidates), disable=["ner"]))
    for candidate, parse in zip(candidates, parses, strict=True):
        labels.label(analysis, candidate)
        fault = candidate.draft.fault or rules.fault(analysis, candidate, parse)
        candidate.rejected = fault or labels.mismatch(analysis, candidate, request)
    _answer(analysis, _standing(candidates))
    _infer(analysis, [c for c in _standing(candidates) if c.explicitness == "implicit"])
    if request.explicitness == "implicit":
        _refuse_synonyms(_standing(candidates))
    standing = _standing(candidates)
    for candidate, vector in zip(
        standing, models.embed([c.question for c in standing]), strict=True
    ):
        candidate.vector = vector
    for candidate, parse in zip(candidates, parses, strict=True):
        ranker.rank(analysis, candidate, parse)
    return candidates


def _standing(candidates: Sequence[Candidate]) -> list[Candidate]:
    return [candidate for candidate in candidates if not candidate.rejected]


def _reading_text(analysis: Analysis, candidate: Candidate) -> str:
    """The evidence, with the sentences around it that the question takes its names from."""
    chosen = set(candidate.evidence)
    missing = lemmas(candidate.question) - lemmas(analysis.text(chosen))
    for index in sorted(candidate.context, key=lambda i: abs(i - candidate.evidence[0] + 0.1)):
        if found := missing & lemmas(analysis.sentences[index].text):
            chosen.add(index)
            missing -= found
    first = min(chosen)
    if len(chosen) == 1 and first - 1 in candidate.context:
        opening = " ".join(analysis.sentences[first].text.split()[:4])
        chosen.update([first - 1] if _REFERS_BACK.search(opening) else [])
    return analysis.text(sorted(chosen))


def _answer(analysis: Analysis, candidates: Sequence[Candidate]) -> None:
    """An independent model must find the same answer, where the answer is there to be found."""
    readings = read([(c.question, _reading_text(analysis, c)) for c in candidates])
    for candidate, reading in zip(candidates, readings, strict=True):
        candidate.reading = reading
        given, found = lemmas(candidate.answer), lemmas(reading.text)
        agreement = max(share(given, found), share(found, given), *reading.agreement(given))
        if not given:
            agreement = candidate.answer.lower() in reading.text.lower()
        if candidate.explicitness == "explicit" and agreement < 0.45:
            candidate.rejected = f"A second reader answers “{reading.text}”."


def _infer(analysis: Analysis, candidates: Sequence[Candidate]) -> None:
    """An answer that is not in the text must follow from it."""
    pairs = [(analysis.text(candidate.context), candidate.pair) for candidate in candidates]
    for candidate, verdict in zip(candidates, entail(pairs), strict=True):
        candidate.verdict = verdict
        if verdict.contradicts > 0.5:
            candidate.rejected = "Its answer does not follow from the text."


def _refuse_synonyms(candidates: Sequence[Candidate]) -> None:
    for candidate in candidates:
        assert candidate.reading is not None
        given, found = models.embed([candidate.answer, candidate.reading.text])
        if given @ found > SYNONYM:
            candidate.rejected = f"Its answer only rewords “{candidate.reading.text}”."
