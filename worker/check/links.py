"""Whether the evidence ties the answer to the question in the way that the question claims."""

from __future__ import annotations

import re
from typing import Any

from worker.analysis import Analysis
from worker.check.candidate import Candidate
from worker.text import lemma, lemmas, share

_REASON = re.compile(
    r"\b(?:because(?: of)?|since|due to|so that|in order(?: to| that)?|so as to|lest)\W*$"
    r"|[,;] (?:for|as)\W*$|^For\W*$",
    re.I,
)
_CONSEQUENCE = re.compile(r"\W*(?:(?:and )?(?:so|therefore|thus)|that|which is why)\b", re.I)
_NAMING = re.compile(r"\b(?:call(?:ed|s)?|known as|termed|named|referred to as|name)\b", re.I)
_DEFINING = re.compile(
    r"\W*(?:\([^)]*\))?\W*(?:(?:which|that|who) )?"
    r"(?:|or|is|are|was|were|(?:is|are) defined as|refers? to|means?"
    r"|(?:is |are )?(?:called|known as))"
    r"(?: (?:just|basically|simply|an?|the))*\W*",
    re.I,
)
_WHAT_IS = re.compile(r"Wh(?:at|o) (?:is|are|was|were) (?:the |an? )?(.+)\?")
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5}
_PERSONAL = {"he", "she", "they", "i", "we"}


def link(question: str, before: str, answer: str, after: str) -> str:
    """The kind of tie that the question claims, and whether the words around the answer show it."""
    if question.startswith("Why"):
        if _REASON.search(before) or _REASON.search(f"{before}{answer.split()[0]}"):
            return "reason given"
        if answer.startswith("to ") or before.endswith("to "):
            return "purpose given"
        return "reason implied" if _CONSEQUENCE.match(after) else "reason missing"
    if _NAMING.search(question) or " term " in question:
        if _NAMING.search(before[-25:]):
            return "name given"
        return (
            "name defined"
            if re.match(r"\W*(?:is|are|refers|means)\b|[,(—]", after)
            else "name missing"
        )
    if (asked := _WHAT_IS.fullmatch(question)) and not re.search(r"\b(?:of|for|to|in)\?", question):
        term = re.escape(asked[1])
        left, right = re.search(rf"(?i).*{term}(.*)", before), re.search(rf"(?i)(.*?){term}", after)
        if any(gap and _DEFINING.fullmatch(gap[1]) for gap in (left, right)):
            return "definition given"
        return "definition missing" if len(asked[1].split()) <= 3 else "identity missing"
    return "other"


def miscounted(candidate: Candidate) -> bool:
    """Whether it asks for "three things" and answers with another number of them."""
    asked = re.match(r"(?:What|Which)(?: are| were)?(?: the)? (\w+)", candidate.question)
    if not asked or asked[1] not in _COUNTS:
        return False
    return len(re.split(r",? (?:and|or) |[,;] ", candidate.answer)) != _COUNTS[asked[1]]


def subject(verb: Any) -> Any:
    """The subject of a verb, or of the verb that it is joined to."""
    for token in (verb, *verb.ancestors):
        for child in token.children:
            if child.dep_.startswith("nsubj"):
                return child
    return None


def agreement(analysis: Analysis, mine: Any, verb: Any, index: int) -> str:
    """How a question's subject compares with that of `verb`, in sentence `index` of the text."""
    theirs = subject(verb)
    if theirs is None:
        return "absent"
    if mine.pos_ == "PRON":
        return "is a pronoun"
    name = lemma(mine.lower_)
    if theirs.tag_ in ("WP", "WDT") and theirs.head.dep_ == "relcl":
        theirs = theirs.head.head
    if theirs.pos_ != "PRON":
        return (
            "same"
            if name in {lemma(t.lower_) for t in (theirs, *theirs.lefts, *theirs.conjuncts)}
            else "differs"
        )
    # A pronoun most often stands for the last subject that was named.
    earlier = [t for parse in analysis.parse(range(max(index - 3, 0), index)) for t in parse]
    earlier += verb.doc[: theirs.i]
    named = [t for t in earlier if t.dep_.startswith("nsubj") and t.pos_ in ("NOUN", "PROPN")]
    if theirs.lower_ in _PERSONAL and named and lemma(named[-1].lower_) == name:
        return "is the last named"
    return "was named" if name in {lemma(t.lower_) for t in named[-3:]} else "is a guess"


def left_out(candidate: Candidate, span: Any) -> float:
    """The share of the answer's own clause that the pair leaves out, and that may narrow it."""
    verb = next((t for t in span.root.ancestors if t.pos_ in ("VERB", "AUX")), span.root)
    clause = span.doc[verb.left_edge.i : verb.right_edge.i + 1]
    return 1 - share(lemmas(clause.text), lemmas(candidate.pair))
