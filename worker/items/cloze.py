"""Cloze: a sentence that stands alone, with one key term or name left out."""

from __future__ import annotations

import re
from collections.abc import Iterator

from quizgen.types import BLANK, MAX_SHORT_ANSWER_WORDS, Question
from worker.items.forms import Form, form_of, is_name
from worker.items.frames import Frame
from worker.items.item import Item, Unfit
from worker.items.statements import around, cleaned, statements
from worker.items.variants import accepted, aliases, same
from worker.items.wording import bare, inside, unbracketed
from worker.plan import spans
from worker.text import lemmas

LEAST_CLUES = 3


def cloze(item: Item) -> Question:
    analysis = item.analysis
    used = [question.answer for question in item.written if question.type == "cloze"]
    for frame, term in _blanks(item):
        if _only_fit(item, frame, term) and not any(
            same(analysis, term, other) and len(lemmas(term)) == len(lemmas(other))
            for other in used
        ):
            before = re.sub(r"\b([Aa])n? $", r"\1(n) ", frame.before)
            text = Frame(before, frame.after).fill(BLANK)
            variants = [
                v
                for v in accepted(analysis, term)
                if v == bare(v) or not re.search(r"\b(?:the|a\(n\)) $", before, re.I)
            ]
            return item.question("cloze", question=text, answer=term, accepted=variants)
    raise Unfit(
        "Its evidence has no key term that could be left out of a sentence that stands alone."
    )


def _blanks(item: Item) -> Iterator[tuple[Frame, str]]:
    """Sentences around the answer if that is a term, and then around the terms that it is about."""
    form = form_of(item)
    frames = list(statements(item, form))
    if _is_key(item, form):
        term = bare(form.core)
        for frame in frames:
            if found := around(frame.fill(form.text), term):
                yield found, term
    sentences = [cleaned(item.analysis, item.key), *(frame.fill(form.text) for frame in frames)]
    for term in _terms(item):
        for sentence in dict.fromkeys(sentences):
            if found := around(sentence, term):
                yield found, term


def _is_key(item: Item, form: Form) -> bool:
    return (form.is_term or (form.part == "adjective" and form.words == 1)) and len(
        bare(form.core).split()
    ) <= MAX_SHORT_ANSWER_WORDS


def _terms(item: Item) -> list[str]:
    """The key terms and names of the evidence that the pair speaks of."""
    analysis = item.analysis
    (parse,) = analysis.parse([item.key])
    names = [
        bare(inside(analysis, chunk.text))
        for chunk in parse.noun_chunks
        if chunk.root.dep_.startswith("nsubj")
    ]
    names += [bare(chunk.text) for chunk in item.asked.noun_chunks if chunk.start]
    terms = (
        []
        if analysis.kind == "story"
        else [inside(analysis, bare(unbracketed(t.text))) for t in spans.terms(analysis)]
    )
    spoken = lemmas(f"{item.pair.question} {item.pair.answer}")
    found = (*terms, *filter(is_name, names))
    return [
        t
        for t in dict.fromkeys(found)
        if lemmas(t) and lemmas(t) <= spoken and len(t.split()) <= MAX_SHORT_ANSWER_WORDS
    ]


def _only_fit(item: Item, frame: Frame, term: str) -> bool:
    """Whether the rest of the sentence calls for this term, and does not give it away."""
    rest = lemmas(f"{frame.before} {frame.after}")
    if len(rest) < LEAST_CLUES or lemmas(term) <= rest:
        return False
    if any(lemmas(alias) <= rest for alias in aliases(item.analysis, term)):
        return False
    # One of a list or of several examples leaves room for the others.
    listed = re.search(
        r"(?:\b(?:and|or|such as|including|like|includes?),? )(?:the |an? )?$", frame.before
    )
    return not listed and not re.match(r",? (?:and|or) |, [\w -]+,? (?:and|or) ", frame.after)
