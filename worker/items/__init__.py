"""Shape a checked question and answer into one of the six types of question."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence

from quizgen.types import Question, QuestionType
from worker.analysis import Analysis
from worker.items import choice, cloze, matching, true_false, typed
from worker.items.item import Item, Unfit
from worker.text import WORD

__all__ = ["Unfit", "shape"]

_SHAPES: dict[QuestionType | None, Callable[[Item], Question]] = {
    None: typed.plain,
    "short_answer": typed.short_answer,
    "open": typed.open_question,
    "multiple_choice": choice.multiple_choice,
    "true_false": true_false.true_false,
    "cloze": cloze.cloze,
    "matching": matching.matching,
}


def shape(
    analysis: Analysis,
    pair: Question,
    type: QuestionType | None,
    *,
    written: Sequence[Question] = (),
    seed: int = 0,
    avoid: Collection[str] = (),
    lenient: bool = False,
) -> Question:
    """`pair` as a question of this type, or as a plain pair for None. May raise `Unfit`.

    `written` is the quiz so far, and `avoid` holds options that must not be offered again.
    `lenient` admits less plausible distractors, for when the text has no better question to give.
    """
    if type not in (None, "open", "matching") and not WORD.search(pair.answer):
        raise Unfit("This question has no answer to work from.")
    return _SHAPES[type](Item(analysis, pair, written, seed, avoid, lenient))
