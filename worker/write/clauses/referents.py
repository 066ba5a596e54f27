"""What "it", "they", "he" and "this method" stand for, where the text leaves little doubt."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from worker.analysis import Analysis
from worker.write.clauses import words

#: How many sentences back a noun is looked for.
REACH = 3
_LONGEST_NAME = 8


def is_plural(head: Any) -> bool:
    joined = (
        any(c.lower_ == "and" for one in (head, *head.conjuncts) for c in one.rights)
        and head.pos_ != "VERB"
    )
    several = head.lower_ in ("they", "them", "we", "us", "you", "i", "these", "those", "both")
    counted = head.lower_ in ("many", "some", "most", "few") or (
        head.tag_ == "CD" and head.lower_ not in ("one", "1")
    )
    return joined or several or counted or head.tag_ in ("NNS", "NNPS")


def is_person(head: Any, story: bool) -> bool:
    lemma = head.lemma_.lower()
    if lemma in words.PEOPLE or head.lower_ in words.HE | words.SHE:
        return True
    if lemma.endswith(("ism", "ity")):  # A creed is no person, whatever it does.
        return False
    minded = head.dep_ == "nsubj" and head.head.tag_ == "VBD" and head.head.lemma_ in words.MINDED
    if minded or (head.pos_ == "NOUN" and re.search(r"\w{3}(?:[^n]ist|ician|sman)$", lemma)):
        return True
    if story:
        return lemma in words.ANIMALS or (
            head.pos_ == "PROPN" and head.ent_type_ not in ("GPE", "LOC", "DATE")
        )
    # The parser takes many a product for a person, but those seldom act in the past tense.
    past = any(token.tag_ == "VBD" for token in head.doc)
    return head.ent_type_ in ("PERSON", "NORP") and head.text.istitle() and past


def is_specific(span: Any) -> bool:
    """Whether the words name something to a reader who has only them."""
    return any(
        token.pos_ in ("NOUN", "PROPN", "ADJ", "VERB", "X")
        and token.lemma_.lower() not in words.VAGUE
        and token.lower_ not in words.EMPTY_ADJECTIVES
        and not (token.pos_ == "VERB" and token.lemma_ in words.TALK)
        for token in span
    )


def agrees(pronoun: Any, head: Any, story: bool) -> bool:
    word, lemma = pronoun.lower_, head.lemma_.lower()
    for same in (words.SINGULAR, words.PLURAL, words.HE, words.SHE):
        if head.lower_ in same:
            return word in same
    if head.pos_ == "PRON" or is_plural(head) != (word in words.PLURAL):
        return False
    if word in words.HE | words.SHE:
        other = words.WOMEN if word in words.HE else words.MEN
        return lemma not in other and (is_person(head, story) or head.pos_ == "PROPN")
    return word in words.PLURAL or lemma in words.ANIMALS or not is_person(head, story)


def noun_phrase(head: Any) -> Any:
    """A noun with what comes before it and its "of" phrase, or all of a list of nouns."""
    ends = [c.right_edge.i for c in head.rights if c.lower_ == "of" or c.dep_ == "conj"]
    return head.doc[head.left_edge.i : max([head.i, *ends]) + 1]


def referent(analysis: Analysis, index: int, pronoun: Any) -> Any | None:
    """The noun phrase for a pronoun of sentence `index`: the last subject, if that agrees."""
    story = analysis.kind == "story"
    for head in _earlier_subjects(analysis, index, pronoun):
        if head.lower_ in words.SPEAKERS and not story:
            head = next((child for child in head.head.rights if child.dep_ == "dobj"), head)
        elif not pronoun.dep_.startswith("nsubj"):
            return None
        if not agrees(pronoun, head, story) or _has_rival(pronoun, head, story):
            return None
        if head.lower_ not in words.PERSONAL:
            return _named(noun_phrase(head))
    return None


def _earlier_subjects(analysis: Analysis, index: int, pronoun: Any) -> Iterator[Any]:
    """Those of its own sentence, nearest first, and then the main one of each sentence before."""
    for parse in _behind(analysis, index):
        subjects = [
            token
            for token in parse
            if token.dep_ in ("nsubj", "nsubjpass", "csubj")
            and not token.tag_.startswith("W")
            and token.head.dep_ != "relcl"
        ]
        if parse is pronoun.doc:
            yield from (t for t in reversed(subjects) if t.i < pronoun.i and t.head != pronoun.head)
        elif subjects:
            yield max(subjects, key=lambda token: token.head.dep_ == "ROOT")
        else:
            return


def _has_rival(pronoun: Any, head: Any, story: bool) -> bool:
    """Whether the same sentence has another person that "he" or "she" could be."""
    others = (t for t in head.doc if t.dep_ in ("dobj", "dative", "pobj", "nsubj") and t != head)
    return pronoun.lower_ in words.HE | words.SHE and any(
        token.pos_ != "PRON"
        and token.lower_ != head.lower_
        and (token.doc is not pronoun.doc or token.i < pronoun.i)
        and is_person(token, story)
        and agrees(pronoun, token, story)
        for token in others
    )


def fuller_name(analysis: Analysis, index: int, head: Any) -> Any | None:
    """For "this bond", an earlier "a covalent bond"."""
    for parse in _behind(analysis, index):
        for token in reversed(parse[: head.i] if parse is head.doc else parse):
            if token.lower_ == head.lower_ and token.dep_ != "compound":
                name = noun_phrase(token)
                # In "a common drug is aspirin. This drug…", the name is not the one wanted.
                equated = (
                    token.dep_ == "nsubj" and token.head.lemma_ == "be" and name[0].lower_ == "a"
                )
                if is_specific(t for t in name if t != token):
                    return None if equated or token.conjuncts else _named(name)
    return None


def _named(span: Any) -> Any | None:
    pointing = words.POINTERS | words.PERSONAL | words.SPEAKERS | {"another", "some", "no"}
    plain = not any(token.lower_ in pointing or token.tag_[0] == "W" for token in span)
    return span if plain and is_specific(span) and len(span) <= _LONGEST_NAME else None


def _behind(analysis: Analysis, index: int) -> list[Any]:
    """The parse of this sentence, then of those before it under the same heading."""
    section = analysis.sentences[index].section
    earlier = range(index, max(index - REACH, 0) - 1, -1)
    return analysis.parse(i for i in earlier if analysis.sentences[i].section == section)
