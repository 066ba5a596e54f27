"""The phrases of a parsed sentence that have an answer's form, written as options would be."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from worker.analysis import Analysis
from worker.items.cuts import cuts
from worker.items.forms import FINITE, SUBJECTS, Form, is_name
from worker.items.wording import (
    ARTICLE,
    bare,
    indefinite,
    inflected,
    inside,
    is_named,
    is_plural,
    other_number,
    word_set,
)
from worker.text import STOP_WORDS

_MODIFIERS = word_set("compound npadvmod nmod amod")
_ARGUMENTS = word_set("nsubj nsubjpass dobj pobj attr appos")
_NO_PREDICATE = word_set("aux auxpass amod prep compound")
_QUANTIFIERS = word_set(
    """other another many several few various certain numerous more most same own such next last
    additional different specific particular entire whole single multiple much enough further extra
    second"""
)
_SPEECH = word_set("say ask answer reply cry exclaim think see call let mean")


@dataclass(frozen=True)
class Phrase:
    text: str
    #: Its sentence, and the token that the rest of it hangs on: None if the writer made it up.
    sentence: int
    head: Any


def phrases(analysis: Analysis, index: int, form: Form) -> Iterator[Phrase]:
    (parse,) = analysis.parse([index])
    for token in parse:
        for text in _texts(analysis, token, form):
            yield Phrase(text, index, token)


def _texts(analysis: Analysis, token: Any, form: Form) -> Iterator[str]:
    nominal = token.pos_ in ("NOUN", "PROPN") and token.dep_ not in _MODIFIERS
    if form.is_term:
        if nominal and (name := _in_number(analysis, term(analysis, token), token, form)):
            yield _with_article(analysis, name, token, form)
    elif form.part == "noun":
        # A noun at the root, or a subject with a participle, is most often a misread clause.
        misread = token.dep_ == "nsubj" and any(child.dep_ == "acl" for child in token.rights)
        if nominal and token.dep_ in _ARGUMENTS and not misread:
            yield from noun_phrases(analysis, token)
    elif form.part == "verb":
        yield from predicates(token, form.tag, form.plural)
    elif form.part == "clause":
        yield from _clauses(analysis, token)
    elif form.part == "adjective" and token.pos_ == form.head.pos_ and not _hyphened(token):
        if form.words == 1:
            yield inside(analysis, token.text)
        elif token.dep_ in ("acomp", "oprd", "advmod", "conj", "amod") and token.n_rights:
            yield from cuts(token, token.left_edge.i)


def _in_number(analysis: Analysis, name: str, noun: Any, form: Form) -> str:
    """The term as a singular or a plural, whichever the answer is; "" if it has no such form."""
    if not name or is_name(name) or is_plural(noun) == form.plural:
        return name

    return next(iter(other_number(analysis, name)), "")


def _name_start(analysis: Analysis, parse: Any, start: int) -> int:
    """Take in the rest of a name that the parser has split, as in "Per Gynt"."""
    while start and parse[start].is_title and is_named(analysis, parse[start - 1].text):
        start -= 1
    return start


def _hyphened(token: Any) -> bool:
    around = token.doc[max(token.i - 1, 0) : token.i + 2].text
    return f"-{token.text}" in around or f"{token.text}-" in around


def _term_start(noun: Any) -> int:
    parse, start = noun.doc, noun.i
    while start > 0:
        before = parse[start - 1]
        if before.text == "-" and not before.whitespace_ and start > 1:
            start -= 2
        elif (
            before.lower_ in _QUANTIFIERS
            or (before.tag_ in ("JJR", "JJS") and before.lower_ not in ("lower", "lesser"))
            or before.lower_ in STOP_WORDS - {"t"}
        ):
            break
        elif before.dep_ in ("compound", "amod", "nmod") and noun.is_ancestor(before):
            start -= 1
        else:
            break
    return start


def term(analysis: Analysis, noun: Any) -> str:
    """The noun with the words that are part of its name, and no determiner."""
    parse, end = noun.doc, noun.i + 1
    following = parse[end : end + 1]
    if following.text == "-" or (following and following[0].pos_ in ("NOUN", "PROPN", "NUM")):
        return ""
    if noun.is_title and (
        rest := re.match(r"of (?:the )?[A-Z]\w+(?: [A-Z]\w+)*", parse[end:].text)
    ):
        end += len(rest[0].split())
    start = _term_start(noun)
    if start and parse[start - 1].text in ("and", "or") and noun.left_edge.i < start - 1:
        return ""
    return inside(analysis, parse[_name_start(analysis, parse, start) : end].text)


def determiner(noun: Any) -> str:
    start = _term_start(noun)
    return str(noun.doc[start - 1].lower_) if start else ""


def _with_article(analysis: Analysis, name: str, noun: Any, form: Form) -> str:
    """The term with the answer's article where it can take that one, and else with its own."""
    own = determiner(noun)
    wanted = match[1].lower() if (match := ARTICLE.match(form.core)) else ""
    if form.determined or (form.plural and not wanted and (is_plural(noun) or not is_name(name))):
        return name
    if is_name(name):
        return f"the {name}" if own == "the" else name
    countable = (
        own in ("a", "an", "each", "every") or is_plural(noun) or other_number(analysis, name)
    )
    if wanted in ("a", "an") and countable:
        return indefinite(name)
    return f"the {name}" if countable or own == "the" or (own and wanted) else name


def noun_phrases(analysis: Analysis, noun: Any) -> Iterator[str]:
    start = noun.left_edge.i
    if noun.doc[start].pos_ not in ("ADV", "CCONJ", "SCONJ", "PUNCT", "ADP", "PART"):
        for text in cuts(noun, start):
            if not set(bare(text).lower().split()[:1]) & {*_QUANTIFIERS, "both", "some", "each"}:
                yield inside(analysis, text)


def predicates(verb: Any, tag: str, plural: bool = False) -> Iterator[str]:
    """What the verb says of its subject, with the verb in the form `tag`."""
    if verb.pos_ not in ("VERB", "AUX") or verb.dep_ in _NO_PREDICATE:
        return
    if verb.lemma_ in _SPEECH or _has_gap(verb) or not verb.is_alpha or _hyphened(verb):
        return
    helpers = [t for t in verb.lefts if t.dep_ in ("aux", "auxpass", "neg") and t.tag_ != "TO"]
    passive = verb.tag_ == "VBN" and not any(t.lemma_ == "have" for t in helpers)
    marked = passive or any(t.dep_ in ("auxpass", "neg") for t in helpers)
    if marked or tag == "MD":
        if not helpers or tag not in FINITE or helpers[0].dep_ == "neg" or not helpers[0].is_alpha:
            return
        first = helpers[0]
        if any(t.dep_ in SUBJECTS for t in verb.doc[first.i : verb.i]) or (tag == "MD") != (
            first.tag_ == "MD"
        ):
            return
        changed = [] if first.tag_ == "MD" else [first]
    elif verb.lemma_ == "be" and tag not in FINITE:
        return
    else:
        first = verb
        changed = [verb, *(t for t in verb.conjuncts if t.i > verb.i and t.tag_ == verb.tag_)]
    forms = {token.i: inflected(token.text, tag, plural=plural) for token in changed}
    # A second verb that keeps its own form would not agree with the first.
    others = (
        t.left_edge.i for t in verb.conjuncts if t.i > verb.i and (t not in changed or t.n_lefts)
    )
    yield from cuts(verb, first.i, forms, min(others, default=None))


def _has_gap(verb: Any) -> bool:
    """Whether the verb's object stands before it, as in "the letter that he hid"."""
    while verb.dep_ in ("conj", "xcomp"):
        verb = verb.head
    subject = next((t for t in verb.lefts if t.dep_ in SUBJECTS), None)
    if any(t.dep_ in SUBJECTS for t in verb.rights):
        return True
    if verb.dep_ == "relcl":
        return subject is None or subject.tag_ not in ("WDT", "WP")
    return any(t.dep_ in ("dobj", "ccomp", "attr", "acomp", "expl") for t in verb.lefts)


def _clauses(analysis: Analysis, verb: Any) -> Iterator[str]:
    subject = next((t for t in verb.lefts if t.dep_ in SUBJECTS), None)
    if subject is None or verb.lemma_ in _SPEECH or _has_gap(verb) or subject.tag_[0] == "W":
        return
    finite = any(
        t.tag_ in FINITE for t in (verb, *verb.lefts) if t == verb or t.dep_.startswith("aux")
    )
    if finite and subject.lower_ not in ("that", "one", "some", "all", "both", "each", "others"):
        yield from (
            inside(analysis, text)
            for text in cuts(verb, _name_start(analysis, verb.doc, subject.left_edge.i))
        )
