"""Tell the people and animals of a text from its things and places."""

from __future__ import annotations

import re
from typing import Any

from worker.analysis import Analysis
from worker.items.wording import bare, word_set
from worker.text import WORD, lemma

_MALE = word_set("man boy lad youth father son husband brother king prince master")
_FEMALE = word_set(
    "woman girl maiden maid mother daughter wife sister queen princess lady bride witch"
)
#: What a story may call anyone who has a name too.
_ROLES = (_MALE | _FEMALE | {"child", "stranger", "friend"}) - word_set(
    "king queen prince princess witch"
)
_BEINGS = word_set(
    """child baby uncle aunt grandmother grandfather stepmother emperor lord knight servant mistress
    friend neighbor neighbour stranger farmer miller hunter fisherman shepherd soldier merchant
    tailor cook butcher priest doctor teacher wizard giant dwarf troll fairy ogre dragon bridegroom
    widow thief robber beggar peasant captain chief people men women children fox wolf bear lion
    tiger cat dog horse goat sheep ram pig cow hen crow bird mouse rabbit hare frog toad snake
    monkey fish owl duck goose"""
).union(_MALE, _FEMALE)
_ACTS = "said|asked|cried|replied|answered|thought|told|laughed|wept|shouted|knew|wanted|saw|heard"
_PLACING = word_set("in at into to on under near through across from inside over behind")


def is_being(analysis: Analysis, name: str, noun: Any) -> bool:
    """Whether the term `name`, whose head is `noun`, is someone who can act."""
    if lemma(noun.lower_) in _BEINGS or noun.lower_ in _BEINGS:
        return True
    if analysis.kind != "story":
        return noun.ent_type_ == "PERSON" and bare(name).istitle() and name == bare(name)
    return noun.lower_ in analysis.kept(_speakers)


def _speakers(analysis: Analysis) -> frozenset[str]:
    """The last words of the names of those who speak, think or see."""
    text = analysis.document.text
    before = re.findall(rf"(?:\b[Tt]he (?:\w+ )??(\w+)|\b([A-Z]\w+)) (?:{_ACTS})\b", text)
    after = re.findall(
        r"[\"”’'] (?:said|asked|cried|replied|answered) (?:the )?([\w ]{2,24})[,.;]", text
    )
    names = [
        *(common or name for common, name in before),
        *(name.split()[-1] for name in after if WORD.search(name)),
    ]
    return frozenset(map(str.lower, names))


def is_place(noun: Any) -> bool:
    """Whether the text puts something in, at or near this noun."""
    return noun.dep_ == "pobj" and noun.head.lower_ in _PLACING


def may_be_one(analysis: Analysis, one: str, other: str) -> bool:
    """Whether "the man" or "the girl" could be another name for the other character."""
    names = [bare(name).lower() for name in (one, other)]
    words = [set(name.split()) for name in names]
    if not any(each & _ROLES for each in words):
        return False
    if any(words[a] & _MALE and words[b] & _FEMALE for a, b in ((0, 1), (1, 0))):
        return False
    patterns = [re.compile(rf"\b{re.escape(name)}\b", re.I) for name in names]
    return not any(all(p.search(s.text) for p in patterns) for s in analysis.sentences)
