"""A checked pair on its way to becoming a question of one type."""

from __future__ import annotations

import random
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from quizgen.types import Evidence, Question, QuestionType, Span, UserError
from worker import models
from worker.analysis import Analysis
from worker.check.repair import find
from worker.items.wording import bare, word_set
from worker.text import lemmas, share, squeeze

_MEANING = re.compile(
    r"Wh(?:at|o) (?:(?:is|are|was|were) (?:meant by |the (?:definition|meaning) of )?"
    r"|does (?=.+ mean\?))"
    r"((?:the |an? )?(?:[\w'’-]+ ){0,3}?(?:[A-Z]\w+ of (?:the )?)?[\w'’-]+)(?: mean)?\?"
)
_NO_TERM = re.compile(
    r"(?<![A-Za-z])(?:[a-z]+ of|for|to|in|by|from|with|called|named|like|main|two|three|four)\b"
    r"|['’]s? "
)
_ASPECTS = word_set(
    "role job purpose function result effect goal aim reason advantage feature meaning"
)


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
    #: Whether a less plausible distractor will do. It must be as surely wrong.
    lenient: bool = False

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

    @cached_property
    def asks_who(self) -> bool:
        return bool(re.match(r"(?:\w+ )?[Ww]ho(?:m|se)?\b", self.pair.question))

    @cached_property
    def defined(self) -> str:
        """The term whose meaning it asks for: "a catalyst" in "What is a catalyst?". Else ""."""
        match = _MEANING.fullmatch(self.pair.question)
        return match[1] if match and not _NO_TERM.search(bare(match[1])) else ""

    @cached_property
    def topic(self) -> str:
        """What the question is about: in "What is the role of the liver?", the liver."""
        chunks = [c for c in self.asked.noun_chunks if c.start and c.root.pos_ != "PRON"]
        named = (c for c in chunks if c.root.lemma_ not in _ASPECTS)
        topic = bare(self.defined) or next((bare(chunk.text) for chunk in named), "")
        # The parser takes many a technical noun for an adjective.
        last = re.search(r" of (?:the |an? )?([\w -]+)\?", self.pair.question)
        return topic or (last[1] if last else "")

    @property
    def bags(self) -> list[frozenset[str]]:
        """The lemmas of each sentence of the text."""
        return self.analysis.kept(_bags)

    def avoids(self, option: str) -> bool:
        return any(bare(one).lower() == bare(option).lower() for one in self.avoid)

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


def _bags(analysis: Analysis) -> list[frozenset[str]]:
    return [lemmas(sentence.text) for sentence in analysis.sentences]
