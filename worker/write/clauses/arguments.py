"""A verb's arguments: the tagger's, completed and checked against the parse."""

from __future__ import annotations

import re
from typing import Any

from worker.roles.tagger import CORE, Frame
from worker.write.clauses import stance, words
from worker.write.clauses.verbs import carrier

#: A role, and the tokens that play it.
Filled = tuple[str, Any]

_IN_VERB = ("ARGM-MOD", "ARGM-NEG", "ARGM-DIS", "ARGM-LVB", "C-V")
#: The role of a dependent that the tagger passed over.
_MISSED = {
    **dict.fromkeys(("dobj", "ccomp", "xcomp"), "ARG1"),
    **dict.fromkeys(("attr", "acomp", "oprd", "dative"), "ARG2"),
    "agent": "ARG0",
    "prep": "ARGM-ADV",
    "advmod": "ARGM-MNR",
}
_OPENING_CONDITION = re.compile(r"(?:But |Now,? |Then )?((?i:if|when|once|unless) [^,]+),")


def subtree(head: Any) -> Any:
    return head.doc[head.left_edge.i : head.right_edge.i + 1]


def arguments(verb: Any, frame: Frame) -> list[Filled]:
    parse = verb.doc
    kept = [a for a in frame.arguments if a.role not in _IN_VERB and not a.role.startswith("R-")]
    stops = [verb.i, len(parse), *(argument.start for argument in frame.arguments)]
    found = [(a.role, _whole(parse[a.start : a.end], stops)) for a in kept]
    if verb.lemma_ == "call" and parse[verb.i + 1 : verb.i + 2].text in ("this", "that"):
        found = [pair for role, span in found for pair in _named_apart(verb, role, span)]
    missed = [(_missed_role(c), subtree(c)) for c in verb.rights if c.dep_ in _MISSED]
    missed += [("ARGM-ADV", subtree(head)) for head in stance.conditions(verb)]
    opening = _OPENING_CONDITION.match(parse.text)
    if opening and not re.search(r";| but ", parse.text[opening.end() : verb.idx]):
        missed.append(("ARGM-ADV", parse.char_span(*opening.span(1), alignment_mode="expand")))
    for role, whole in missed:
        free = not any(span.start < whole.end and whole.start < span.end for _, span in found)
        if free and not whole.start <= verb.i < whole.end:
            found.append((role, whole))
    return found


def _named_apart(verb: Any, role: str, span: Any) -> list[Filled]:
    """In "we call that osmosis", the last two words are read as one noun phrase, and are two."""
    alone = span.start == verb.i + 1 and span.end > verb.right_edge.i - 1 and len(span) > 1
    return [("ARG1", span[:1]), ("ARG2", span[1:])] if alone else [(role, span)]


def _missed_role(head: Any) -> str:
    return "ARGM-DIR" if head.lower_ in words.DIRECTIONS else _MISSED[head.dep_]


def _whole(span: Any, stops: list[int]) -> Any:
    """Carry on a span that stops in mid-phrase, as far as the next argument."""
    parse, last = span.doc, span[-1]
    stop = min(stop for stop in stops if stop >= span.end)
    if stop == span.end or parse[span.end].is_punct or parse[span.end].dep_ == "cc":
        return span
    head = last.head if last.head.i > last.i and last.head.pos_ == "NOUN" else span.root
    end = head.right_edge.i + 1
    return (
        parse[span.start : max(min(end, stop), span.end)]
        if end <= stop or stop > head.i > span.root.i
        else span
    )


def subject(verb: Any, found: list[Filled]) -> Filled | None:
    """The argument that is the verb's subject. For "which", that is the noun before it."""
    top = carrier(verb)
    before = [(role, span) for role, span in found if role in CORE and span.end <= top.i]
    while not (heads := [c for c in top.lefts if c.dep_.startswith(("nsubj", "csubj", "expl"))]):
        if top.dep_ != "conj":
            break
        top = carrier(top.head)
    if not heads or (top.dep_ == "relcl" and heads[-1].lower_ in words.RELATIVES):
        return before[-1] if before and top.dep_ != "xcomp" else None
    head = heads[-1]
    holding = (pair for pair in before if pair[1].start <= head.i < pair[1].end)
    spare = "ARG1" if verb.lemma_ == "be" or head.dep_ == "nsubjpass" else "ARG0"
    return None if head.tag_.startswith("W") else next(holding, (spare, subtree(head)))


def is_tangled(verb: Any, head: Any, others: list[Filled]) -> bool:
    """Whether the clause shows signs of having been misheard or misread. `head` is its subject."""
    core = [(role, span) for role, span in others if role in CORE]
    twice = len({role for role, _ in core}) < len(core)
    fronted = any(span.start < verb.i for _, span in core)
    spans = [head, *(span for _, span in others)]
    cut = any(_is_cut(span) for span in spans)
    cleft = head[0].tag_.startswith("W") or (head.root.tag_ in ("VBZ", "VBP", "VBD", "VB"))
    inverted = head.root.pos_ in ("ADP", "ADV") or (head.root.tag_ == "EX" and verb.lemma_ != "be")
    speech = verb.lemma_ in words.SAYING and any(
        span[0].text[0] in "\"“'‘" or (span[0].is_title and span.root.pos_ == "VERB")
        for _, span in core
    )
    end = max([verb.i, *(span.end for _, span in core)])
    skipped = any(
        token.pos_ in ("NOUN", "PROPN", "VERB", "ADJ", "PRON")
        and not any(span.start <= token.i < span.end for span in spans)
        for token in verb.doc[verb.i + 1 : end]
    )
    return twice or fronted or cut or cleft or inverted or speech or skipped


def _is_cut(span: Any) -> bool:
    last = span[-1]
    lacks = any(
        c.i >= span.end and c.dep_ in ("pobj", "dobj", "pcomp", "attr") for c in last.rights
    )
    return lacks or last.tag_ in ("CC", "PRP$", "TO") or last.lower_ in ("the", "of", "because")
