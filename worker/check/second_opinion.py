"""Put a candidate to the models that did not write it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from quizgen.types import Question
from worker import models
from worker.analysis import Analysis
from worker.check.candidate import Candidate
from worker.check.reading import entail, read
from worker.items.forms import form_of
from worker.items.frames import frame_of
from worker.items.item import Item
from worker.text import lemmas, share

#: An answer this like the words that the text gives for it is a synonym, not an inference.
SYNONYM = 0.62
_REFERS_BACK = re.compile(r"\b(?:he|she|it|they|him|her|them|his|its|their|this|these|I)\b", re.I)


def _passage(analysis: Analysis, candidate: Candidate) -> str:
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


def answer(analysis: Analysis, candidates: Sequence[Candidate]) -> None:
    """The QA model must find the same answer, where the answer is there to be found."""
    readings = read([(c.question, _passage(analysis, c)) for c in candidates])
    for candidate, reading in zip(candidates, readings, strict=True):
        candidate.reading = reading
        given, found = lemmas(candidate.answer), lemmas(reading.text)
        agreement = max(share(given, found), share(found, given), *reading.agreement(given))
        if not given:
            agreement = candidate.answer.lower() in reading.text.lower()
        if candidate.explicitness == "explicit" and agreement < 0.45:
            candidate.rejected = f"A second reader answers “{reading.text}”."


def refuse_synonyms(candidates: Sequence[Candidate]) -> None:
    for candidate in candidates:
        assert candidate.reading is not None
        given, found = models.embed([candidate.answer, candidate.reading.text])
        if given @ found > SYNONYM:
            candidate.rejected = f"Its answer only rewords “{candidate.reading.text}”."


def _statement(analysis: Analysis, candidate: Candidate) -> str:
    """What the pair claims, as one sentence where its grammar allows."""
    evidence = analysis.evidence(candidate.evidence)
    item = Item(analysis, Question(candidate.question, candidate.answer, evidence=evidence))
    form = form_of(item)
    frame = frame_of(item.asked, form)
    return frame.fill(form.text) if frame else candidate.pair


def judge(analysis: Analysis, candidates: Sequence[Candidate]) -> None:
    """The text must not contradict the pair, and must bear out an answer that it does not hold."""
    pairs = [(_passage(analysis, c), _statement(analysis, c)) for c in candidates]
    for candidate, verdict in zip(candidates, entail(pairs, careful=True), strict=True):
        candidate.verdict = verdict
        # No text entails what someone feels or will do; it only leaves room for it.
        inferred = candidate.explicitness == "implicit" and candidate.attribute not in (
            "feeling",
            "prediction",
        )
        if verdict.contradicts > 0.7 or (inferred and verdict.entails < 0.15):
            candidate.rejected = "Its answer does not follow from the text."
