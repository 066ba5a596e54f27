"""Matching: terms with their definitions, or characters with what they did."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from quizgen.types import Question
from worker.items.characters import is_being
from worker.items.forms import is_name
from worker.items.glossary import definition
from worker.items.item import Item, Unfit
from worker.items.phrases import determiner, predicates, term
from worker.items.variants import same
from worker.items.wording import POINTER, bare, inside, pronouns, unbracketed
from worker.plan import spans
from worker.text import lemmas, overlap

LEAST_PAIRS = 3
PAIRS = 4
_MOST_TERMS = 40
_STORY_SENTENCES = 150


@dataclass(frozen=True)
class _Row:
    left: str
    right: str
    sentence: int


def matching(item: Item) -> Question:
    analysis = item.analysis
    story = analysis.kind == "story"
    earlier = [pair for question in item.written for pair in question.pairs]
    rows: list[_Row] = []
    for row in _deeds(item) if story else _definitions(item):
        # A character does many things, but a term has one meaning.
        used = any(
            overlap(row.right, right) > 0.6
            or (not story and bare(row.left).lower() == bare(left).lower())
            for left, right in earlier
        )
        if not used and all(_apart(item, row, other) for other in rows):
            rows.append(row)
        if len(rows) == PAIRS:
            break
    if len(rows) < LEAST_PAIRS:
        what = "characters who each do something" if story else "terms that it defines"
        raise Unfit(f"The text has too few {what}, or the quiz has used them up.")
    rows.sort(key=lambda row: row.sentence)
    evidence = analysis.evidence(row.sentence for row in rows)
    return item.question(
        "matching",
        question="Match each character with what they did."
        if story
        else "Match each term with its description.",
        answer="",
        pairs=[(row.left, row.right) for row in rows],
        evidence=evidence,
        locator=analysis.document.locate(evidence[0].start),
    )


def _apart(item: Item, one: _Row, other: _Row) -> bool:
    """Whether neither right side could be taken for the other's."""
    if same(item.analysis, one.left, other.left) or overlap(one.right, other.right) > 0.75:
        return False
    return not (
        lemmas(one.right) <= lemmas(other.right) or lemmas(other.right) <= lemmas(one.right)
    )


def _definitions(item: Item) -> Iterator[_Row]:
    analysis = item.analysis
    terms = sorted(spans.terms(analysis), key=lambda t: abs(analysis.at(t.start) - item.key))
    for found in terms[:_MOST_TERMS]:
        if right := definition(analysis, found):
            yield _Row(
                inside(analysis, bare(unbracketed(found.text))), right, analysis.at(found.start)
            )


def _deeds(item: Item) -> Iterator[_Row]:
    analysis = item.analysis
    for index in item.near(_STORY_SENTENCES):
        (parse,) = analysis.parse([index])
        for noun in (
            t
            for t in parse
            if t.dep_ == "nsubj" and t.pos_ in ("NOUN", "PROPN") and not t.conjuncts
        ):
            name, verb = term(analysis, noun), noun.head
            if (
                not name
                or verb.tag_ != "VBD"
                or verb.lemma_ in ("be", "have")
                or not is_being(analysis, name, noun)
            ):
                continue
            if determiner(noun) not in ("the", "a", "an") and not is_name(name):
                continue
            left = name if is_name(name) and determiner(noun) != "the" else f"the {name}"
            for deed in predicates(verb, "VBD"):
                if (
                    3 <= len(lemmas(deed))
                    and len(deed.split()) <= 14
                    and not pronouns(deed)
                    and not POINTER.search(deed)
                    and not lemmas(name) & lemmas(deed)
                ):
                    yield _Row(left, deed, index)
