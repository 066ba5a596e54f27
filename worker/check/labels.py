"""What a written question turned out to be: its attribute, scope and explicitness."""

from __future__ import annotations

import re

from quizgen.types import Attribute, Explicitness, Request, Scope
from worker.analysis import Analysis
from worker.check.candidate import Candidate
from worker.text import WORD, content_words, lemmas, share

#: The rule for explicitness looks this many words to either side of the evidence.
NEARBY_WORDS = 100

_ATTRIBUTES: tuple[tuple[Attribute, str], ...] = (
    ("causal", r"^(?:why\b|what (?:made|makes|caused|causes|led)\b|for what reason)"),
    ("prediction", r"^\w+ will\b|^what (?:would|might) (?:\w+ ){0,4}(?:if|next)\b|\blikely\b"),
    ("feeling", r"^(?:how|what)\b(?:(?!\b(?:when|after|to)\b).)*\b(?:feel|felt|feelings?)\b"),
    ("outcome", r"^what (?:happen|became of|(?:was|is) the (?:result|outcome|effect))"),
    ("character", r"^(?:(?:to|with|for) )?(?:who|whom|whose)\b|\b(?:look|looked) like\?"),
    ("character", r"^what (?:kind|type|sort) of (?:an? )?\w+ (?:was|were|is|are)\b"),
    ("character", r"^what (?:was|were|is|are) .*\b(?:name|named|called|like\?)"),
    ("setting", r"^(?:where|when|(?:(?:in|at|on) )?(?:what|which) (?:time|season|place|day))\b"),
    ("action", r"^(?:what|how) (?:did|does|do|was|were|had|could|would) "),
)


def attribute_of(question: str) -> Attribute | None:
    return next((name for name, form in _ATTRIBUTES if re.search(form, question, re.I)), None)


def nearby(text: str, start: int, end: int) -> str:
    """`text[start:end]` with the words around it that the rule for explicitness takes in."""
    before = text[max(0, start - 20 * NEARBY_WORDS) : start].split()[-NEARBY_WORDS:]
    after = text[end : end + 20 * NEARBY_WORDS].split()[:NEARBY_WORDS]
    return " ".join([*before, text[start:end], *after])


def explicitness_of(answer: str, passage: str) -> Explicitness:
    """Implicit when the passage holds no more than half of the answer's content words."""
    words = frozenset(content_words(answer) or WORD.findall(answer.lower()))
    return (
        "explicit" if share(words, frozenset(WORD.findall(passage.lower()))) > 0.5 else "implicit"
    )


def label(analysis: Analysis, candidate: Candidate) -> None:
    """Set the labels, and keep as evidence only the sentences that the pair draws on."""
    candidate.evidence = _needed(analysis, candidate)
    candidate.scope = _scope(candidate)
    candidate.explicitness = explicitness_of(candidate.answer, _passage(analysis, candidate))
    candidate.attribute = attribute_of(candidate.question)


def mismatch(analysis: Analysis, candidate: Candidate, request: Request) -> str | None:
    """How the question differs from what was asked for."""
    if request.attribute not in (None, candidate.attribute):
        return f"It is not about {request.attribute}."
    if request.scope not in (None, candidate.scope):
        wanted = request.scope == "summary"
        return "One place in the text answers it." if wanted else "It draws on several places."
    if request.explicitness == "explicit" != candidate.explicitness:
        return "Its answer is not right there in the text."
    if request.explicitness == "implicit":
        # By lemma, so that a changed ending does not pass for an inference.
        held = share(lemmas(candidate.answer), lemmas(_passage(analysis, candidate)))
        if candidate.explicitness == "explicit" or held > 0.5:
            return "Its answer is right there in the text."
    return None


def _passage(analysis: Analysis, candidate: Candidate) -> str:
    pieces = (analysis.sentences[index] for index in candidate.evidence)
    return " ".join(nearby(analysis.document.text, piece.start, piece.end) for piece in pieces)


def _needed(analysis: Analysis, candidate: Candidate) -> tuple[int, ...]:
    """The key sentence, and each other one that gives the pair words which those before do not."""
    key, *others = candidate.evidence
    missing = lemmas(candidate.pair) - lemmas(analysis.sentences[key].text)
    needed = [key]
    for index in others:
        given = missing & lemmas(analysis.sentences[index].text)
        if sum(analysis.frequencies[word] ** -0.5 for word in given) >= 0.9:
            needed.append(index)
            missing -= given
    return tuple(needed)


def _scope(candidate: Candidate) -> Scope:
    planned = len(candidate.draft.point.sentences) > 1
    apart = max(candidate.evidence) - min(candidate.evidence)
    return "summary" if apart > (0 if planned else 2) else "local"
