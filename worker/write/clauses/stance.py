"""Whether a sentence asserts a clause, and under what conditions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from worker.analysis import Analysis
from worker.write.clauses import words
from worker.write.clauses.verbs import carrier

GARBLED = "Its sentence is too tangled to be turned into a question."
UNASSERTED = "The text does not state it as a fact."
SHOWN = "It is about an example or something on the screen."

_FACTUAL = frozenset({"because", "since", "although", "though", "whereas", "while", "so"})
_SHOWING = re.compile(
    r"\b(?:here|(?:this|that|our) (?:example|case|slide|picture|figure|graph|plot|video"
    r"|lecture|class)|let['’]s|let me|suppose|imagine|on the (?:left|right|screen|board))\b",
    re.I,
)


def fault(analysis: Analysis, index: int, verb: Any) -> str:
    """Why the clause of this token should not be asked about, if there is a reason."""
    text = analysis.sentences[index].text
    before = text[: verb.idx]
    spoken = before.count('"') % 2 or before.count("“") > before.count("”")
    if "?" in text or spoken or not _is_asserted(carrier(verb)):
        return UNASSERTED
    return SHOWN if analysis.kind != "story" and _SHOWING.search(text) else ""


def _is_asserted(verb: Any) -> bool:
    marks = {c.lower_ for c in verb.lefts if c.dep_ == "mark" or c.tag_ in ("WRB", "WP")}
    head = verb.head
    if verb.dep_ == "ROOT":
        return not marks - _FACTUAL
    if verb.dep_ in ("conj", "parataxis"):
        either = any(child.lower_ == "or" for child in head.children)
        return not marks - _FACTUAL and not either and _is_asserted(carrier(head))
    if verb.dep_ == "advcl":
        return bool(marks) and marks <= _FACTUAL
    if verb.dep_ == "ccomp":
        # Two clauses that only a comma joins are parsed as if the second reported the first.
        spliced = verb.i < head.i and not marks and head.lemma_ not in words.TALK - {"be", "have"}
        denied = any(child.dep_ == "neg" for child in head.children)
        vouched = head.lemma_ in words.VOUCHING and marks <= {"that"} and not denied
        return (spliced or vouched) and _is_asserted(carrier(head))
    if verb.dep_ == "relcl":
        # "Metals that rust" does not say that metals rust.
        return verb.left_edge.i > 0 and verb.left_edge.nbor(-1).text == "," and not marks
    return bool(verb.dep_ == "acl" and verb.lemma_ in words.NAMING)


def conditions(verb: Any) -> Iterator[Any]:
    """The heads of the "if" and "when" clauses that govern this verb, or a verb above it."""
    chain = [verb]
    while chain[-1].dep_ in ("xcomp", "conj", "ccomp") and chain[-1].head.i < chain[-1].i:
        chain.append(chain[-1].head)
    for above in chain:
        for child in above.children if above == verb else above.lefts:
            if child.dep_ == "advcl" and child.left_edge.lower_ in ("if", "when", "unless"):
                yield child
