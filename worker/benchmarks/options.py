"""Overlap, giveaway and longest-option rates of multiple choice, and the balance of true/false."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

from quizgen.types import Document, Question, QuestionType, Request
from worker.benchmarks._figures import questions as shown_for
from worker.text import WORD, lemmas
from worker.training.passages import as_document, measured_sections

COUNT = 10
SECTIONS = 10
LEAST_WORDS = 1200


def run(data: Path, limit: int | None) -> dict[str, Any]:
    """Ten questions of each type on each of `limit` textbook sections, spread through the book."""
    long = [s for s in measured_sections(data) if len(s.markdown.split()) >= LEAST_WORDS]
    sections = long or measured_sections(data)
    wanted = min(limit or SECTIONS, len(sections))
    documents = [as_document(sections[n * len(sections) // wanted].markdown) for n in range(wanted)]
    choices, statements = (_generate(documents, type) for type in ("multiple_choice", "true_false"))
    asked = COUNT * len(documents)
    return {
        "documents": len(documents),
        "multiple_choice": {"delivered": round(len(choices) / asked, 3), **faults(choices)},
        "true_false": {
            "delivered": round(len(statements) / asked, 3),
            "items": len(statements),
            "true": _rate([question.answer == "True" for question in statements]),
        },
    }


def _generate(documents: Sequence[Document], type: QuestionType) -> list[Question]:
    request = Request(count=COUNT, types=(type,))
    return [question for document in documents for question in shown_for(document, request)]


def faults(questions: Sequence[Question]) -> dict[str, Any]:
    """The faults of multiple-choice questions that show in their words alone."""
    places = Counter(question.options.index(question.answer) for question in questions)
    return {
        "items": len(questions),
        "overlapping": _rate([_overlaps(question) for question in questions]),
        "giveaway": _rate([_gives_away(question) for question in questions]),
        "longest_is_right": _rate([_is_longest(question) for question in questions]),
        "positions": [places[place] for place in range(max(places, default=-1) + 1)],
    }


def _words(text: str) -> str:
    return " ".join(word for word in WORD.findall(text.lower()) if word not in ("the", "a", "an"))


def _overlaps(question: Question) -> bool:
    """One option has all the words of another."""
    bags = [set(_words(option).split()) for option in question.options]
    return any(one <= other or other <= one for one, other in combinations(bags, 2))


def _gives_away(question: Question) -> bool:
    """The question holds the answer, or every word that sets the answer apart."""
    others = [lemmas(option) for option in question.options if option != question.answer]
    own = lemmas(question.answer).difference(*others)
    spelled = f" {_words(question.answer)} " in f" {_words(question.question)} "
    return spelled or (bool(own) and own <= lemmas(question.question))


def _is_longest(question: Question) -> bool:
    others = (option for option in question.options if option != question.answer)
    return len(question.answer) > max(map(len, others))


def _rate(found: Sequence[bool]) -> float | None:
    return round(sum(found) / len(found), 3) if found else None
