"""Choose wrong answers: likely at first sight, checked to be wrong, and unlike each other."""

from __future__ import annotations

import re
from collections.abc import Iterator

from worker.check.reading import entail, read
from worker.items import classes
from worker.items.candidates import Candidate, gather
from worker.items.forms import Form
from worker.items.frames import Frame
from worker.items.item import Item
from worker.items.phrases import Phrase
from worker.items.variants import same
from worker.items.wording import bare, unbracketed
from worker.text import lemmas, overlap, share

MOST_CHECKED = 10
#: How often a distractor is wanted that is longer than the answer, when the best are all shorter.
LONGER = 0.85


def distractors(item: Item, form: Form, frame: Frame | None, count: int) -> list[str]:
    """Up to `count` cores that can follow the answer's lead."""
    closed = [text for text in _closed(item, form) if not _avoided(item, form, text)]
    if len(closed) >= count:
        return closed[:count]
    chosen: list[Candidate] = []
    waiting = [
        c for c in gather(item, form) if c.score > 0 and not _avoided(item, form, c.phrase.text)
    ]
    longer = item.chance("length").random() < LONGER
    for _ in range(MOST_CHECKED):
        waiting = [c for c in waiting if all(_distinct(item, form, c, other) for other in chosen)]
        if len(chosen) == count or not waiting:
            break
        best = waiting[0]
        if longer and chosen and all(len(c.phrase.text) <= len(form.core) for c in chosen):
            slack = 0.06 if len(chosen) < count - 1 else 0.2
            best = next(
                (
                    c
                    for c in waiting
                    if len(c.phrase.text) > len(form.core) and c.score > best.score - slack
                ),
                best,
            )
        waiting = [c for c in waiting if c is not best]
        if is_wrong(item, form, frame, best.phrase):
            chosen.append(best)
    return [candidate.phrase.text for candidate in chosen]


def _closed(item: Item, form: Form) -> Iterator[str]:
    """Feelings, numbers and seasons, none of which the evidence has."""
    evidence = item.analysis.text(item.sentences).lower()
    chance = item.chance("closed")
    others = []
    if re.search(r"\b(?:feel|felt|feelings?)\b", item.pair.question) and form.words <= 4:
        others = classes.feelings(form.core, chance)
    elif (
        re.search(
            r"\b(?:how (?:many|much|long|old|far|often)|when|year|percent\w*|date)\b",
            item.pair.question,
            re.I,
        )
        or form.words <= 2
        or form.tokens[0].like_num
    ):
        others = classes.numbers(form.core, chance) if form.words <= 5 else []
    if not others and len(bare(form.core).split()) <= 2:
        others = classes.members(form.core)
        chance.shuffle(others)
    return (text for text in others if not re.search(rf"\b{re.escape(text.lower())}\b", evidence))


def _avoided(item: Item, form: Form, text: str) -> bool:
    return any(
        bare(option).lower() in (bare(text).lower(), bare(form.lead + text).lower())
        for option in item.avoid
    )


def _distinct(item: Item, form: Form, one: Candidate, other: Candidate) -> bool:
    first, second = one.phrase, other.phrase
    if same(item.analysis, first.text, second.text) or one.vector @ other.vector > 0.88:
        return False
    if form.is_term:
        return not linked(item, first.text, second.text)
    return first.sentence != second.sentence and overlap(first.text, second.text) < 0.55


def linked(item: Item, one: str, other: str) -> bool:
    """Whether the text says that one term is the other, or is a kind of it."""
    names = [
        re.escape(bare(unbracketed(text)).removesuffix("s")) + r"\w{0,2}" for text in (one, other)
    ]
    link = (
        r"(?: \(|,? (?:is|are|was|were) (?:(?:also )?(?:called|known as|named) |(?:an?|the|one) (?:\w+ ){0,3})"
        r"|,? (?:also )?(?:called|known as|named|such as|including|like) |, (?:or|an?) (?:\w+ )?| )(?:the |an? )?"
    )
    pattern = re.compile(rf"\b(?:{names[0]}{link}{names[1]}|{names[1]}{link}{names[0]})\b", re.I)
    return any(pattern.search(item.analysis.sentences[i].text) for i in item.near(400))


def is_wrong(item: Item, form: Form, frame: Frame | None, phrase: Phrase) -> bool:
    """Whether neither the evidence nor the phrase's own sentence makes it an answer too."""
    analysis, words = item.analysis, lemmas(phrase.text)
    evidence = analysis.text(item.sentences)
    if form.is_term:
        if linked(item, form.core, phrase.text) or _beside_answer(item, form, phrase):
            return False
    elif phrase.sentence in item.sentences or overlap(phrase.text, form.core) > 0.6:
        return False
    elif analysis.kind == "story" and abs((phrase.sentence or 0) - item.key) <= 2:
        return False
    elif share(words, lemmas(evidence)) > 0.75:
        return False
    source = _likeliest_source(item, phrase)
    if source and source != evidence:
        (reading,) = read([(item.pair.question, source)])
        if reading.answerable > 0.5 and max(reading.agreement(words)) > 0.5:
            return False
    said = form.lead + phrase.text
    statement = frame.fill(said) if frame else f"{item.pair.question} {said}"
    premises = dict.fromkeys(filter(None, (evidence, source)))
    return all(v.entails < 0.5 for v in entail([(premise, statement) for premise in premises]))


def _beside_answer(item: Item, form: Form, phrase: Phrase) -> bool:
    """Whether the evidence lists it with the answer."""
    words = lemmas(phrase.text)
    beside = (*form.head.conjuncts, *(t for t in form.head.children if t.dep_ == "appos"))
    return any(
        lemmas(token.text) & lemmas(phrase.head.text) and words <= lemmas(token.doc.text)
        for token in beside
    )


def _likeliest_source(item: Item, phrase: Phrase) -> str:
    """Of the places that have the phrase, the one that says most of what the question asks."""
    analysis, words = item.analysis, lemmas(phrase.text)
    asked = lemmas(item.pair.question) - words
    weights = {
        word: 1 / analysis.frequencies[word] ** 0.5
        for word in sorted(asked)
        if analysis.frequencies[word]
    }
    places = [
        s.index for s in analysis.sentences if s.index == phrase.sentence or words <= lemmas(s.text)
    ]
    passages = []
    for index in places:
        follows = index and re.search(
            r"\b(?:he|she|it|they|this|these)\b", analysis.sentences[index].text[:40], re.I
        )
        passages.append(analysis.text([index - 1, index] if follows else [index]))

    def bearing(passage: str) -> float:
        return sum(weight for word, weight in weights.items() if word in lemmas(passage))

    best = max(passages, key=bearing, default="")
    return best if bearing(best) >= 0.3 * sum(weights.values()) else ""
