"""A text's key terms, and the words in which it defines them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from worker.analysis import Analysis
from worker.items.forms import SUBJECTS
from worker.items.mentions import NAMING
from worker.items.phrases import noun_phrases, predicates
from worker.items.wording import POINTER, bare, inside, is_plural, pronouns, unbracketed
from worker.plan import spans
from worker.plan.spans.mentions import Key, key_of
from worker.text import lemmas, whole

MOST_WORDS = 24
_DEFINING = ("refer", "define", "mean", "describe", "denote")
_SAYS_LITTLE = (
    "be",
    "differ",
    "occur",
    "vary",
    "begin",
    "gain",
    "provide",
    "remain",
    "play",
    "include",
)


def key_term(analysis: Analysis, text: str) -> float:
    """How surely `text` is one of the key terms, from 0 to 1."""
    return min(3 * analysis.kept(_scores).get(key_of(text), 0.0), 1.0)


def _scores(analysis: Analysis) -> dict[Key, float]:
    scores = {key_of(unbracketed(t.text)): t.score for t in reversed(spans.terms(analysis))}
    # Only a part of a long text is read for terms, but its author may have marked them all.
    text = analysis.document.text
    return {key_of(text[s.start : s.end]): 0.2 for s in analysis.document.bold} | scores


def definition(analysis: Analysis, tokens: Any) -> str | None:
    """What their sentence says that these tokens are, in words that stand alone."""
    return _best(tokens, _definitions(analysis, tokens), 3)


def function(tokens: Any) -> str | None:
    """What their sentence says that these tokens do."""
    noun, verb = tokens.root, tokens.root.head
    if noun.dep_ != "nsubj" or not _is_whole(tokens) or verb.lemma_ in (*_SAYS_LITTLE, *_DEFINING):
        return None
    if verb.dep_ != "ROOT" or verb.tag_ not in ("VBZ", "VBP", "VBD"):
        return None
    return _best(tokens, iter([list(predicates(verb, verb.tag_))]), 4)


def _best(tokens: Any, choices: Iterator[list[str]], least: int) -> str | None:
    """From the first way of saying it that has any, the ending nearest to a handy length."""
    own = lemmas(unbracketed(tokens.text))
    for texts in choices:
        fitting = [
            text
            for text in texts
            if _stands_alone(text) and not own <= lemmas(text) and len(lemmas(text) - own) >= least
        ]
        if fitting:
            return min(fitting, key=lambda text: abs(len(text.split()) - 16))
    return None


def _stands_alone(text: str) -> bool:
    opening = pronouns(" ".join(text.split()[:4]))
    loose = opening or pronouns(text) - {"it", "they"} or POINTER.search(text)
    return not loose and len(text.split()) <= MOST_WORDS and whole(text)


def _is_whole(tokens: Any) -> bool:
    """Whether the sentence speaks of the term itself, and not of "some of" it or "one in Rome"."""
    noun = tokens.root
    outside = (t for t in noun.children if not tokens.start <= t.i < tokens.end)
    return not any(t.dep_ in ("prep", "conj", "amod", "poss", "nummod") for t in outside)


def _definitions(analysis: Analysis, tokens: Any) -> Iterator[list[str]]:
    """Each way in which the sentence may define the term, with the places where it could end."""
    parse, noun = tokens.doc, tokens.root
    rest = unbracketed(f"x{parse.text[tokens.end_char :]}")[1:]
    cue = r" ?[:–—|] ?| - | (?:describes|refers to|means|is defined as) "
    if not bare(parse[: tokens.start].text + " x")[:-1].strip() and (said := re.match(cue, rest)):
        yield [
            inside(
                analysis, re.split(r"[;—]|, (?:and|but|which) ", rest[said.end() :])[0].rstrip(".")
            )
        ]
    if not _is_whole(tokens) or noun.conjuncts:
        return
    verb = noun.head
    if any(token.dep_ in ("neg", "expl") for token in verb.children):
        return
    others = [t for t in noun.rights if t.dep_ == "appos" and t.left_edge.pos_ == "DET"]
    if noun.dep_ in SUBJECTS and verb.lemma_ == "be":
        others = [t for t in verb.rights if t.dep_ == "attr"] + others
    elif noun.dep_ == "attr" and verb.lemma_ == "be":
        others = [t for t in verb.lefts if t.dep_ == "nsubj"] + others
    for other in others:
        counted = other.left_edge.like_num or other.left_edge.lower_ in ("all", "several", "some")
        agrees = is_plural(other) == is_plural(noun) or (is_plural(noun) and other.dep_ != "nsubj")
        listed = other.conjuncts and other.dep_ == "nsubj"
        if not other.is_title and agrees and not listed and (other.lower_ == "one" or not counted):
            yield list(noun_phrases(analysis, other))
    naming = verb.head if verb.lower_ == "as" else verb
    if naming.lemma_ in NAMING and naming.tag_ == "VBN" and noun.i > naming.i:
        yield _named(analysis, naming, noun)


def _named(analysis: Analysis, naming: Any, noun: Any) -> list[str]:
    """Of "a cell called an osteoclast that resorbs bone": "a cell that resorbs bone"."""
    parse = noun.doc
    if subjects := [
        token for token in naming.lefts if token.dep_ == "nsubjpass" and token.tag_[0] == "N"
    ]:
        return list(noun_phrases(analysis, subjects[0]))
    if naming.dep_ not in ("acl", "relcl"):
        return []
    named = naming.head
    # In "a network of spikes called trabeculae", it is the network that has the name.
    while named.dep_ == "pobj" and named.head.lower_ == "of" and named.head.head.pos_ == "NOUN":
        if named.left_edge.lower_ in ("a", "an"):
            break
        named = named.head.head
    text = inside(
        analysis, unbracketed(parse[named.left_edge.i : naming.left_edge.i].text).rstrip(" ,(")
    )
    clauses = (t for t in noun.rights if t.dep_ == "relcl" and t.left_edge.lower_ == "that")
    return [
        text,
        *(f"{text} {unbracketed(parse[t.left_edge.i : t.right_edge.i + 1].text)}" for t in clauses),
    ]
