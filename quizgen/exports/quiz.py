"""A quiz, its identifiers, and what every format needs to know about its questions."""

import hashlib
import json
import re
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal

from quizgen.types import Question

#: People type a blank with as many underscores as they like.
_BLANK = re.compile(r"_{3,}")
_NAME_LENGTH = 60


@dataclass(frozen=True)
class Quiz:
    """Questions in order. `passage` is the text that students read beside them, if any."""

    title: str
    questions: list[Question]
    id: str = ""
    passage: str = ""

    @property
    def name(self) -> str:
        return " ".join(self.title.split()) or "Quiz"

    @property
    def identifier(self) -> str:
        return _digest(self.id or self.title)

    def question_identifiers(self) -> list[str]:
        """One for each question: the same in every export, and shared with no other quiz."""
        seen: Counter[str] = Counter()
        identifiers = []
        for question in self.questions:
            key = question.id or derived_id(question)
            identifiers.append(_digest(self.identifier, key, seen[key]))
            seen[key] += 1
        return identifiers


def derived_id(question: Question) -> str:
    """An id for a question that has none. It outlasts a change of answer, points or position."""
    # Matching questions tend to share one instruction, and differ in what there is to match.
    return _digest(question.question, sorted(left for left, _ in question.pairs))[:13]


def _digest(*parts: object) -> str:
    # An XML identifier must start with a letter, and so must one that a spreadsheet leaves alone.
    return "q" + hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def accepted_answers(question: Question) -> list[str]:
    """The answer, then its variants, each on one line as a student would type it."""
    answers = (one_line(answer) for answer in (question.answer, *question.accepted))
    return list(dict.fromkeys(answer for answer in answers if answer))


def model_answer(question: Question) -> str:
    """What a person marks an open question against; "" when there is nothing."""
    answers = (answer for answer in (question.answer, *question.accepted) if answer.strip())
    return "\nOr: ".join(dict.fromkeys(answers))


def choices(question: Question) -> list[str]:
    return ["True", "False"] if question.type == "true_false" else question.options


def right_sides(question: Question) -> list[str]:
    """What a matching question offers, each once, in an order that does not give the pairs away."""
    given = list(dict.fromkeys(right for _, right in question.pairs))
    mixed = sorted(given, key=_digest)
    return mixed if mixed != given else given[1:] + given[:1]


def around_blanks(question: Question) -> list[str]:
    """The question's text, split at its blanks."""
    return _BLANK.split(question.question)


def short_name(question: Question) -> str:
    """The name of a question in an LMS's question bank."""
    name = one_line(question.question)
    return name if len(name) <= _NAME_LENGTH else name[: _NAME_LENGTH - 1].rstrip() + "…"


def one_line(text: str) -> str:
    return " ".join(text.split())


def decimal(number: float) -> str:
    """1, 0.5 or 0.00001: never an exponent, and no needless fraction."""
    return format(Decimal(str(number)).normalize(), "f")


def letter(index: int) -> str:
    """A, B … Z, AA, AB …"""
    rest, last = divmod(index, 26)
    return (letter(rest - 1) if rest else "") + chr(ord("A") + last)
