"""Matching: terms with their definitions, or characters with what they did."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from quizgen.types import Question, Span
from worker.analysis import Analysis
from worker.drafts import Answer
from worker.items.characters import is_being, may_be_one
from worker.items.forms import is_name
from worker.items.glossary import definition, function, key_term
from worker.items.item import Item, Unfit
from worker.items.mentions import NAMING
from worker.items.phrases import determiner, predicates, term
from worker.items.variants import same
from worker.items.wording import POINTER, bare, inside, is_technical, pronouns, unbracketed
from worker.plan import spans
from worker.plan.spans.mentions import key_of
from worker.text import lemmas, overlap

LEAST_PAIRS = 3
PAIRS = 4
NEAR_SENTENCES = 160
_MOST_DEED_WORDS = 16


@dataclass(frozen=True)
class _Row:
    left: str
    right: str
    sentence: int


def matching(item: Item) -> Question:
    analysis = item.analysis
    story = analysis.kind == "story"
    near = item.near(NEAR_SENTENCES)
    analysis.parse(near)
    rows: list[_Row] = []
    for row in _deeds(analysis, near) if story else _definitions(analysis, near):
        if not _is_used(item, row) and all(_apart(analysis, row, other) for other in rows):
            rows.append(row)
        if len(rows) == PAIRS:
            break
    if len(rows) < LEAST_PAIRS:
        what = "characters who each do something" if story else "terms that it defines"
        raise Unfit(f"The text has too few {what}, or the quiz has used them up.")
    rows.sort(key=lambda row: row.sentence)
    evidence = analysis.evidence(row.sentence for row in rows)
    left = "name or term" if any(is_name(row.left) for row in rows) else "term"
    what = "character with what they did" if story else f"{left} with its description"
    return item.question(
        "matching",
        question=f"Match each {what}.",
        answer="",
        pairs=[(row.left, row.right) for row in rows],
        evidence=evidence,
        locator=analysis.document.locate(evidence[0].start),
        attribute="action" if story else None,
        scope=None,
        explicitness="explicit",
    )


def _is_used(item: Item, row: _Row) -> bool:
    """A character does many things, but a term has one meaning."""
    story = item.analysis.kind == "story"
    return any(
        overlap(row.right, right) > 0.5 if story else key_of(row.left) == key_of(left)
        for question in item.written
        for left, right in question.pairs
    )


def _apart(analysis: Analysis, one: _Row, other: _Row) -> bool:
    """Whether neither right side could be taken for the other's."""
    if same(analysis, one.left, other.left) or overlap(one.right, other.right) > 0.8:
        return False
    if analysis.kind == "story":
        return (
            not may_be_one(analysis, one.left, other.left) and overlap(one.right, other.right) < 0.4
        )
    return not (
        lemmas(one.right) <= lemmas(other.right) or lemmas(other.right) <= lemmas(one.right)
    )


def _definitions(analysis: Analysis, near: list[int]) -> Iterator[_Row]:
    """What the key terms are, then what other names are, and then what the key terms do."""
    terms = [(index, *found) for index in near for found in _terms(analysis, index)]
    for least, most in ((0.6, 1.0), (0.0, 0.6)):
        for index, name, tokens in terms:
            if least <= key_term(analysis, name) <= most and (
                right := definition(analysis, tokens)
            ):
                yield _Row(name, right, index)
    for index, name, tokens in terms:
        if key_term(analysis, name) > 0.6 and (right := function(tokens)):
            yield _Row(name, right, index)


def _terms(analysis: Analysis, index: int) -> Iterator[tuple[str, Any]]:
    """The key terms, names and technical words of a sentence, each with its tokens."""
    sentence = analysis.sentences[index]
    (parse,) = analysis.parse([index])
    marked: list[Answer | Span] = [*analysis.kept(spans.terms), *analysis.document.bold]
    for start, end in ((m.start - sentence.start, m.end - sentence.start) for m in marked):
        if 0 <= start < end <= len(sentence.text):
            tokens = parse.char_span(start, end, alignment_mode="expand")
            name = inside(analysis, bare(unbracketed(tokens.text)).rstrip(":"))
            if (
                key_term(analysis, name) > 0.3
                and len(name.split()) <= 5
                and (len(tokens) == 1 or tokens[0].tag_ != "VBG")
            ):
                yield name, tokens
    for noun in parse:
        if (
            noun.pos_ in ("NOUN", "PROPN")
            and noun.dep_ != "compound"
            and (name := term(analysis, noun))
        ):
            called = _is_introduced(noun)
            start = parse.text.lower().rfind(name.lower(), 0, noun.idx + len(name))
            tokens = parse.char_span(start, start + len(name)) if start >= 0 else None
            if tokens and (
                called
                or is_name(name)
                or is_technical(name.split()[-1])
                or key_term(analysis, name) > 0.3
            ):
                yield name, tokens


def _is_introduced(noun: Any) -> bool:
    """As in "…called a delta", or "A delta is a plain that…"."""
    if noun.dep_ == "oprd":
        return noun.head.lemma_ in NAMING
    said = (token for token in noun.head.rights if token.dep_ == "attr")
    return noun.dep_ == "nsubj" and any(t.dep_ == "relcl" for one in said for t in one.rights)


def _deeds(analysis: Analysis, near: list[int]) -> Iterator[_Row]:
    for index in near:
        (parse,) = analysis.parse([index])
        for noun in parse:
            if left := _doer(analysis, noun):
                deeds = (d for d in predicates(noun.head, "VBD") if _is_deed(d, left))
                if deed := max(deeds, key=len, default=None):
                    yield _Row(left, deed, index)


def _doer(analysis: Analysis, noun: Any) -> str:
    """The name of the character who is the subject of an action here, or ""."""
    verb = noun.head
    if (
        noun.dep_ != "nsubj"
        or noun.pos_ not in ("NOUN", "PROPN")
        or noun.conjuncts
        or noun.n_rights
    ):
        return ""
    if (
        verb.tag_ != "VBD"
        or verb.lemma_ in ("be", "have")
        or any(t.lower_ in ("if", "unless") for t in verb.lefts)
    ):
        return ""
    name = term(analysis, noun)
    if not name or not is_being(analysis, name, noun):
        return ""
    if determiner(noun) in ("the", "a", "an"):
        return f"the {name}"
    return name if is_name(name) else ""


def _is_deed(deed: str, doer: str) -> bool:
    """ "He" or "her" in it would be nobody in particular, or else tell who did it."""
    if pronouns(deed) or POINTER.search(deed) or lemmas(doer) & lemmas(deed):
        return False
    return len(lemmas(deed)) >= 2 and 4 <= len(deed.split()) <= _MOST_DEED_WORDS
