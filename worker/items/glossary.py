"""A text's key terms, and the words in which it defines them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from worker.analysis import Analysis
from worker.drafts import Answer
from worker.items.forms import SUBJECTS
from worker.items.mentions import NAMING
from worker.items.phrases import noun_phrases, predicates
from worker.items.wording import POINTER, inside, pronouns, unbracketed, whole
from worker.plan import spans
from worker.plan.spans.mentions import Key, key_of
from worker.text import lemmas

MOST_WORDS = 24


def key_term(analysis: Analysis, text: str) -> float:
    """How surely `text` is one of the key terms, from 0 to 1."""
    return min(3 * analysis.kept(_scores).get(key_of(text), 0.0), 1.0)


def _scores(analysis: Analysis) -> dict[Key, float]:
    return {key_of(unbracketed(term.text)): term.score for term in reversed(spans.terms(analysis))}


def definition(analysis: Analysis, term: Answer) -> str | None:
    """What the term's sentence says that it is or does, in words that stand alone."""
    sentence = analysis.sentences[analysis.at(term.start)]
    (parse,) = analysis.parse([sentence.index])
    tokens = parse.char_span(
        term.start - sentence.start, term.end - sentence.start, alignment_mode="expand"
    )
    if tokens is None:
        return None
    own = lemmas(unbracketed(term.text))
    for texts in _definitions(analysis, tokens):
        fitting = [
            text
            for text in texts
            if stands_alone(text) and not own <= lemmas(text) and len(lemmas(text) - own) >= 3
        ]
        if fitting:
            return max(fitting, key=lambda text: min(len(text.split()), 32 - len(text.split())))
    return None


def stands_alone(text: str) -> bool:
    opening = pronouns(" ".join(text.split()[:4]))
    loose = opening or pronouns(text) - {"it", "they"} or POINTER.search(text)
    return not loose and len(text.split()) <= MOST_WORDS and whole(text)


def _definitions(analysis: Analysis, tokens: Any) -> Iterator[list[str]]:
    """Each way in which the sentence may define these tokens, with the places where it could end."""
    parse, noun = tokens.doc, tokens.root
    if noun.dep_ in ("compound", "amod") and tokens.end < len(parse):
        return
    listed = re.fullmatch(
        r"\s*(?:\([^()]*\)\s*)?(?::|[–—|-] |—)\s*(.+?)\.?", parse.text[tokens.end_char :]
    )
    if listed and tokens.start <= 1:
        yield [inside(analysis, unbracketed(listed[1]))]
    verb = noun.head
    if (
        noun.dep_ in SUBJECTS
        and not noun.conjuncts
        and not any(t.dep_ == "prep" for t in noun.rights)
    ):
        complements = [t for t in verb.rights if t.dep_ == "attr"]
        if verb.lemma_ in ("refer", "define", "mean", "describe"):
            complements = [t for t in verb.subtree if t.dep_ in ("pobj", "dobj") and t.i > verb.i][
                :1
            ]
        if not any(t.dep_ == "neg" for t in verb.children):
            yield from (list(noun_phrases(analysis, t)) for t in complements)
    if not noun.conjuncts:
        for other in (t for t in noun.rights if t.dep_ == "appos" and not t.conjuncts):
            yield list(noun_phrases(analysis, other))
    naming = verb.head if verb.lower_ == "as" else verb
    if (
        naming.lemma_ in NAMING
        and noun.dep_ in ("oprd", "pobj", "attr", "dobj")
        and not noun.conjuncts
    ):
        named = (
            naming.head
            if naming.dep_ in ("acl", "relcl")
            else next((t for t in naming.lefts if t.dep_ == "nsubjpass"), None)
        )
        if named is not None:
            before = parse[
                named.left_edge.i : naming.left_edge.i
                if naming.head == named
                else named.right_edge.i + 1
            ]
            text = inside(analysis, unbracketed(before.text).rstrip(" ,("))
            yield [f"{text} {more}" for more in _relatives(noun)] + [text]
    if noun.dep_ == "attr" and not noun.conjuncts:
        yield from (list(noun_phrases(analysis, t)) for t in verb.lefts if t.dep_ == "nsubj")
    if (
        noun.dep_ == "nsubj"
        and not noun.conjuncts
        and verb.lemma_ != "be"
        and verb.tag_ in ("VBZ", "VBP", "VBD")
    ):
        yield list(predicates(verb, verb.tag_))


def _relatives(noun: Any) -> list[str]:
    """In "a cell called an osteoclast that resorbs bone", the last three words."""
    clauses = (t for t in noun.rights if t.dep_ == "relcl" and t.left_edge.lower_ == "that")
    return [unbracketed(noun.doc[t.left_edge.i : t.right_edge.i + 1].text) for t in clauses]
