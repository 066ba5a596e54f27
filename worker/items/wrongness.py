"""Check that a likely distractor is not a right answer too."""

from __future__ import annotations

import re

from worker.check.reading import entail, read
from worker.items import mentions
from worker.items.forms import Form, is_name
from worker.items.frames import Frame
from worker.items.glossary import key_term
from worker.items.item import Item
from worker.items.phrases import Phrase, term
from worker.items.wording import bare, is_technical, unbracketed
from worker.text import lemmas, overlap, share

_REFERS_BACK = re.compile(r"\b(?:he|she|it|they|this|these|its|their)\b", re.I)
_CALLED = r"(?:\w+ )?(?:called|known as|named|referred to as)"
_LINK = (
    rf"(?: \(|,? (?:is|are|was|were) (?:{_CALLED} |(?:an?|the|one) (?:\w+ ){{0,3}})"
    rf"|,? (?:{_CALLED}|such as|including|like) |, (?:or|an?) (?:\w+ )?| )(?:the |an? )?"
)


def is_wrong(item: Item, form: Form, frame: Frame | None, phrase: Phrase) -> bool:
    """Whether neither the evidence nor any other place in the text makes it an answer."""
    if (_rival_term if form.is_term else _rival_phrase)(item, form, phrase):
        return False
    words, evidence = lemmas(phrase.text), item.analysis.text(item.sentences)
    said = form.lead + phrase.text
    statement = frame.fill(said) if frame else f"{item.pair.question} {said}"
    source, bearing = _likeliest_source(item, phrase)
    # Both models take one technical term for another. They are asked about such a term only
    # where the text uses it with most of the question's words.
    special = form.is_term and _is_special(item, phrase.text)
    if bearing >= (0.7 if special else 0.5 if form.is_term else 0.25):
        (reading,) = read([(item.pair.question, source)])
        if reading.answerable > 0.5 and max(reading.agreement(words)) > 0.5:
            return False
        beside = special and lemmas(form.core) <= lemmas(source)
        if not beside and entail([(source, statement)])[0].entails > 0.5:
            return False
    return special or entail([(evidence, statement)])[0].entails < (0.8 if form.is_term else 0.5)


def _is_special(item: Item, text: str) -> bool:
    if is_name(text) or any(map(is_technical, bare(text).split())):
        return True
    return item.analysis.kind != "story" and key_term(item.analysis, text) > 0.5


def linked(item: Item, one: str, other: str) -> bool:
    """Whether the text says that one term is the other, or is a kind of it."""
    names = [
        re.escape(bare(unbracketed(text)).removesuffix("s")) + r"\w{0,2}" for text in (one, other)
    ]
    pattern = re.compile(rf"\b(?:{names[0]}{_LINK}{names[1]}|{names[1]}{_LINK}{names[0]})\b", re.I)
    both = lemmas(one) | lemmas(other)
    return any(
        pattern.search(s.text) for s in item.analysis.sentences if both <= item.bags[s.index]
    )


def _rival_term(item: Item, form: Form, phrase: Phrase) -> bool:
    """Whether the text equates it with the answer, or the evidence lists the two together."""
    if linked(item, form.core, phrase.text):
        return True
    beside = (*form.head.conjuncts, *mentions.equated(form.head))
    return any(
        lemmas(phrase.text) == lemmas(term(item.analysis, noun) or noun.text) for noun in beside
    )


def _rival_phrase(item: Item, form: Form, phrase: Phrase) -> bool:
    """Whether it goes on from the answer, or is said of the very thing that is asked about."""
    analysis = item.analysis
    if phrase.sentence in item.sentences or overlap(phrase.text, form.core) > 0.6:
        return True
    if share(lemmas(phrase.text), lemmas(analysis.text(item.sentences))) > 0.75:
        return True
    distance = abs(phrase.sentence - item.key)
    subject = mentions.owner(phrase.head)
    if analysis.kind == "story":
        own = (
            subject is None or subject.pos_ == "PRON" or lemmas(subject.text) <= lemmas(item.topic)
        )
        return distance <= (8 if own else 3)
    unnamed = (
        subject is None or subject.pos_ == "PRON" or subject.left_edge.lower_ in ("this", "these")
    )
    name = "" if unnamed else term(analysis, subject) or subject.text
    # Next to the answer, only what is said of another term is surely not more of the same.
    if unnamed or not (item.defined or _is_special(item, name) or subject.head.lemma_ == "be"):
        same_paragraph = (
            analysis.sentences[phrase.sentence].block == analysis.sentences[item.key].block
        )
        if same_paragraph and (distance <= 2 or unnamed):
            return True
    topic = lemmas(item.topic)
    if unnamed:
        return (
            bool(topic)
            and topic <= item.bags[phrase.sentence] | item.bags[max(phrase.sentence - 1, 0)]
        )
    return bool(topic and lemmas(name)) and (topic <= lemmas(name) or lemmas(name) <= topic)


def _likeliest_source(item: Item, phrase: Phrase) -> tuple[str, float]:
    """The place with the phrase that says most of what the question asks, and how much that is."""
    analysis, words = item.analysis, lemmas(phrase.text)
    asked = sorted(
        word for word in lemmas(item.pair.question) - words if analysis.frequencies[word]
    )
    weights = {word: analysis.frequencies[word] ** -0.8 for word in asked}
    passages = []
    for index, bag in enumerate(item.bags):
        if index == phrase.sentence or words <= bag:
            follows = index and _REFERS_BACK.search(analysis.sentences[index].text[:40])
            passages.append([index - 1, index] if follows else [index])

    def bearing(passage: list[int]) -> float:
        held = (w for word, w in weights.items() if any(word in item.bags[i] for i in passage))
        return sum(held) / sum(weights.values()) if weights else 1.0

    best = max(passages, key=bearing)
    return analysis.text(best), bearing(best)
