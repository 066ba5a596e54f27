"""What the places where a text uses a term say about the kind of thing that it names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from worker.items.wording import is_plural
from worker.text import lemma

NAMING = ("call", "know", "term", "name", "refer")
_SORTS = frozenset(
    {"type", "kind", "form", "sort", "one", "class", "example", "name", "term", "set"}
)
#: The kinds of name that their last word tells.
_HEADS = {
    "law": "act ordinance compact treaty plan compromise constitution article declaration clause"
    " proclamation amendment bill doctrine code law charter resolution agreement accord pact edict",
    "body": "company party society association league union church committee assembly congress"
    " army bureau administration board council corporation federation commission department senate"
    " community",
    "event": "war battle revolution rebellion convention massacre awaken reformation crisis riot"
    " strike affair revolt uprising conference depression renaissance movement",
    "place": "river island bay sea ocean mountain valley colony territory city empire republic",
}
_ENTITIES = {
    "PERSON": "person",
    "GPE": "place",
    "LOC": "place",
    "FAC": "place",
    "NORP": "people",
    "EVENT": "event",
    "LAW": "law",
    "ORG": "body",
}


def equated(noun: Any) -> Iterator[Any]:
    """The nouns that its sentence says this one is: by "is", by "called" or in apposition."""
    while noun.dep_ == "conj":
        noun = noun.head
    head = noun.head
    if noun.dep_ in ("nsubj", "attr") and head.lemma_ == "be":
        if not any(token.dep_ in ("neg", "expl") for token in head.children):
            yield from (t for t in head.children if t.dep_ in ("nsubj", "attr") and t != noun)
    elif noun.dep_ == "appos":
        yield head
    yield from (token for token in noun.rights if token.dep_ == "appos")
    naming = head.head if head.lower_ == "as" else head
    if naming.lemma_ in NAMING and naming.tag_ == "VBN" and noun.i > naming.i:
        subjects = (token for token in naming.lefts if token.dep_ == "nsubjpass")
        yield from [naming.head] if naming.dep_ in ("acl", "relcl") else subjects
    elif head.lower_ == "including" or (head.lower_ == "as" and head.left_edge.lower_ == "such"):
        yield head.head


def category(noun: Any) -> str:
    """The noun's lemma; for "a type of cell", that of "cell"."""
    if noun.lemma_ in _SORTS:
        inner = (t for of in noun.rights if of.lower_ in ("of", "for") for t in of.rights)
        noun = next(inner, noun)
    return lemma(noun.lower_)


def categories(nouns: Sequence[Any]) -> set[str]:
    """What the text says that the term with these mentions is."""
    found = (
        other
        for noun in nouns
        for other in equated(noun)
        if other.pos_ in ("NOUN", "PROPN") and other.is_lower
    )
    return {category(other) for other in found} - _SORTS


def asked_category(question: Any) -> set[str]:
    """ "cell", for "Which cell…?" and for "What is the cell that…?"."""
    nouns = (t for t in question[:8] if t.pos_ == "NOUN" and t.dep_ not in ("compound", "poss"))
    first = next(nouns, None)
    if first is None or any(
        t.pos_ in ("VERB", "AUX") and t.lemma_ != "be"
        for t in question[: first.i]
        if t.dep_ != "amod"
    ):
        return set()
    return {category(first)} - _SORTS


def entity(name: str, nouns: Sequence[Any]) -> str:
    """Whether it names a person, a place, a law or another kind, by its words or its uses."""
    last = name.lower().partition(" of ")[0].split()[-1]
    if kind := next((kind for kind, words in _HEADS.items() if lemma(last) in words.split()), ""):
        return kind
    votes = Counter(_ENTITIES[n.ent_type_] for n in nouns if n.ent_type_ in _ENTITIES)
    if " " not in name:
        # The parser calls any strange word an organisation.
        del votes["body"]
    for noun in nouns:
        opening = noun.left_edge.lower_
        if noun.dep_ == "pobj" and noun.head.lower_ in ("in", "at", "near") and opening != "the":
            votes["place"] += 2
        elif " " not in name and is_plural(noun):
            votes["people"] += 2
    if last.endswith("ism"):
        return "belief"
    return votes.most_common(1)[0][0] if votes else ""


def owner(head: Any) -> Any:
    """What a verb or a description is said of, or None."""
    if head.pos_ not in ("VERB", "AUX"):
        if (named := next(equated(head), None)) is not None:
            return named
        naming = (t for t in (*head.rights, head.head) if t.lemma_ in NAMING and t.tag_ == "VBN")
        names = (
            t
            for verb in naming
            for t in verb.subtree
            if t.dep_ in ("oprd", "pobj") and t.i > verb.i
        )
        if (named := next(names, None)) is not None:
            return named
    for verb in (head, *head.ancestors):
        if verb.dep_ in ("relcl", "acl"):
            return next(equated(verb.head), verb.head) if verb.head.dep_ == "attr" else verb.head
        if subjects := [t for t in verb.lefts if t.dep_.startswith("nsubj")]:
            return subjects[0]
    return None


def are_listed(one: Any, other: Any) -> bool:
    """Whether two nouns stand in one list, and so name different things of a kind."""
    return one.doc is other.doc and one in other.conjuncts
