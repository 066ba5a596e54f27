"""True or false. The statement is worded before its truth is drawn, so its style tells nothing."""

from __future__ import annotations

from collections.abc import Iterator

from quizgen.types import Question
from worker.check.reading import entail
from worker.items import classes
from worker.items.distractors import distractors
from worker.items.forms import Form, form_of
from worker.items.frames import Frame
from worker.items.item import Item, Unfit
from worker.items.statements import statements

LEAST_CONTRADICTION = 0.6


def true_false(item: Item) -> Question:
    form = form_of(item)
    lead = sum(
        {"True": 1, "False": -1}.get(q.answer, 0) for q in item.written if q.type == "true_false"
    )
    # Leaning towards the rarer answer keeps the two even, without making the next one certain.
    wants_true = item.chance("truth").random() < 0.5 - 0.25 * lead
    true = None
    for frame in statements(item, form):
        true = true or frame.fill(form.text)
        if wants_true:
            break
        if false := _falsified(item, form, frame):
            return item.question("true_false", question=false, answer="False", lead="False.")
    if true is None:
        raise Unfit("It cannot be put as a statement that stands alone.")
    if lead >= 2:
        raise Unfit("No false statement could be made of it, and the quiz has enough true ones.")
    return item.question("true_false", question=true, answer="True", lead="True.")


def _falsified(item: Item, form: Form, frame: Frame) -> str | None:
    true = frame.fill(form.text)
    evidence = item.analysis.text(item.sentences)
    for statement in _changes(item, form, frame):
        (verdict,) = entail([(evidence, statement)])
        if verdict.contradicts > LEAST_CONTRADICTION and statement != true:
            return statement
    return None


def _changes(item: Item, form: Form, frame: Frame) -> Iterator[str]:
    """The statement with one fact changed: an opposite in its answer, or another answer."""
    if not form.is_term:
        yield from (frame.fill(form.lead + core) for core in classes.opposites(form.core))
    yield from (frame.fill(form.lead + core) for core in distractors(item, form, frame, 3))
