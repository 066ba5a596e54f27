"""Gather what could pass for an answer, likeliest first. Nothing here knows yet if it is wrong."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from quizgen.readers.speech import has_filler, is_chatter
from worker import models
from worker.analysis import Analysis
from worker.items import kinds, mentions
from worker.items.forms import Form, is_name
from worker.items.item import Item
from worker.items.likeness import NEVER, Likeness
from worker.items.phrases import Phrase, phrases, term
from worker.items.variants import same
from worker.items.wording import POINTER, bare, pronouns
from worker.models.runtime import Array
from worker.plan.spans.mentions import Key, key_of
from worker.text import lemmas, share

NEAR_SENTENCES = 160
FAR_SENTENCES = 20
#: How many terms, and how many longer phrases, are compared with the answer by meaning.
MOST_TERMS = 70
MOST_PHRASES = 40
UNKNOWN_KINSHIP = 0.55
_MOST_KEPT_VECTORS = 20_000


@dataclass(frozen=True)
class Candidate:
    phrase: Phrase
    #: How well it would pass for the answer. Below 0 a student would see through it.
    score: float
    vector: Array


def gather(item: Item, form: Form) -> list[Candidate]:
    """Phrases from the text that are of the answer's kind, form and length, best first."""
    analysis = item.analysis
    shortlist = _shortlist(item, form)
    found = [phrase for _, phrase in shortlist]
    texts = [bare(form.core), item.pair.question, *(bare(phrase.text) for phrase in found)]
    answer, question, *rows = vectors(analysis, texts)
    candidates = []
    for (prior, phrase), vector, kin in zip(
        shortlist, rows, _kinship(item, form, found), strict=True
    ):
        likeness, bearing = float(vector @ answer), float(vector @ question)
        if form.is_term and likeness < 0.92:
            score = prior + 0.5 * min(likeness, 0.7) + 0.25 * bearing + 0.6 * kin - 0.8
        # Closer than this, a longer phrase is the answer in other words.
        elif not form.is_term and likeness < 0.72:
            score = prior + 0.45 * min(likeness, 0.5) + 0.25 * min(bearing, 0.5) + 0.45 * kin - 0.5
            # What a sibling of the topic is or does need not resemble the answer to be plausible.
            score += 0.2 * (kin > 0.8 and (form.part == "verb" or bool(item.defined)))
        else:
            continue
        candidates.append(Candidate(phrase, score + 0.1 * (analysis.kind == "story"), vector))
    return sorted(candidates, key=lambda candidate: -candidate.score)


def _shortlist(item: Item, form: Form) -> list[tuple[float, Phrase]]:
    uses: dict[Key, list[Phrase]] = defaultdict(list)
    for index in _neighbourhood(item, form):
        for phrase in phrases(item.analysis, index, form):
            uses[key_of(phrase.text)].append(phrase)
    likeness = Likeness(item, form, [use.head for use in uses.pop(key_of(form.core), [])])
    scored = [
        (likeness.score(each), each[0]) for each in uses.values() if fits(item, form, each[0].text)
    ]
    scored.sort(key=lambda entry: -entry[0])
    others = (
        (score, phrase)
        for score, phrase in scored
        if score > NEVER / 2 and not same(item.analysis, phrase.text, form.core)
    )
    return list(islice(others, MOST_TERMS if form.is_term else MOST_PHRASES))


def _kinship(item: Item, form: Form, found: list[Phrase]) -> list[float]:
    """How near in kind each phrase is to the answer; for an action, its doer to the answer's."""
    analysis = item.analysis
    if form.is_term:
        names = [bare(form.core), *(bare(phrase.text) for phrase in found)]
    elif form.part == "noun" and not item.defined:
        names = [_name(analysis, head) for head in (form.head, *(phrase.head for phrase in found))]
    elif analysis.kind == "story":
        return [UNKNOWN_KINSHIP] * len(found)
    else:
        names = [item.topic, *(_name(analysis, mentions.owner(phrase.head)) for phrase in found)]
    own, *rows = kinds.profiles(vectors(analysis, [name or "thing" for name in names]))
    return [
        float(row @ own) if name and names[0] else UNKNOWN_KINSHIP
        for name, row in zip(names[1:], rows, strict=True)
    ]


def _name(analysis: Analysis, noun: Any) -> str:
    return "" if noun is None or noun.pos_ == "PRON" else term(analysis, noun) or noun.text


def vectors(analysis: Analysis, texts: list[str]) -> Array:
    """A unit vector for each text. A document's phrases come up again for each of its questions."""
    known = analysis.kept(_vectors)
    if len(known) > _MOST_KEPT_VECTORS:
        known.clear()
    missing = [text for text in dict.fromkeys(texts) if text not in known]
    known.update(zip(missing, models.embed(missing), strict=True))
    return np.array([known[text] for text in texts])


def _vectors(analysis: Analysis) -> dict[str, Array]:
    return {}


def _neighbourhood(item: Item, form: Form) -> list[int]:
    """The nearest sentences, and a few from farther off that speak of the same things."""
    analysis = item.analysis
    near = item.near(NEAR_SENTENCES)
    words = lemmas(f"{item.pair.question} {form.core}")
    weights = {word: 1 / math.sqrt(analysis.frequencies[word] or 1) for word in words}
    taken = set(near)
    bearing = {
        s.index: sum(weights[word] for word in sorted(words & item.bags[s.index]))
        for s in analysis.sentences
        if s.index not in taken
    }
    far = sorted(filter(bearing.__getitem__, bearing), key=lambda i: -bearing[i])[:FAR_SENTENCES]
    chosen = [i for i in (*near, *far) if _teaches(analysis, analysis.sentences[i].text)]
    analysis.parse(chosen)
    return chosen


def _teaches(analysis: Analysis, text: str) -> bool:
    return not text.endswith("?") and not (analysis.kind == "lecture" and is_chatter(text))


def fits(item: Item, form: Form, text: str) -> bool:
    """Whether it could stand beside the answer, by its wording alone."""
    words = lemmas(text)
    if len(text) < 2 or not words or share(words, lemmas(item.pair.question)) > 0.67:
        return False
    if POINTER.search(text) or not pronouns(text) <= _allowed_pronouns(item, form, text):
        return False
    if item.analysis.kind == "lecture" and has_filler(text):
        return False
    if form.is_term:
        # A heading's or a table's capitals, as in "bone Markings".
        if re.match(r"[a-z]+ [A-Z][a-z]+$", bare(text)):
            return False
        return is_name(text) == is_name(form.core) or (
            item.analysis.kind == "story" and item.asks_who
        )
    # "The ram looked at the ram."
    if (
        form.part == "verb"
        and item.topic
        and lemmas(item.topic) <= words
        and not lemmas(item.topic) <= lemmas(form.core)
    ):
        return False
    ratio = (len(text) + 8) / (len(form.core) + 8)
    return 0.55 < ratio < 1.7 and (len(words) > 1 or form.words < 3)


def _allowed_pronouns(item: Item, form: Form, text: str) -> set[str]:
    """Those that the question or the answer explains, and those that the phrase itself does."""
    allowed = pronouns(f"{item.pair.question} {form.text}") & {"he", "she"}
    if form.part == "verb":
        # A possessive leans on the subject, which all the options share. An object does not.
        if re.search(
            r"\b(?:it|they|them|him|her(?= (?:an?|the|to|some\w*|that|two|three)\b|$))\b", text
        ):
            return set()
        return allowed | pronouns(form.text)
    return allowed | ({"it", "they"} - pronouns(" ".join(text.split()[:5])))
