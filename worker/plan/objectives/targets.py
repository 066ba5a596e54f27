"""For an objective and each sentence, predict the span that answers a question on it, or none."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from worker import models
from worker.analysis import Analysis
from worker.plan.objectives.ensemble import TARGET, TEACHES, vote
from worker.plan.objectives.matching import Match
from worker.plan.objectives.wording import Part, stems, subject_of, subject_words
from worker.plan.spans import shortlist
from worker.plan.spans.scorer import Phrase
from worker.text import share

#: A sentence is rejected when the ensemble is less sure than this that it teaches the objective.
REJECTION = 0.4
#: A part that no sentence names, nor comes this near to in meaning, is not taught.
_LEAST_LIKENESS = 0.5

#: Spans that are likelier than this are told apart only by how they fit the objective.
_SURE_SPAN = 0.25
#: How a key term suits each form as the answer: some other term, and the objective's own.
_TERM_FIT = ({"list": 0.5, "fact": 0.35, "definition": 0.08}, {"definition": 0.5, "compare": 0.5})

_CUES = {
    "definition": re.compile(r"\b(?:is an?|is the|are|refers? to|means|defined|called|known as)\b"),
    "list": re.compile(r", (?:[\w-]+ ){0,3}(?:and|or) |\binclud|:"),
    "why": re.compile(r"\b(?:because|so that|in order to|due to|reasons?|since)\b", re.I),
    "effect": re.compile(r"\b(?:le(?:ads?|d) to|result\w*|caus\w+|effects?|consequen\w+)\b", re.I),
    "how": re.compile(r"\b(?:by|through) \w+ing\b|\bwhen\b", re.I),
    "compare": re.compile(
        r"\b(?:whereas|unlike|(?:in|by) contrast|differs?|differen(?:ces?|t from)"
        r"|compared (?:to|with)|on the other hand|rather than"
        r"|(?:more|less|\w{3,}er)\b[^,;]{0,40} than)\b|, while\b",
        re.I,
    ),
}
_ILLUSTRATES = re.compile(
    r"^(?:for (?:example|instance)|suppose|imagine|consider|let['’]s|say|recall|notice|note)\b"
    r"|\b(?:figure|table|this (?:chapter|section|module)|we will|you will)\b|\$\d",
    re.I,
)
_LEANS_BACK = re.compile(r"(?:\w+, )?(?:this|these|that|those|it|they|he|she|such)\b", re.I)


@dataclass(frozen=True)
class Target:
    """A span that serves a part of an objective."""

    part: Part
    phrase: Phrase
    form: str
    weight: float


def is_taught(analysis: Analysis, objective: str, among: Sequence[int]) -> bool:
    if not among or not stems(objective):
        return False
    weights = models.weights("objectives")
    measures = Match(analysis, subject_of(objective), among).of_text()
    return bool(vote(weights, "text", measures[None])[0, 0] >= weights["text.threshold"][0])


def relevant(
    analysis: Analysis, objective: str, part: Part, among: Sequence[int]
) -> dict[int, float]:
    """The sentences that teach this part, best first, each with how well it does from 0 to 1."""
    weights = models.weights("objectives")
    whole = Match(analysis, subject_of(objective), among)
    match = Match(analysis, part.subject, among) if part.name else whole
    chances = vote(weights, "sentence", match.of_sentences())
    teaches = chances[:, TEACHES]
    if part.name:
        # A part's words may come up elsewhere too. The whole objective says where it is taught.
        overall = np.full(len(among), 0.1)
        overall[whole.shortlist] = vote(weights, "sentence", whole.of_sentences())[:, TEACHES]
        teaches = np.sqrt(teaches * overall[match.shortlist])
    named, unnamed = part.marks, 1.0 if not part.marks else 0.6 if part.is_aspect else 0.2
    bare = bool(named) and named >= subject_words(part.subject).keys()
    matters = analysis.kept(shortlist.salience)[:, shortlist.MATTERS]
    least = max(min(REJECTION, teaches.max()), 0.75 * teaches.max())
    values = {}
    for row, sure, target in zip(match.shortlist, teaches, chances[:, TARGET], strict=True):
        sentence = analysis.sentences[among[row]]
        held = share(named, frozenset(stems(sentence.text)))
        held = max(held, 0.5 * share(named, frozenset(stems(sentence.heading))))
        strays = bare and not held and match.likeness[0][row] < _LEAST_LIKENESS
        if sure < least or strays:
            continue
        value = target * sure**4 * matters[sentence.index] ** 0.3 * (unnamed + (1 - unnamed) * held)
        value *= 0.4 + match.held[row] @ match.telling
        value *= 1.6 if part.form in _CUES and _CUES[part.form].search(sentence.text) else 1
        value *= 0.3 if _ILLUSTRATES.search(sentence.text) else 1
        value *= 0.6 if _LEANS_BACK.match(sentence.text) else 1
        values[sentence.index] = float(value * shortlist.standing(analysis, sentence))
    best = max(values.values(), default=1)
    return {index: values[index] / best for index in sorted(values, key=lambda i: -values[i])}


def target(analysis: Analysis, part: Part, phrase: Phrase, relevance: float) -> Target:
    """How well a question with this answer would serve the part, and what form it should take."""
    subject, answer = frozenset(subject_words(part.subject)), frozenset(stems(phrase.text))
    sentence, text, span = analysis.sentences[phrase.sentence], analysis.document.text, phrase.span
    rest = frozenset(stems(f"{text[sentence.start : span.start]} {text[span.end : sentence.end]}"))
    fit = phrase.quality * (min(max(phrase.chosen, phrase.term), _SURE_SPAN) / _SURE_SPAN) ** 0.4
    if phrase.form == "term":
        # A sentence on the objective often defines some other term, which is beside the point.
        own = bool(answer) and answer in (subject, part.marks)
        fit *= _TERM_FIT[own].get(part.form, 0.4 if own else 0.25)
    elif phrase.form == "compare":
        fit *= (1 if part.form == "compare" else 0.4) * (0.3 + 0.7 * share(subject, answer))
    else:
        fit *= 1 if phrase.form == part.form else 0.8 if part.form == "fact" else 0.5
        fit *= 0.5 if part.form == "definition" and phrase.form in ("why", "how", "effect") else 1
        fit *= 1 if phrase.form else 0.8 if len(answer) > 1 else 0.4
        # The objective's words belong in the question, and what is said of them in the answer.
        fit *= 1 - (0.3 if phrase.form == "list" else 0.7) * share(answer, subject)
        fit *= 0.4 + 0.6 * share(subject & (rest | answer), rest)
    return Target(part, phrase, phrase.form or "fact", min(relevance * fit, 1.0))
