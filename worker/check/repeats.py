"""Tell when a question tests what another already does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from quizgen.types import Question
from worker import models
from worker.analysis import Analysis
from worker.check.candidate import Candidate
from worker.models.runtime import Array
from worker.text import lemmas, overlap, share


@dataclass(frozen=True)
class _Asked:
    question: str
    answer: str
    sentences: frozenset[int]
    vector: Array


class Asked:
    """The questions that a quiz holds so far."""

    def __init__(self, analysis: Analysis, questions: Sequence[Question]) -> None:
        vectors = models.embed([question.question for question in questions])
        self._asked = [
            _Asked(
                q.question,
                q.answer,
                frozenset(analysis.within(q.evidence) if q.evidence else ()),
                v,
            )
            for q, v in zip(questions, vectors, strict=True)
        ]
        #: The sentences that have a question.
        self.sentences = {index for asked in self._asked for index in asked.sentences}

    def add(self, candidate: Candidate) -> None:
        self._asked.append(_as_asked(candidate))
        self.sentences.add(candidate.evidence[0])

    def repeated(self, candidate: Candidate, *, same_answer: bool = False) -> str | None:
        """The question that `candidate` repeats. With `same_answer`, only its wording counts."""
        new = _as_asked(candidate)
        same = _same_wording if same_answer else _same_point
        return next((old.question for old in self._asked if same(new, old)), None)


def _as_asked(candidate: Candidate) -> _Asked:
    assert candidate.vector is not None
    sentences = frozenset(candidate.evidence)
    return _Asked(candidate.question, candidate.answer, sentences, candidate.vector)


def _same_wording(new: _Asked, old: _Asked) -> bool:
    return overlap(new.question, old.question) > 0.9


def _same_point(new: _Asked, old: _Asked) -> bool:
    likeness = float(new.vector @ old.vector)
    together = bool(new.sentences & old.sentences)
    if likeness < 0.2 and not together:
        return False
    answers = overlap(new.answer, old.answer)
    pairs = [lemmas(f"{one.question} {one.answer}") for one in (new, old)]
    # One pair's words may all lie inside the other's.
    contained = max(share(pairs[0], pairs[1]), share(pairs[1], pairs[0]))
    asks_back = min(
        share(lemmas(new.answer), lemmas(old.question)),
        share(lemmas(old.answer), lemmas(new.question)),
    )
    return (
        (likeness > 0.9 and overlap(new.question, old.question) > 0.8)
        or (answers >= 0.6 and likeness > 0.7)
        or (answers >= 0.6 and (together or len(lemmas(new.answer)) > 2))
        or (together and (contained >= 0.6 or likeness > 0.85))
        or asks_back >= 0.5
        or (contained >= 0.8 and min(map(len, pairs)) > 2)
    )
