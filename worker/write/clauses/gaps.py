"""What a clause can be asked for: each gap leaves out one thing, which is then the answer."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from worker.roles.tagger import CORE
from worker.text import lemmas
from worker.write.clauses import referents, words
from worker.write.clauses.clause import Clause, Part
from worker.write.clauses.verbs import auxiliaries, carrier

Asks = Literal[
    "thing", "person", "which", "kind", "count", "reason", "manner",
    "time", "duration", "place", "extent", "action", "event",
]  # fmt: skip
_TIMES = words.CONDITIONS - {"unless", "until"} | {"in", "on", "at", "during"}


@dataclass(frozen=True)
class Gap:
    """`clause` holds what the question may still say, and `answer` the tokens that it asks for."""

    asks: Asks
    role: str
    clause: Clause
    #: The sentence that holds the answer.
    index: int
    answer: Any
    #: How often a question of this sort is worth asking, from 0 to 1.
    worth: float
    #: Whether the question has no subject but its question word.
    fronted: bool = False
    #: The noun after "which" or "how many", and the words that stay behind: "of", "to do".
    noun: str = ""
    stranded: str = ""

    @property
    def plural(self) -> bool:
        """The number of the verb after a question word that is its subject."""
        clause = self.clause
        equated = clause.verb.lemma == "be" and any(part.is_nominal for part in clause.parts)
        return clause.plural and self.asks != "event" and bool(self.noun or equated)

    def follows(self, part: Part) -> bool:
        """Whether the answer comes after this part in their sentence."""
        return bool(self.clause.token.i < part.span.start < self.answer.start)


def gaps(clause: Clause, story: bool) -> Iterator[Gap]:
    yield from _of_subject(clause, story)
    for part in clause.parts:
        rest = replace(clause, parts=tuple(other for other in clause.parts if other is not part))
        if part.phrase.text.startswith("when ") and clause.verb.lemma in words.NAMING:
            continue
        if found := _circumstance(clause, part):
            yield Gap(found[0], part.role, rest, part.index, part.span, found[1])
        elif part.role in (*CORE, "ARGM-PRD", "ARGM-GOL") and part.span.start > clause.token.i:
            yield from _of_complement(rest, part, story)
    yield from _of_predicate(clause, story)


def _circumstance(clause: Clause, part: Part) -> tuple[Asks, float] | None:
    """Why, how, when and where, each only for a phrase that would answer it."""
    role, opening, span = part.role.removeprefix("ARGM-"), part.opening, part.span
    doing = any(token.tag_ == "VBG" for token in span[:3])
    dated = any(token.ent_type_ in ("DATE", "TIME") for token in span)
    if role == "CAU" or (role in ("ADV", "PRP") and opening == "because"):
        return "reason", 0.95
    if role == "PRP" and (
        opening in ("to", "so", "for") or span.text.lower().startswith("in order")
    ):
        return "reason", 0.2 if opening == "for" else 0.5 if clause.turned else 0.7
    means = opening == "by" or (role in ("MNR", "ADV") and opening in words.MEANS)
    if doing and means and clause.verb.lemma != "be":
        return "manner", 0.9
    if role == "MNR" and opening in words.MEANS and clause.verb.lemma != "be":
        return "manner", 0.3 if opening == "with" else 0.55
    if role == "MNR":
        return "manner", 0.2
    if role == "TMP" and opening == "for" and dated:
        return "duration", 0.6
    if role == "TMP" and opening in _TIMES and (dated or part.is_condition or opening == "during"):
        return "time", 0.6 if re.search(r"\d{4}", span.text) else 0.5
    if part.is_condition and opening == "if":
        return "time", 0.4
    placed = role in ("ARG2", "ARG4", "DIR", "GOL") and clause.verb.lemma in words.PLACING
    if (role == "LOC" or placed) and opening in words.PLACES and span.root.pos_ == "ADP":
        return "place", 0.65 if clause.verb.lemma in words.PLACING else 0.3
    if role == "EXT" or (role == "ARG2" and opening == "by" and span[-1].ent_type_ == "PERCENT"):
        return "extent", 0.6 if any(token.like_num for token in span) else 0.2
    return None


def _of_subject(clause: Clause, story: bool) -> Iterator[Gap]:
    subject, verb = clause.subject, clause.verb
    if subject.span.root.pos_ == "PRON":
        return
    said = sum(len(part.span) for part in clause.parts if part.needed or part.role == "ARGM-PRP")
    # Much must be said of a subject, or many things would answer.
    worth = 0.2 + 0.045 * min(said, 8) - 0.03 * max(len(subject.span) - 4, 0)
    if verb.lemma == "be" and not any(
        part.is_nominal and part.opening == "the" for part in clause.parts
    ):
        worth -= 0.05 if said >= 8 and any(part.is_nominal for part in clause.parts) else 0.3
    if any(part.opening in ("to", "that", "by") for part in clause.parts) and verb.lemma == "be":
        worth = 0.1
    gap = Gap("thing", subject.role, clause, clause.index, subject.span, worth, fronted=True)
    if verb.lemma in words.NAMING and verb.passive:
        yield from _of_name(clause)
    else:
        yield from _of_noun(gap, story)


def _of_name(clause: Clause) -> Iterator[Gap]:
    """ "The loss of electrons is called oxidation" answers "What is oxidation?"."""
    for part in clause.parts:
        if part.role in CORE and len(part.span) <= 5 and len(lemmas(clause.subject.span.text)) >= 3:
            name = replace(part.phrase, text=part.phrase.text.removeprefix("as "))
            verb = replace(clause.verb, first="be", rest=(), lemma="be", passive=False, adverb="")
            subject = replace(part, role="ARG1", phrase=name)
            plural = referents.is_plural(part.span[-1])
            asked = replace(clause, subject=subject, plural=plural, verb=verb, parts=())
            if verb.tense != "modal":
                yield Gap("thing", "ARG2", asked, clause.index, clause.subject.span, 0.75)


def _of_complement(clause: Clause, part: Part, story: bool) -> Iterator[Gap]:
    span, lemma = part.span, clause.verb.lemma
    gap = Gap("thing", part.role, clause, part.index, span, 0.6)
    infinitive = next((t for t in span[:6] if t.tag_ == "TO" and t.head == span.root), None)
    if lemma == "be":
        yield from _of_copula(gap, part)
    elif (
        lemma in words.NAMING and clause.verb.passive and (part.is_nominal or part.opening == "as")
    ):
        stranded = "as" if part.opening == "as" else ""
        described = len(clause.subject.span) > 3 or clause.parts
        worth = 0.95 if described else 0.3
        yield replace(gap, answer=span[bool(stranded) :], stranded=stranded, worth=worth)
    elif infinitive is not None:
        actor = span.doc[span.start : infinitive.i].text
        stranded = "for" if lemma == "use" and not actor else f"{actor} to do".strip()
        answer = span if stranded == "for" else span.doc[infinitive.i + 1 : span.end]
        acted_on = bool(actor) or clause.verb.passive or any(p.is_nominal for p in clause.parts)
        fits = lemma == "use" or acted_on == (lemma in words.URGING) or lemma == "want"
        yield replace(gap, answer=answer, stranded=stranded, worth=0.7 if fits else 0.1)
    elif span[0].pos_ == "ADP" and len(span) > 1:
        worth = 0.3 if part.opening == "at" or clause.verb.particle else 0.55
        gap = replace(gap, answer=span[1:], stranded=part.opening, worth=worth)
        yield from _of_noun(gap, story)
    elif part.is_nominal:
        light = lemma in ("have", "get", "take", "make", "do", "give", "play", "become")
        bare = len(lemmas(span.text)) < 2 and span.root.pos_ == "NOUN"
        worth = 0.3 if light or (bare and len(span) > 1 and not story) else 0.45 if bare else 0.6
        yield from _of_noun(replace(gap, worth=worth), story)
    elif span.root.pos_ == "ADJ":
        feeling = lemma == "feel"
        yield replace(gap, asks="manner" if feeling else "thing", worth=0.8 if feeling else 0.15)
    else:
        yield replace(gap, worth=0.5 if part.opening == "that" or lemma == "mean" else 0.15)


def _of_copula(gap: Gap, part: Part) -> Iterator[Gap]:
    clause, span = gap.clause, part.span
    if clause.subject.opening == "there":
        yield from (one for one in _of_noun(gap, False) if one.asks == "count")
        yield replace(gap, worth=0.1)
    elif part.opening in words.PLACES - {"to"}:
        yield replace(gap, asks="place", worth=0.3)
    elif (
        part.opening == "by"
        or part.is_nominal
        or part.opening in ("that", "to", "when", "how")
        or span[0].tag_ == "VBG"
    ):
        defines = len(span) >= 5 and clause.verb.tense == "present" and not clause.verb.negated
        described = len(clause.subject.span) >= 4 and clause.subject.opening == "the"
        worth = 0.9 if defines or described else 0.3
        doubtful = clause.verb.negated or (clause.subject.phrase.guessed and part.opening == "the")
        yield replace(gap, worth=0.1 if doubtful else worth)
    else:
        yield replace(gap, worth=0.15)


def _of_noun(gap: Gap, story: bool) -> Iterator[Gap]:
    """The whole noun phrase, or the number or name that picks it out."""
    span = gap.answer
    head = span.root
    person = referents.is_person(head, story)
    yield replace(gap, asks="person" if person else "thing")
    if head.pos_ != "NOUN" or head.i != span.end - 1 or head.conjuncts:
        return
    before = [child for child in head.lefts if child.i >= span.start]
    if number := next((child for child in before if child.dep_ == "nummod"), None):
        noun = span.doc[number.i + 1 : span.end].text
        if head.tag_ == "NNS" and span[0].lower_ not in words.POINTERS | {"the"}:
            answer = span.doc[span.start : number.i + 1]
            yield replace(gap, asks="count", noun=noun, answer=answer, worth=0.65)
    elif referents.is_specific(child for child in before if child.dep_ in ("compound", "amod")):
        asks: Asks = "which" if span[0].lower_ == "the" else "kind"
        gain = 0.05 if asks == "which" and head.lemma_ in words.CLASSES else -0.2
        if head.lemma_ != "one":
            yield replace(gap, asks=asks, noun=head.text, worth=gap.worth + gain)


def _of_predicate(clause: Clause, story: bool) -> Iterator[Gap]:
    """What the subject does, and what happens under a condition."""
    token, verb = clause.token, clause.verb
    following = [p for p in clause.parts if p.index == clause.index and p.span.start > token.i]
    told = [part for part in following if not part.is_condition and part.role != "ARGM-CAU"]
    setting = tuple(
        p for p in clause.parts if p.is_condition or (p.role == "ARGM-PRP" and p not in told)
    )
    end = max([token.i + 1, *(part.span.end for part in told)])
    if any(part.span.start < end for part in following if part.is_condition):
        return
    conditions = tuple(part for part in setting if part.is_condition)
    subject = clause.subject.span
    first = min([carrier(token), *auxiliaries(carrier(token))], key=lambda one: one.i)
    if conditions and (clause.turned or 0 <= first.i - subject.end <= 1):
        asked = replace(clause, verb=verb.standing_in("happen"), parts=conditions)
        answer = token.doc[first.i - 1 if clause.turned else subject.start : end]
        yield Gap("event", "V", asked, clause.index, answer, 0.85, fronted=True)
    acts = clause.subject.role == "ARG0" and verb.lemma not in words.STATES
    if (told or setting) and not (verb.negated or verb.passive or verb.lemma == "be"):
        asked = replace(clause, verb=verb.standing_in("do"), parts=setting)
        named = not story and verb.tense == "present" and len(told) > 0 and end - token.i > 4
        worth = (0.8 if setting else 0.55 if named else 0.2) if acts else 0.1
        yield Gap("action", "V", asked, clause.index, token.doc[token.i : end], worth)
