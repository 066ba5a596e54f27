"""Gather what could pass for an answer, likeliest first. Nothing here knows yet if it is wrong."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from worker import models
from worker.analysis import Analysis
from worker.items import classes
from worker.items.characters import is_being, is_place
from worker.items.forms import Form, is_name
from worker.items.glossary import term_scores
from worker.items.item import Item
from worker.items.phrases import Phrase, phrases
from worker.items.variants import same
from worker.items.wording import POINTER, bare, can_be, is_plural, pronouns
from worker.models.runtime import Array
from worker.text import lemma, lemmas, share
from quizgen.readers.speech import has_filler, is_chatter
from worker.plan.spans.mentions import key_of

NEAR_SENTENCES = 130
FAR_SENTENCES = 20
#: How many phrases are compared with the answer by meaning, for short and for long ones.
SHORTLIST = (90, 40)
_MOST_KEPT_VECTORS = 20_000
_ENTITY_KINDS = {
    "GPE": "place",
    "LOC": "place",
    "PERSON": "person",
    "NORP": "group",
    "ORG": "group",
}


@dataclass(frozen=True)
class Candidate:
    phrase: Phrase
    #: How well it would pass for the answer. Below 0 a student would see through it.
    score: float
    vector: Array


def gather(item: Item, form: Form) -> list[Candidate]:
    """Phrases from the text that are of the answer's kind, form and length, best first."""
    found: dict[str, tuple[float, Phrase]] = {}
    counts: Counter[str] = Counter()
    for index in _neighbourhood(item, form):
        for phrase in phrases(item.analysis, index, form):
            if _fits(item, form, phrase):
                key, prior = phrase.text.lower(), _prior(item, form, phrase)
                counts[key] += 1
                if key not in found or prior > found[key][0]:
                    found[key] = (prior, phrase)
    priors = [
        (prior + 0.04 * math.log(min(counts[key], 5)), p) for key, (prior, p) in found.items()
    ]
    priors.sort(key=lambda entry: -entry[0])
    priors = [
        (prior, p)
        for prior, p in priors[: 2 * SHORTLIST[0]]
        if not same(item.analysis, p.text, form.core)
    ]
    priors = priors[: SHORTLIST[not form.is_term]]
    answer, question, *rows = vectors(
        item.analysis, [bare(form.core), item.pair.question, *(bare(p.text) for _, p in priors)]
    )
    candidates = []
    for (prior, phrase), vector in zip(priors, rows, strict=True):
        likeness, bearing = float(vector @ answer), float(vector @ question)
        if likeness < (0.9 if form.is_term else 0.8):
            score = prior + 0.7 * min(likeness, 0.65) + 0.4 * bearing
            candidates.append(
                Candidate(phrase, score - (0.1 if item.analysis.kind == "story" else 0.2), vector)
            )
    return sorted(candidates, key=lambda candidate: -candidate.score)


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
        s.index: sum(weights[word] for word in sorted(words & lemmas(s.text)))
        for s in analysis.sentences
        if s.index not in taken
    }
    far = sorted(filter(bearing.__getitem__, bearing), key=lambda i: -bearing[i])[:FAR_SENTENCES]
    chosen = [i for i in (*near, *far) if _teaches(analysis, analysis.sentences[i].text)]
    analysis.parse(chosen)
    return chosen


def _teaches(analysis: Analysis, text: str) -> bool:
    return not text.endswith("?") and not (analysis.kind == "lecture" and is_chatter(text))


def _fits(item: Item, form: Form, phrase: Phrase) -> bool:
    """Whether it could stand beside the answer, by its wording alone."""
    text, words = phrase.text, lemmas(phrase.text)
    size, wanted = len(bare(text).split()), len(bare(form.core).split())
    if not words or not wanted / 2 - 1 <= size <= 1.5 * wanted + 2 or len(text) < 3:
        return False
    if share(words, lemmas(item.pair.question)) > 0.67 or POINTER.search(text):
        return False
    if not pronouns(text) <= _allowed_pronouns(item, form, phrase):
        return False
    if item.analysis.kind == "lecture" and has_filler(text):
        return False
    if not form.is_term:
        return len(words) > 1 or wanted < 4
    if is_name(text) != is_name(form.core) and not _asks_who(item):
        return False
    if _asks_who(item):
        return is_being(item.analysis, text, phrase.head) or _alike(form, phrase)
    return True


def _allowed_pronouns(item: Item, form: Form, phrase: Phrase) -> set[str]:
    """Those that the question or the answer explains, and those that the phrase itself does."""
    allowed = pronouns(f"{item.pair.question} {form.text}") - {"it", "they"}
    opening = pronouns(" ".join(phrase.text.split()[:4]))
    allowed |= (
        {"it", "they"} - opening if len(phrase.text.split()) > 8 and form.part != "verb" else set()
    )
    return allowed | (
        pronouns(form.lead) if re.search(r"\b(?:its|their)\b", phrase.text) else set()
    )


def _asks_who(item: Item) -> bool:
    return bool(re.match(r"(?:\w+ )?[Ww]ho(?:m|se)?\b", item.pair.question))


def _alike(form: Form, phrase: Phrase) -> bool:
    return bool(form.head.ent_type_) and form.head.ent_type_ == phrase.head.ent_type_


def _prior(item: Item, form: Form, phrase: Phrase) -> float:
    """What speaks for a phrase before any model has compared it with the answer."""
    ratio = (len(phrase.text) + 8) / (len(form.core) + 8)
    prior = -0.3 * abs(math.log(ratio))
    prior += 0.03 / (1 + abs((phrase.sentence or 0) - item.key) / 10)
    signs = _term_signs if form.is_term else _phrase_signs
    return prior + sum(signs(item, form, phrase))


def _term_signs(item: Item, form: Form, phrase: Phrase) -> Iterator[float]:
    analysis, head = item.analysis, phrase.head
    own, other = bare(form.core).split(), bare(phrase.text).split()
    yield -0.25 * (is_plural(head) != form.plural)
    yield -0.1 * ((phrase.text == bare(phrase.text)) != (form.core == bare(form.core)))
    if len(own) > 1 and len(other) > 1:
        yield 0.2 * (lemma(own[-1].lower()) == lemma(other[-1].lower()))
    yield 0.1 * (own[-1][-3:] == other[-1][-3:] and own[-1] != other[-1])
    being = is_being(analysis, form.core, form.head) or _asks_who(item)
    yield 0.15 * being if being == is_being(analysis, phrase.text, head) else -0.3
    if item.pair.question.startswith("Where"):
        yield 0.1 if is_place(head) else -0.15
    if is_name(form.core):
        kinds = [_ENTITY_KINDS.get(token.ent_type_) for token in (form.head, head)]
        yield 0.0 if None in kinds else 0.1 if kinds[0] == kinds[1] else -0.1
    elif analysis.kind == "story":
        yield 0.08 * (head.dep_ == form.head.dep_)
    else:
        scores = analysis.kept(term_scores)
        yield 0.25 * min(scores.get(key_of(phrase.text), 0.0) * 3, 1)
        technical = [any(_is_technical(word) for word in words) for words in (own, other)]
        yield -0.12 * (technical[0] != technical[1])
        # A word that the text uses everywhere is a category, of which the answer may be a member.
        yield -0.15 * (len(other) == 1 and not technical[1] and key_of(phrase.text) not in scores)


def _is_technical(word: str) -> bool:
    return not any(can_be(word, part) for part in ("NOUN", "ADJ", "VERB"))


def _phrase_signs(item: Item, form: Form, phrase: Phrase) -> Iterator[float]:
    head, question = phrase.head, item.pair.question
    if form.part in ("noun", "list"):
        defines = head.dep_ in ("attr", "appos") or any(t.lemma_ == "call" for t in head.rights)
        yield 0.15 * (defines and form.head.dep_ in ("attr", "appos", "ROOT"))
        yield -0.15 * (form.part == "noun" and is_plural(head) != form.plural)
        yield -0.08 * ((phrase.text == bare(phrase.text)) != (form.core == bare(form.core)))
        yield 0.1 * (head.lemma_ == form.head.lemma_)
        yield -0.2 * (
            is_being(item.analysis, phrase.text, head)
            != is_being(item.analysis, form.core, form.head)
        )
        yield -0.2 * (is_name(phrase.text) != is_name(form.core))
        yield -0.08 * min(abs(phrase.text.count(",") - form.core.count(",")), 3)
    elif form.part in ("verb", "clause"):
        marks = {token.lower_ for token in head.lefts if token.dep_ in ("mark", "aux")}
        if question.startswith("Why") or form.lead.startswith("to "):
            wanted = (
                {"to"} if form.lead.startswith("to ") else {"because", "for", "since", "as", "so"}
            )
            yield 0.12 * bool(marks & wanted)
        states = [verb.lemma_ in _STATES for verb in (head, form.head)]
        yield 0.08 * states[1] if states[0] == states[1] else -0.12
        if form.part == "clause":
            yield -0.2 * (_is_past(head) != _is_past(form.head))
    yield 0.1 * share(lemmas(question), lemmas(phrase.text))


_STATES = frozenset("be have want wish know fear love like need seem feel hope believe".split())  # noqa: SIM905


def _is_past(verb) -> bool:
    first = next((token for token in verb.lefts if token.dep_.startswith("aux")), verb)
    return first.tag_ == "VBD" or first.lower_ in ("could", "would")
