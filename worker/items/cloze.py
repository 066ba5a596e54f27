"""Cloze: a sentence that stands alone, with one key term or name left out."""

from __future__ import annotations

import re
from collections.abc import Iterator

from quizgen.types import BLANK, MAX_SHORT_ANSWER_WORDS, Question
from worker.items.characters import is_being
from worker.items.forms import Form, form_of, is_name
from worker.items.frames import Frame
from worker.items.glossary import key_term
from worker.items.item import Item, Unfit
from worker.items.phrases import term as term_at
from worker.items.statements import around, cleaned, is_listed, statements
from worker.items.variants import accepted, aliases
from worker.items.wording import bare, inside, is_technical, unbracketed
from worker.plan import spans
from worker.plan.spans.mentions import key_of
from worker.text import lemmas

LEAST_CLUES = 3


def cloze(item: Item) -> Question:
    for frame, term in blanks(item):
        variants = accepted(item.analysis, term)
        if not is_name(term) or re.search(r"\b(?:the|an?) $", frame.before, re.I):
            variants = [variant for variant in variants if variant == bare(variant)]
        return item.question("cloze", question=blanked(frame), answer=term, accepted=variants)
    raise Unfit(
        "Its evidence has no key term that could be left out of a sentence that stands alone."
    )


def blanked(frame: Frame) -> str:
    """The sentence with its blank. "A" or "an" would give a first letter away."""
    return Frame(re.sub(r"\b([Aa])n? $", r"\1(n) ", frame.before), frame.after).fill(BLANK)


def blanks(item: Item) -> Iterator[tuple[Frame, str]]:
    """Each term that could be left out, with its sentence, but for those that the quiz asks for."""
    used = {
        key_of(name)
        for q in item.written
        for name in (q.answer, *q.accepted)
        if q.type in ("cloze", "multiple_choice")
    }
    for frame, term in _blanks(item):
        if key_of(term) not in used and _only_fit(item, frame, term):
            used.add(key_of(term))
            yield frame, term


def _blanks(item: Item) -> Iterator[tuple[Frame, str]]:
    """Sentences around the answer if that is a term, and then around the terms that it is about."""
    form = form_of(item)
    stated = [frame.fill(form.text) for frame in statements(item, form)]
    for term in _answer_term(item, form):
        yield from ((found, term) for sentence in stated if (found := around(sentence, term)))
    sentences = dict.fromkeys([cleaned(item.analysis, item.key), *stated])
    for term in _terms(item):
        yield from ((found, term) for sentence in sentences if (found := around(sentence, term)))


def _answer_term(item: Item, form: Form) -> Iterator[str]:
    """The answer, if it is a term or a name. Of a plain phrase, only the noun must be just so."""
    term = bare(form.core)
    if len(term.split()) > MAX_SHORT_ANSWER_WORDS:
        return
    if item.analysis.kind != "story" and key_term(item.analysis, term) > 0.2:
        yield term
    elif form.is_term:
        *modifiers, noun = form.tokens[form.core != term :]
        plain = any(
            t.pos_ not in ("NOUN", "PROPN", "PUNCT") and not is_technical(t.text) for t in modifiers
        )
        if is_name(term) or not plain or noun.like_num:
            yield term
        elif item.analysis.kind == "story" and noun.is_alpha:
            yield noun.text


def _terms(item: Item) -> list[str]:
    """The key terms, names and characters that the pair speaks of."""
    analysis = item.analysis
    nouns = (t for t in item.asked if t.pos_ in ("NOUN", "PROPN") and t.dep_ != "compound")
    chunks = [(name, noun) for noun in nouns if (name := term_at(analysis, noun))]
    if analysis.kind == "story":
        found = [
            name for name, noun in chunks if noun.dep_ == "nsubj" and is_being(analysis, name, noun)
        ]
    else:
        terms = (inside(analysis, bare(unbracketed(term.text))) for term in spans.terms(analysis))
        found = [
            term
            for term in terms
            if key_term(analysis, term) > 0.3 and not _is_everywhere(item, term)
        ]
        found += [
            name for name, noun in chunks if is_name(name) and (" " in name or noun.dep_ == "nsubj")
        ]
    spoken = lemmas(f"{item.pair.question} {item.pair.answer}")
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
    return not is_listed(frame)


def _is_everywhere(item: Item, term: str) -> bool:
    """Whether it is what the whole passage is about, and so anyone's first guess."""
    return sum(lemmas(term) <= item.bags[index] for index in item.near(60)) > 12
