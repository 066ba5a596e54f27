"""The form of question that a span answers, where its place in the sentence makes that evident."""

from __future__ import annotations

import re
from typing import Any

_REASON = re.compile(r"(?:because|so that|in order to|so as to|due to|owing to|as a result of)\b")
_BEFORE_REASON = re.compile(
    r"\b(?:because(?: of)?|so that|in order(?: to)?|due to|owing to|(?:reason|purpose)\b[^,;]*"
    r" (?:is|was) (?:that|to))$"
)
_BEFORE_EFFECT = re.compile(
    r"\b(?:(?:leads?|led|leading|contribut\w+) to|result(?:s|ed|ing)? in|caus(?:es|ed|ing)"
    r"|(?:can|may|will|to) cause|as a (?:result|consequence),|consequently,)$"
)
_BEFORE_DEFINITION = re.compile(r"\b(?:refers? to|defined as|means(?: that)?)$")
_BEFORE_TERM = re.compile(r"\b(?:called|termed|known as|referred to as|we call)(?: the| an?)?\W*$")
_TWO_SIDES = re.compile(r"\b(?:whereas|unlike)\b.{15}|, while\b.{15}", re.I)


def form_of(span: Any) -> str | None:
    """`span` is a stretch of spaCy's parse."""
    root, before = span.root, span.doc[: span.start].text.lower()
    whole = span.end > root.right_edge.i or span.doc[span.end].is_punct
    if _BEFORE_TERM.search(before) and len(span) <= 6:
        return "term"
    if len(span) < 3 or not whole:
        return None
    if _REASON.match(span.text.lower()) or _BEFORE_REASON.search(before) or _is_purpose(span):
        return "why"
    if span[0].lower_ in ("by", "through") and span[1].tag_ == "VBG":
        return "how"
    if _BEFORE_EFFECT.search(before):
        return "effect"
    if _is_list(span):
        return "list"
    if _BEFORE_DEFINITION.search(before) or _is_definition(span):
        return "definition"
    if root.dep_ == "ROOT" and len(span) > 8 and _TWO_SIDES.search(span.text):
        return "compare" if span.start <= root.left_edge.i + 4 and span.start < root.i else None
    return None


def wholeness(span: Any) -> float:
    """From 0 to 1, how well a span of no evident form can stand as an answer in a lesson."""
    root = span.root
    needed = [
        c for c in root.rights if c.dep_ in ("dobj", "pobj", "attr", "ccomp", "xcomp", "acomp")
    ]
    needed += [child for child in root.rights if child.lower_ == "of"]
    modifies = root.dep_ in ("compound", "amod", "poss", "nmod", "advmod")
    if modifies or any(child.i >= span.end for child in needed):
        return 0.2
    if root.pos_ in ("VERB", "AUX"):
        # A main clause leaves nothing to ask with, and a lone verb says too little.
        subject = any(c.dep_.startswith("nsubj") and c.i >= span.start for c in root.lefts)
        return 0.3 if len(span) < 3 or (subject and root.dep_ in ("ROOT", "conj")) else 1.0
    if any(not span.start <= other.i < span.end for other in root.conjuncts):
        return 0.3
    return 0.7 if any(child.i >= span.end and not child.is_punct for child in root.rights) else 1.0


def _is_purpose(span: Any) -> bool:
    return bool(span[0].tag_ == "TO" and span.root.dep_ == "advcl")


def _is_list(span: Any) -> bool:
    root = span.root
    if root.pos_ not in ("NOUN", "PROPN", "ADJ") or root.dep_ == "conj":
        return False
    others = root.conjuncts
    if not others or any(not span.start <= other.i < span.end for other in others):
        return False
    announced = span.doc[: span.start].text.endswith((":", "include", "includes", " are", " of"))
    return len(others) > 1 or announced


def _is_definition(span: Any) -> bool:
    """What follows "X is", or stands beside "X,", when it names a class and then narrows it."""
    root = span.root
    if root.pos_ != "NOUN" or span[0].lower_ not in ("a", "an", "the", "any") or len(span) < 5:
        return False
    if root.dep_ == "appos":
        return root.head.i < span.start and root.head.dep_ != "attr"
    subjects = [child for child in root.head.lefts if child.dep_ == "nsubj"]
    named = any(one.pos_ != "PRON" and len(list(one.subtree)) <= 6 for one in subjects)
    named = named and root.head.dep_ != "advcl"
    return root.dep_ == "attr" and named and root.n_rights > 0
