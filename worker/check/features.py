"""What the ranker knows about a candidate, as named numbers."""

from __future__ import annotations

import math
import re
from collections import Counter
from itertools import pairwise
from typing import Any

from worker.analysis import Analysis
from worker.check import links
from worker.check.candidate import Candidate
from worker.check.repair import find
from worker.plan.planner import worth
from worker.text import WORD, content_words, lemma, lemmas, overlap, share

Features = dict[str, float]

USUAL_CONFIDENCE = -0.35

# Words that a good question brings with it, and need not find in the text.
_ASKING = lemmas(
    "happen feel term call name describe purpose function role effect result affect differ mean "
    "cause kind type use main two three four person"
)
_PRONOUNS = re.compile(r"\b(?:he|she|him|her|his|they|them|their|it|its)\b", re.I)
_LEANING = re.compile(
    r"\b(?:other|same|separate|unique|initial|original|new|second|third|still|again|very|too)\b"
    r"|\b(?:if|when) one\b|\b(?:his|her|their) \w+\?"
)
_QUANTITY = re.compile(r"\b(?:percent|million|thousand|hundred|nearly|approximately)\b|%")
_COUNTING = re.compile(
    r"\b(?:two|three|four|several|many|various|different|either) (?:\w+ )?\w+s\b"
)
_ACTORS = ("PERSON", "GPE", "NORP")
_EXAMPLE = re.compile(r"\b(?:example|instance|suppose|imagine|say|let['’]s|consider|here)\b", re.I)


def features(analysis: Analysis, candidate: Candidate, parse: Any) -> Features:
    """`parse` is that of the question."""
    found = {
        **_origin(analysis, candidate),
        **_question(analysis, candidate, parse),
        **_grounding(analysis, candidate, parse),
        **_answer(analysis, candidate, parse),
    }
    return {name: float(value) for name, value in found.items() if value}


def _origin(analysis: Analysis, candidate: Candidate) -> Features:
    draft, key = candidate.draft, analysis.sentences[candidate.evidence[0]]
    given = bool(draft.point.answer or draft.point.given)
    confidence = 0.0 if draft.confidence is None else draft.confidence - USUAL_CONFIDENCE
    return {
        f"kind {analysis.kind}": 1,
        f"{candidate.explicitness} {analysis.kind == 'story' and candidate.attribute}": 1,
        f"scope {candidate.scope}": 1,
        f"role {key.role}": 1,
        f"no writer {analysis.kind}": draft.confidence is None,
        "by template": draft.point.method == "templates",
        "by rule": draft.point.method == "rules",
        "given answer": given,
        f"has verdict {analysis.kind}": draft.worth is not None,
        "verdict": draft.worth or 0.0,
        f"verdict {analysis.kind}": (draft.worth or 0.0) / 2,
        "confidence": 4 * confidence,
        "confidence of all": confidence * len(candidate.pair.split()) / 5,
        "confidence if implicit": confidence * (candidate.explicitness == "implicit"),
        "unplanned explicitness": draft.point.explicitness != candidate.explicitness,
        "unplanned evidence": candidate.evidence[0] != draft.point.sentences[0],
        f"worth {analysis.kind}": math.log(worth(analysis)[key.index] / 0.2 + 0.02),
        f"evidence length {analysis.kind}": math.log(key.words / 20),
        "evidence has speech": bool(re.search('["“”]', key.text)),
        "evidence pronouns": min(len(_PRONOUNS.findall(key.text)), 4) / 2,
        "evidence refers back": bool(
            re.match(r"(?:\w+,? )?(?:this|these|it|they|he|she)\b", key.text, re.I)
        ),
        "evidence is an example": analysis.kind != "story" and bool(_EXAMPLE.search(key.text)),
        "evidence has numbers": bool(re.search(r"\d", key.text)),
    }


def of_verdict(candidate: Candidate) -> Features:
    if not (verdict := candidate.verdict):
        return {}
    odds = math.log(verdict.entails / (1.00001 - verdict.entails) + 1e-4)
    return {"judged": 1, "entailed": odds / 3}


def of_reading(candidate: Candidate) -> Features:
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
        "leans on the text": bool(_LEANING.search(candidate.question)),
        "quantity trivia": bool(_QUANTITY.search(candidate.question)),
        "stranded": parse[-2].tag_ in ("IN", "RP", "TO") or candidate.question.endswith("to do?"),
        "asks for a subject": analysis.kind != "story" and parse[0].dep_.startswith("nsubj"),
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
    near = [index for index in candidate.context if index not in candidate.evidence]
    order = (*near, *reversed(candidate.evidence))
    verbs = {
        token.lemma_.lower(): (token, index)
        for index, source in zip(order, analysis.parse(order), strict=True)
        for token in source
        if token.pos_ == "VERB"
    }
    for token in parse:
        mine = links.subject(token) if token.pos_ == "VERB" and token.lemma_ != "do" else None
        if mine is None or mine.tag_ in ("WP", "WDT") or lemma(token.lower_) in _ASKING:
            continue
        theirs = verbs.get(token.lemma_.lower())
        found[f"subject {links.agreement(analysis, mine, *theirs) if theirs else 'unknown'}"] = 1
    nouns = [lemma(t.lower_) for t in parse if t.pos_ in ("NOUN", "PROPN") and t.is_alpha]
    steps_of_words = [
        f"{one} {other}" for one, other in pairwise(WORD.findall(candidate.question.lower())[2:])
    ]
    spelled = " ".join(
        WORD.findall(f"{heading} {analysis.text(candidate.context)} {evidence}".lower())
    )
    return found | {
        "invented noun": any(noun not in around | _ASKING for noun in nouns),
        "noun from nearby": any(noun not in lemmas(evidence) | _ASKING for noun in nouns),
        "new word pairs": min(sum(step not in spelled for step in steps_of_words), 6) / 3,
        "loses a this": any(
            re.search(
                rf"\b(?:this|these|that|those|such) (?:\w+ )?{re.escape(t.text)}", evidence, re.I
            )
            for t in parse
            if t.pos_ == "NOUN"
        ),
    }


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
        "answer only counts": bool(_COUNTING.search(candidate.answer)),
        "miscounted": links.miscounted(candidate),
        "stem in question": any(len(w) > 4 and w[:5] in candidate.question.lower() for w in answer),
        "common answer": analysis.kind == "story"
        and all(analysis.frequencies[w] > 3 for w in answer),
    }
    if not (place := find(analysis, candidate.answer, candidate.evidence)):
        return found
    sentence = analysis.sentences[analysis.at(place.start)]
    (source,) = analysis.parse([sentence.index])
    offsets = (place.start - sentence.start, place.end - sentence.start)
    span = source.char_span(*offsets, alignment_mode="expand")
    after = source[span.end : span.end + 1]
    roots = sum(not span.start <= token.head.i < span.end or token.head == token for token in span)
    tie = links.link(
        candidate.question,
        sentence.text[: offsets[0]],
        candidate.answer,
        sentence.text[offsets[1] :],
    )
    doer = next((t for t in parse if t.dep_.startswith("nsubj") and t.pos_ != "PRON"), None)
    if asks == "do" and doer is not None:
        found[f"subject {links.agreement(analysis, doer, span.root, sentence.index)}"] = 1
    return found | {
        f"link {tie}": 1,
        "what for who": asks == "what"
        and parse[0].dep_ == "nsubj"
        and span.root.ent_type_ in _ACTORS,
        "clause left out": links.left_out(candidate, span),
        "answer is no noun": tie.startswith(("definition", "identity", "name"))
        and span.root.pos_ not in ("NOUN", "PROPN"),
        f"{asks} gets {span.root.pos_}": 1,
        f"answer is {span.root.dep_}": 1,
        f"answer starts {span[0].tag_}": 1,
        f"answer precedes {after[0].pos_ if len(after) else 'PUNCT'}": 1,
        "answer in pieces": roots > 1,
        "answer among others": any(not span.start <= c.i < span.end for c in span.root.conjuncts),
    }
