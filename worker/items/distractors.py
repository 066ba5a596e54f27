"""Choose wrong answers: likely at first sight, checked to be wrong, and unlike each other."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, islice

from worker.check.reading import entail
from worker.items import classes
from worker.items.candidates import Candidate, gather
from worker.items.forms import Form, is_name, members
from worker.items.frames import Frame
from worker.items.item import Item
from worker.items.variants import same
from worker.items.wording import bare, listed
from worker.items.wrongness import is_wrong, linked
from worker.text import lemmas, overlap

MOST_CHECKED = 14
LENIENCE = 0.24
#: How often a distractor is sought that is longer than the answer, when the best are all shorter.
LONGER = 0.7
_ASKS_NUMBER = re.compile(
    r"\b(?:how (?:many|much|long|old|far|often)|when|year|percent\w*|date)\b", re.I
)
_ASKS_FEELING = re.compile(r"\b(?:feel|felt|feelings?)\b")


def distractors(
    item: Item, form: Form, frame: Frame | None, *, least: float = 0.0
) -> Iterator[str]:
    """Cores that can follow the answer's lead, best first. Each is checked when it is taken."""
    if listed_ones := closed(item, form):
        return iter(listed_ones)
    if form.part == "list":
        return (text for text in _lists(item, form, frame) if not item.avoids(form.lead + text))
    return chain(_from_text(item, form, frame, least), _opposite(item, form, frame))


def _opposite(item: Item, form: Form, frame: Frame | None) -> Iterator[str]:
    """A last resort: a short answer with one word reversed, where the evidence contradicts that."""
    for text in islice(classes.opposites(form.core), 1):
        if frame and form.words <= 6 and not item.avoids(form.lead + text):
            (verdict,) = entail(
                [(item.analysis.text(item.sentences), frame.fill(form.lead + text))]
            )
            if verdict.contradicts > 0.8:
                yield text


def _from_text(item: Item, form: Form, frame: Frame | None, least: float) -> Iterator[str]:
    chosen: list[Candidate] = []
    # A teacher who asks for other options has seen the best, and will judge the next.
    least -= LENIENCE * (item.lenient or bool(item.avoid))
    found = gather(item, form)
    waiting = [c for c in found if c.score > least and not item.avoids(form.lead + c.phrase.text)]
    wants_longer = item.chance("length").random() < LONGER
    for _ in range(MOST_CHECKED):
        if not waiting:
            return
        best = waiting[0]
        if wants_longer and chosen and all(len(c.phrase.text) <= len(form.core) for c in chosen):
            close = best.score - 0.06 * len(chosen)
            longer = (c for c in waiting if len(c.phrase.text) > len(form.core) and c.score > close)
            best = next(longer, best)
        waiting = [candidate for candidate in waiting if candidate is not best]
        if all(_distinct(item, form, best, c) for c in chosen) and is_wrong(
            item, form, frame, best.phrase
        ):
            chosen.append(best)
            yield best.phrase.text


def closed(item: Item, form: Form) -> list[str]:
    """Feelings, numbers and seasons, none of which the evidence has: three at least, or none."""
    chance, question = item.chance("closed"), item.pair.question
    counts = _ASKS_NUMBER.search(question) or any(token.like_num for token in form.tokens[:2])
    others = []
    if _ASKS_FEELING.search(question) and form.words <= 4:
        others = classes.feelings(form.core, chance)
    elif counts and form.words <= 5 and form.part in ("noun", "adjective"):
        others = [text.removeprefix(form.lead) for text in classes.numbers(form.text, chance)]
    if not others and len(bare(form.core).split()) <= 2:
        others = classes.members(form.core, story=item.analysis.kind == "story")
        chance.shuffle(others)
    evidence = item.analysis.text(item.sentences)
    fresh = (text for text in others if not re.search(rf"\b{re.escape(text)}\b", evidence, re.I))
    others = [text for text in fresh if not item.avoids(form.lead + text)]
    return others if len(others) >= 3 else []


def _lists(item: Item, form: Form, frame: Frame | None) -> Iterator[str]:
    """The list with its first half, its second half and both halves wrong.

    So each member is in as many options as any other, and counting them tells a student nothing.
    """
    parts = members(form)
    if not parts:
        return
    evidence = lemmas(item.analysis.text(item.sentences))
    wrong: list[str] = []
    for part in parts:
        fresh = (
            text
            for text in islice(
                _from_text(item, part, frame, 0.05 if is_name(part.core) else 0.2), len(parts) + 2
            )
            if not lemmas(text) <= evidence
            and not any(
                same(item.analysis, text, other) for other in (*wrong, *(p.core for p in parts))
            )
            and not any(linked(item, text, other.core) for other in parts)
        )
        if (text := next(fresh, None)) is None:
            return
        wrong.append(bare(text) if part.core == bare(part.core) else text)
    right, half = [part.core for part in parts], len(parts) // 2
    for mixed in (right[:half] + wrong[half:], wrong[:half] + right[half:], wrong):
        yield listed(mixed, like=form.core)


def _distinct(item: Item, form: Form, one: Candidate, other: Candidate) -> bool:
    first, second = one.phrase, other.phrase
    if same(item.analysis, first.text, second.text):
        return False
    if form.is_term:
        plain = item.analysis.kind == "story" and not is_name(first.text)
        if plain and lemmas(first.text) & lemmas(second.text):
            return False
        return float(one.vector @ other.vector) < 0.92 and not linked(item, first.text, second.text)
    apart = first.sentence != second.sentence and one.vector @ other.vector < 0.85
    return bool(apart) and overlap(first.text, second.text) < 0.55
