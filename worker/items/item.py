"""A checked pair on its way to becoming a question of one type."""

from __future__ import annotations

import random
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from quizgen.types import Evidence, Question, QuestionType, Span, UserError
from worker import models
from worker.analysis import Analysis
from worker.check.repair import find
from worker.text import lemmas, share, squeeze


class Unfit(UserError):
    """The pair cannot be asked as the wanted type. The message says why."""


@dataclass(frozen=True)
class Item:
    analysis: Analysis
    pair: Question
    #: The quiz so far.
    written: Sequence[Question] = ()
    seed: int = 0
    #: Options that must not be offered again.
    avoid: Collection[str] = ()

    @cached_property
    def sentences(self) -> list[int]:
        """The evidence, as indices into the analysis's sentences."""
        if not self.pair.evidence or not (found := self.analysis.within(self.pair.evidence)):
            raise Unfit("This question has no evidence in the text to work from.")
        return found

    @cached_property
    def found(self) -> Span | None:
        """Where the evidence has the answer word for word."""
        return find(self.analysis, self.pair.answer, self.sentences)

    @cached_property
    def key(self) -> int:
        """The sentence that holds most of the answer."""
        if self.found:
            return self.analysis.at(self.found.start)
        words = lemmas(self.pair.answer)
        return max(self.sentences, key=lambda i: share(words, lemmas(self.analysis.text([i]))))

    @cached_property
    def asked(self) -> Any:
        """The parse of the question."""
        return models.parser()(self.pair.question, disable=["ner"])

    def chance(self, purpose: str) -> random.Random:
        """Chance that depends only on the seed, the pair and what it is for."""
        return random.Random(f"{self.seed} {purpose} {self.pair.question} {self.pair.answer}")

    def near(self, count: int) -> list[int]:
        """The `count` sentences nearest to the evidence, nearest first."""
        total = len(self.analysis.sentences)
        first = max(min(self.key - count // 2, total - count), 0)
        return sorted(range(first, min(first + count, total)), key=lambda i: abs(i - self.key))

    def question(self, type: QuestionType, *, lead: str = "", **fields: Any) -> Question:
        """The pair as a question of this type, with feedback that opens with `lead`."""
        blank: dict[str, Any] = {"accepted": [], "options": [], "pairs": []}
        question = replace(self.pair, type=type, **(blank | fields))
        question.feedback = f"{lead} {quoted(self.analysis, question.evidence)}".strip()
        return question


def quoted(analysis: Analysis, evidence: Iterable[Evidence]) -> str:
    """The evidence as a quotation, with its page, slide or time."""
    passages: list[tuple[str, str]] = []
    end = None
    for piece in evidence:
        text, place = squeeze(piece.text), analysis.document.locate(piece.start)
        if end is not None and not analysis.document.text[end : piece.start].strip(" "):
            earlier, place = passages.pop()
            text = f"{earlier} {text}"
        passages.append((text, place))
        end = piece.end
    quotes = [f"“{text}” ({place})" if place else f"“{text}”" for text, place in passages]
    source = {"story": "story", "lecture": "lecture", "courseware": "text"}[analysis.kind]
    return f"From the {source}: {' '.join(quotes)}" if quotes else ""
