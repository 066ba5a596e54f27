"""Questions whose answer the student writes: short answer and open."""

from __future__ import annotations

import re

from quizgen.types import MAX_SHORT_ANSWER_WORDS, Question, pair_type
from worker.items.item import Item, Unfit
from worker.items.variants import accepted
from worker.items.wording import bare, unbracketed

# What follows one of these adds to an answer that is already complete.
_ADDITION = re.compile(r", (?:which|who|where|also|such as|an?|the) |\s*[—;]")


def short_answer(item: Item) -> Question:
    if not (answer := markable(item.pair.answer)):
        raise Unfit("Its answer is too long for a machine to mark, so ask it as an open question.")
    variants = accepted(item.analysis, item.pair.answer, item.pair.question)
    if answer != item.pair.answer:
        variants = [
            *accepted(item.analysis, answer, item.pair.question),
            *variants,
            item.pair.answer,
        ]
    kept = (*item.pair.accepted, *variants)
    return item.question(
        "short_answer", answer=answer, accepted=[v for v in dict.fromkeys(kept) if v != answer]
    )


def open_question(item: Item) -> Question:
    return item.question("open")


def plain(item: Item) -> Question:
    return (short_answer if pair_type(item.pair.answer) == "short_answer" else open_question)(item)


def markable(answer: str) -> str | None:
    """The answer, or a complete opening of it, in few enough words to be marked by exact match."""
    head = _ADDITION.split(unbracketed(answer))[0]
    if re.match(r"[^,]+, (?!which|who|where|such as).* (?:and|or) ", unbracketed(answer)):
        head = answer
    shorter = (answer, unbracketed(answer), head, bare(head))
    return next((one for one in shorter if 0 < len(one.split()) <= MAX_SHORT_ANSWER_WORDS), None)
