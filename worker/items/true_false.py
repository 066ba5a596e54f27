"""True or false. The statement is worded before its truth is drawn, so its style tells nothing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from quizgen.types import Question
from worker.check.reading import entail
from worker.items import classes
from worker.items.cloze import blanked
from worker.items.distractors import distractors
from worker.items.forms import Form, form_of, is_modified
from worker.items.frames import Frame
from worker.items.item import Item, Unfit
from worker.items.statements import around, is_listed, statements
from worker.items.wording import pronouns
from worker.text import lemmas

LEAST_CONTRADICTION = 0.6
MOST_TRIES = 6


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
    """The statement with one fact changed, so that the evidence contradicts it."""
    true = frame.fill(form.text)
    evidence = item.analysis.text(item.sentences)
    # The true statement spells out what the evidence leaves to its neighbours.
    premise = evidence if lemmas(true) <= lemmas(evidence) else f"{evidence} {true}"
    for statement in islice(_changes(item, form, frame), MOST_TRIES):
        if entail([(premise, statement)])[0].contradicts > LEAST_CONTRADICTION:
            return statement
    return None


def _changes(item: Item, form: Form, frame: Frame) -> Iterator[str]:
    """An opposite in the answer, another answer, or the same answer said of something else."""
    others = (frame.fill(form.lead + core) for core in islice(distractors(item, form, frame), 2))
    if not form.is_term:
        yield from (frame.fill(form.lead + core) for core in classes.opposites(form.core))
    if form.is_term or form.words < 6:
        yield from others
    yield from _other_topics(item, frame.fill(form.text))
    yield from others


def _other_topics(item: Item, true: str) -> Iterator[str]:
    """The statement about another term or character. A long answer changes more than one fact."""
    place = around(true, item.topic) if item.topic else None
    if place is None or is_listed(place) or pronouns(true) & {"he", "she"}:
        return
    turned = replace(item, pair=replace(item.pair, question=blanked(place), answer=item.topic))
    form = form_of(turned)
    if form.is_term and not is_modified(form):
        yield from map(place.fill, islice(distractors(turned, form, place, least=0.1), 2))
