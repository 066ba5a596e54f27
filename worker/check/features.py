"""What the ranker knows about a candidate, as named numbers."""

from __future__ import annotations

import math
import re
from collections import Counter
from itertools import pairwise
from typing import Any

from worker.analysis import Analysis
from worker.check.candidate import Candidate
from worker.check.repair import find
from worker.plan.planner import worth
from worker.text import WORD, content_words, lemma, lemmas, overlap, share

Features = dict[str, float]

# Words that a good question brings with it, and need not find in the text.
_ASKING = lemmas(
    "happen feel term call name describe purpose function role effect result affect differ mean "
    "cause kind type use main two three four person"
)
_PRONOUNS = re.compile(r"\b(?:he|she|him|her|his|they|them|their|it|its)\b", re.I)
_EXAMPLE = re.compile(r"\b(?:example|instance|suppose|imagine|say|let['’]s|consider|here)\b", re.I)


def features(analysis: Analysis, candidate: Candidate, parse: Any) -> Features:
    """`parse` is that of the question."""
    found = {
        **_origin(analysis, candidate),
        **_readers(candidate),
        **_question(analysis, candidate, parse),
        **_grounding(analysis, candidate, parse),
        **_answer(analysis, candidate, parse),
    }
    return {name: float(value) for name, value in found.items() if value}


def _origin(analysis: Analysis, candidate: Candidate) -> Features:
    draft, key = candidate.draft, analysis.sentences[candidate.evidence[0]]
    given = bool(draft.point.answer or draft.point.given)
    confidence = draft.confidence or 0.0
    return {
        f"kind {analysis.kind}": 1,
        f"{candidate.explicitness} {analysis.kind == 'story' and candidate.attribute}": 1,
        f"scope {candidate.scope}": 1,
        f"role {key.role}": 1,
        "no writer": draft.confidence is None,
        "given answer": given,
        "confidence": confidence,
        "confidence of all": confidence * len(candidate.pair.split()) / 20,
        "confidence if implicit": confidence * (candidate.explicitness == "implicit"),
        "unplanned explicitness": draft.point.explicitness != candidate.explicitness,
        "unplanned evidence": candidate.evidence[0] != draft.point.sentences[0],
        f"worth {analysis.kind}": math.log(worth(analysis)[key.index] / 0.2 + 0.02),
        "evidence length": math.log(key.words / 20),
        "evidence has speech": bool(re.search('["“”]', key.text)),
        "evidence pronouns": min(len(_PRONOUNS.findall(key.text)), 4) / 2,
        "evidence refers back": bool(
            re.match(r"(?:\w+,? )?(?:this|these|it|they|he|she)\b", key.text, re.I)
        ),
        "evidence is an example": analysis.kind != "story" and bool(_EXAMPLE.search(key.text)),
        "evidence has numbers": bool(re.search(r"\d", key.text)),
    }


def _readers(candidate: Candidate) -> Features:
    found: Features = {}
    if reading := candidate.reading:
        taken, whole = reading.agreement(lemmas(candidate.answer))
        values = {
            "taken": taken,
            "whole": whole,
            "same": overlap(candidate.answer, reading.text),
            "sure": reading.probability,
            "answerable": reading.answerable,
            "margin": math.log((reading.answerable + 1e-4) / (1.0001 - reading.answerable)) / 5,
        }
        found = {f"{name} {candidate.explicitness}": value for name, value in values.items()}
    if verdict := candidate.verdict:
        found |= {"entails": verdict.entails, "contradicts": verdict.contradicts}
    return found


def _question(analysis: Analysis, candidate: Candidate, parse: Any) -> Features:
    words = [lemma(word) for word in content_words(candidate.question)]
    own = frozenset(words) - _ASKING
    nouns = [token for token in parse if token.pos_ == "NOUN"]
    definite = [t for t in nouns if [c.lower_ for c in t.children if c.dep_ != "case"] == ["the"]]
    anchored = any(token.dep_ in ("advcl", "xcomp", "ccomp", "relcl") for token in parse)
    story = "story" if analysis.kind == "story" else "lesson"
    opening = [token.lemma_.lower() for token in parse[:2]]
    rarest = min(
        (analysis.frequencies[word] for word in own if analysis.frequencies[word]), default=9
    )
    return {
        f"opens {opening[0]} {story}": 1,
        f"opens {' '.join(opening)}": 1,
        f"ends {parse[-2].tag_}": 1,
        f"own words {min(len(own), 5)} {story}": 1,
        f"anchored {story}": anchored,
        f"definite nouns {story}": min(len(definite), 3),
        f"rarest {story}": math.log(rarest),
        f"central {story}": math.log(
            1 + max((analysis.frequencies[word] for word in own), default=0)
        )
        / 2,
        "question length": math.log(len(parse) / 11),
        "word twice": max(Counter(words).values(), default=1) > 1,
        "question pronouns": len(_PRONOUNS.findall(candidate.question)),
        "question names": any(token.pos_ == "PROPN" for token in parse),
        "question numbers": bool(re.search(r"\d", candidate.question)),
        "open question": bool(
            re.search(r"\b(?:one|an example|some|another|other|also)\b", candidate.question)
        ),
        "no verb": not any(token.pos_ in ("VERB", "AUX") for token in parse),
        "wrong verb form": any(
            t.lemma_ == "do" and t.dep_ == "aux" and t.head.tag_ != "VB" for t in parse
        ),
    }


def _grounding(analysis: Analysis, candidate: Candidate, parse: Any) -> Features:
    """How closely the question keeps to what its evidence says of whom."""
    evidence = analysis.text(sorted(candidate.evidence))
    heading = analysis.sentences[candidate.evidence[0]].heading
    around = lemmas(f"{heading} {analysis.text(candidate.context)} {evidence}")
    own = lemmas(candidate.question) - _ASKING
    asked, said = (
        [lemma(w) for w in content_words(text)] for text in (candidate.question, evidence)
    )
    steps = frozenset(map(" ".join, pairwise(word for word in asked if word not in _ASKING)))
    found: Features = {
        "in evidence": share(own, lemmas(evidence)),
        "from nearby": min(len((own & around) - lemmas(evidence)), 4) / 2,
        "invented": min(len(own - around), 3),
        "same order": share(steps, frozenset(map(" ".join, pairwise(said)))) if steps else 0.5,
        "covers evidence": share(lemmas(evidence), lemmas(candidate.pair)),
    }
    verbs = {
        token.lemma_.lower(): token
        for source in analysis.parse((*candidate.context, *candidate.evidence))
        for token in source
        if token.pos_ == "VERB"
    }
    for token in parse:
        mine = _subject(token) if token.pos_ == "VERB" and token.lemma_ != "do" else None
        if (
            mine is not None
            and mine.tag_ not in ("WP", "WDT")
            and lemma(token.lower_) not in _ASKING
        ):
            found[f"subject {_agreement(mine, verbs.get(token.lemma_.lower()))}"] = 1
    return found


def _subject(verb: Any) -> Any:
    for token in (verb, *verb.ancestors):
        for child in token.children:
            if child.dep_.startswith("nsubj"):
                return child
    return None


def _agreement(subject: Any, verb: Any) -> str:
    """How the question's subject compares with the subject that the same verb has in the text."""
    theirs = verb is not None and _subject(verb)
    if not theirs:
        return "unknown" if verb is None else "absent"
    if "PRON" in (subject.pos_, theirs.pos_):
        return "both pronouns" if subject.pos_ == theirs.pos_ else "resolved"
    same = lemma(subject.lower_) in {lemma(token.lower_) for token in theirs.subtree}
    return "same" if same else "differs"


def _answer(analysis: Analysis, candidate: Candidate, parse: Any) -> Features:
    answer, words = lemmas(candidate.answer), WORD.findall(candidate.answer.lower())
    asks = "do" if any(t.lemma_ == "do" and t.pos_ == "VERB" for t in parse) else parse[0].lower_
    found: Features = {
        f"answer words {min(len(words).bit_length(), 5)}": 1,
        f"short answer to {asks}": len(words) < 3,
        "answer in question": share(answer, lemmas(candidate.question)),
        "question in answer": share(lemmas(candidate.question), answer),
        "answer in evidence": share(answer, lemmas(analysis.text(candidate.evidence))),
        "answer pronouns": min(len(_PRONOUNS.findall(candidate.answer)), 3),
        "answer has you": "you" in words or "your" in words,
        "answer has that": words[-1] in ("that", "there", "them", "it", "one", "so")
        or words[0] == "that",
        "answer numbers": bool(re.search(r"\d", candidate.answer)),
        "quoted": candidate.quoted,
    }
    if not (place := find(analysis, candidate.answer, candidate.evidence)):
        return found
    sentence = analysis.sentences[analysis.at(place.start)]
    (source,) = analysis.parse([sentence.index])
    offsets = (place.start - sentence.start, place.end - sentence.start)
    span = source.char_span(*offsets, alignment_mode="expand")
    before, after = source[max(span.start - 1, 0) : span.start], source[span.end : span.end + 1]
    roots = sum(not span.start <= token.head.i < span.end or token.head == token for token in span)
    return found | {
        f"{asks} gets {span.root.pos_}": 1,
        f"{asks} follows {before.text.lower()}": 1,
        f"answer is {span.root.dep_}": 1,
        f"answer starts {span[0].tag_}": 1,
        f"answer precedes {after[0].pos_ if len(after) else 'PUNCT'}": 1,
        "answer in pieces": roots > 1,
        "answer among others": any(not span.start <= c.i < span.end for c in span.root.conjuncts),
    }
