"""A quiz as students meet it, on screen or on paper: in its own order, or as version A or B.

Nothing here is random. A version depends only on ids and places, so it comes out the same on any
day and after a spelling is mended, and a sheet and its key are drawn from the same `Sheet`.
"""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from quizgen.exports.markup import paragraphs
from quizgen.exports.quiz import (
    Quiz,
    accepted_answers,
    around_blanks,
    choices,
    letter,
    right_sides,
)
from quizgen.types import Question

Thing = TypeVar("Thing")

#: "None of the above" has to stay last, and "Both A and C" lets no option move.
_LAST = re.compile(r"(all|none|both|neither) of (the above|these|them)\W*", re.IGNORECASE)
_BY_LETTER = re.compile(
    r"((?i:both|neither|only) )?[A-E](, [A-E])*,? (and|nor|or) [A-E]( only)?\.?"
)


@dataclass(frozen=True)
class Item:
    question: Question
    #: The options, or the right sides to match, each after its letter.
    choices: list[tuple[str, str]]
    #: The left sides to match, each with the letter and the text that go with it.
    matches: list[tuple[str, str, str]]

    @property
    def parts(self) -> list[str]:
        """The question's text, which for a cloze is split at its blanks."""
        is_cloze = self.question.type == "cloze"
        return around_blanks(self.question) if is_cloze else [self.question.question]

    @property
    def worth(self) -> str:
        return f"{self.question.points:g} point{'s' * (self.question.points != 1)}"

    @property
    def right_letter(self) -> str:
        return next((mark for mark, text in self.choices if text == self.question.answer), "")

    @property
    def variants(self) -> list[str]:
        return accepted_answers(self.question)[bool(self.question.answer) :]

    @property
    def quotes(self) -> list[str]:
        """The evidence that the feedback does not quote already."""
        texts = (piece.text for piece in self.question.evidence[:2])
        return [text for text in texts if text not in self.question.feedback]


@dataclass(frozen=True)
class Sheet:
    title: str
    version: str
    passage: list[str]
    items: list[Item]

    @property
    def points(self) -> float:
        return sum(item.question.points for item in self.items)

    @property
    def code(self) -> str:
        """Printed on the sheet and on its key. They differ if the quiz changed in between."""
        shown = [(i.question.question, i.question.answer, i.choices, i.matches) for i in self.items]
        return f"{int(_digest(shown), 16) % 10_000:04}"


def sheet(quiz: Quiz, version: str = "") -> Sheet:
    questions = _shuffled(quiz.questions, version, quiz.identifier)
    items = [_item(question, version) for question in questions]
    return Sheet(quiz.name, version, paragraphs(quiz.passage), items)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _shuffled(things: Sequence[Thing], version: str, seed: str) -> list[Thing]:
    """B is A moved along one cycle, so that nothing has the same place in both."""
    if not version:
        return list(things)
    places = range(len(things))
    first = [things[place] for place in sorted(places, key=lambda n: _digest(seed, "A", n))]
    if version == "A":
        return first
    cycle = sorted(places, key=lambda n: _digest(seed, "B", n))
    after = dict(zip(cycle, cycle[1:] + cycle[:1], strict=True))
    return [first[after[place]] for place in places]


def _options(question: Question, version: str) -> list[str]:
    options = choices(question)
    if question.type != "multiple_choice" or any(map(_BY_LETTER.fullmatch, options)):
        return options
    free = [option for option in options if not _LAST.fullmatch(option)]
    return _shuffled(free, version, question.id) + list(filter(_LAST.fullmatch, options))


def _item(question: Question, version: str) -> Item:
    if question.type != "matching":
        return Item(
            question, [(letter(n), text) for n, text in enumerate(_options(question, version))], []
        )
    pairs = _shuffled(question.pairs, version, question.id)
    given = list(dict.fromkeys(right for _, right in question.pairs))
    rights = _shuffled(given, version, f"{question.id} right") if version else right_sides(question)
    if rights == list(dict.fromkeys(right for _, right in pairs)):
        rights = rights[1:] + rights[:1]
    letters = {text: letter(n) for n, text in enumerate(rights)}
    matches = [(left, letters[right], right) for left, right in pairs]
    return Item(question, [(mark, text) for text, mark in letters.items()], matches)
