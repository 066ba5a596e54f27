"""Signs that a phrase is of the answer's kind. Each adds to its score or takes from it."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from worker.analysis import Analysis
from worker.items import mentions
from worker.items.characters import is_being, is_place, may_be_one
from worker.items.forms import Form, is_name
from worker.items.glossary import key_term
from worker.items.item import Item
from worker.items.phrases import Phrase, determiner
from worker.items.wording import bare, is_plural, is_technical, word_set
from worker.text import STOP_WORDS, lemma, lemmas, share

#: A sign that rules a phrase out.
NEVER = -9.0
_STATES = word_set("be have want wish know fear love need seem feel hope")
_EMPTY_VERBS = word_set("involve include come begin consist occur depend vary result appear remain")
_REASONS = word_set("because for since as so")
_CLEAR_KINDS = word_set("person place people")
#: The answer may lie inside one of these.
_WIDE_PLACE = re.compile(
    r"Europe|Asia|Africa|(?:\w+ )?Americas?|United States|New World|West|North|South|East"
)


class Likeness:
    """Compares phrases with one answer. `own` are the heads of that answer's mentions."""

    def __init__(self, item: Item, form: Form, own: Sequence[Any]) -> None:
        self.item, self.form, self.own = item, form, [form.head, *own]
        self.analysis = item.analysis
        self.story = item.analysis.kind == "story"
        self.asked = lemmas(item.pair.question)

    @cached_property
    def _categories(self) -> set[str]:
        said = mentions.categories(self.own) | mentions.asked_category(self.item.asked)
        return said | _last_word(self.form.core)

    @cached_property
    def _being(self) -> bool:
        asked = self.story and self.item.asks_who
        return asked or is_being(self.analysis, self.form.core, self.form.head)

    @cached_property
    def _doer_categories(self) -> set[str]:
        """What the evidence says that the doer of the answer's action is."""
        (parse,) = self.analysis.parse([self.item.key])
        verbs = (token for token in parse if lemma(token.lower_) == lemma(self.form.head.lower_))
        return mentions.categories(
            [doer for doer in map(mentions.owner, verbs) if doer is not None]
        )

    def score(self, uses: Sequence[Phrase]) -> float:
        """What speaks for a phrase, given each use of it, before a model compares its meaning."""
        phrase, form = uses[0], self.form
        ratio = (len(bare(phrase.text)) + 8) / (len(bare(form.core)) + 8)
        score = -(0.2 if form.is_term else 0.35) * abs(math.log(ratio))
        score += 0.03 / (1 + abs(phrase.sentence - self.item.key) / 10)
        if form.is_term:
            return score + sum(self._term(phrase.text, [use.head for use in uses]))
        signs = self._action if form.part in ("verb", "clause") else self._description
        return score + sum(signs(phrase)) + 0.1 * share(self.asked, lemmas(phrase.text))

    def _other_article(self, text: str) -> bool:
        return (text == bare(text)) != (self.form.core == bare(self.form.core))

    def _term(self, text: str, heads: list[Any]) -> Iterator[float]:
        categories = mentions.categories(heads)
        beside = any(mentions.are_listed(head, one) for head in heads for one in self.own)
        if self._may_include(text, categories, beside):
            yield NEVER
            return
        akin = bool(self._categories & (categories | _last_word(text)))
        yield 0.22 * akin + 0.2 * beside + 0.03 * math.log(min(len(heads), 6))
        own, other = (name.lower().split()[-1] for name in (self.form.core, text))
        yield 0.08 * (own != other and (own[-4:] == other[-4:] or own[:4] == other[:4]))
        yield -0.04 * self._other_article(text)
        if self.item.pair.question.startswith("Where"):
            yield 0.1 if any(map(is_place, heads)) else -0.2
        if self.story:
            yield from self._in_story(text, heads)
        elif is_name(self.form.core):
            yield from self._name(text, heads, akin or beside)
        else:
            yield from self._concept(text, heads)

    def _may_include(self, text: str, categories: set[str], beside: bool) -> bool:
        """Whether one of the two terms may be a case of the other."""
        core, words = self.form.core, lemmas(text)
        if " " not in bare(text) and words & self._categories:
            return True
        if " " not in bare(core) and lemmas(core) & categories:
            return True
        # Where the question is about muscles, "internal intercostals" are "intercostal muscles".
        if (telling := lemmas(core) - self.asked) and telling <= words:
            return True
        if self._is_set_term(text):
            return False
        # "Fibrous bands" are the bands asked for, and "a large castle" is "a beautiful castle".
        restates = (_last_word(text) - _last_word(core)) & self.asked
        return bool(
            restates or (words & lemmas(core) and not beside and not self._is_set_term(core))
        )

    def _is_set_term(self, text: str) -> bool:
        return self._being if self.story else is_name(text) or key_term(self.analysis, text) > 0.3

    def _in_story(self, text: str, heads: list[Any]) -> Iterator[float]:
        being = is_being(self.analysis, text, heads[0])
        yield 0.2 * being if being == self._being else -0.4
        yield 0.1 + 0.08 * any(head.dep_ == self.form.head.dep_ for head in heads)
        if being:
            # "Her father" is nobody without her.
            free = is_name(text) or any(determiner(head) in ("the", "a", "an") for head in heads)
            yield NEVER * (not free or may_be_one(self.analysis, text, self.form.core))

    def _concept(self, text: str, heads: list[Any]) -> Iterator[float]:
        being = is_being(self.analysis, text, heads[0])
        yield 0.2 * being if being == self._being else -0.4
        own, other = (any(map(is_technical, bare(one).split())) for one in (self.form.core, text))
        taught, key = own or self._is_set_term(self.form.core), key_term(self.analysis, text)
        yield (0.2 if taught else 0.1) * key
        # Two terms that the text teaches are rivals, however unlike they sound.
        both = min(key, key_term(self.analysis, self.form.core))
        yield 0.2 * both - 0.12 * (own != other) * (1 - both)
        # A passing phrase is no rival to a term, and a common word may take the answer in.
        if not key and (len(heads) == 1 or not (other or " " in bare(text))):
            yield -0.2 if taught else -0.05

    def _name(self, text: str, heads: list[Any], akin: bool) -> Iterator[float]:
        form = self.form
        own, other = mentions.entity(bare(form.core), self.own), mentions.entity(bare(text), heads)
        other = "person" if text in self.analysis.kept(_surnames) else other
        if self.item.asks_who and not form.plural and form.core == bare(form.core):
            own = "person"
        elif own == "person" and " " not in form.core and "?" in self.item.pair.question:
            # The parser takes any strange name for a person's.
            own = ""
        # "Mother Ann" is "Ann Lee".
        yield NEVER * ("person" in (own, other) and bool(lemmas(text) & lemmas(form.core)))
        if _WIDE_PLACE.fullmatch(bare(text)) and not _WIDE_PLACE.fullmatch(bare(form.core)):
            yield NEVER
        if own and own == other:
            yield 0.32
        elif not akin and ((own and other) or {own, other} & _CLEAR_KINDS):
            yield -0.3
        elif not akin:
            yield -0.12
        yield -0.25 * (is_plural(heads[0]) != form.plural and own in ("people", "person", ""))
        if form.determined:
            yield -0.4 * all(determiner(head) != "the" for head in heads)
        else:
            yield -0.15 * (self._other_article(text) and own not in ("place", "people"))
            yield -0.1 * (own == "person" and (" " in text) != (" " in form.core))

    def _description(self, phrase: Phrase) -> Iterator[float]:
        form, head = self.form, phrase.head
        if form.part == "adjective":
            yield -0.12 * (head.tag_ != form.head.tag_)
            yield 0.0 if self.story else 0.4 * key_term(self.analysis, phrase.text) - 0.25
            return
        if self.item.defined:
            yield 0.15 if _defines(head) else NEVER
        else:
            # Any phrase of a text has this form, so it takes more to be of the answer's kind.
            yield -0.15 + 0.05 * (head.dep_ == form.head.dep_)
            yield -0.15 * (_defines(head) != _defines(form.head))
        named = mentions.owner(head) if _defines(head) else None
        if named is not None and named.ent_type_ == "PERSON" and named.is_title:
            yield 0.1 if self.item.asks_who else -0.3
        yield -0.12 * (is_plural(head) != form.plural) - 0.12 * self._other_article(phrase.text)
        yield 0.1 * (head.lemma_ == form.head.lemma_)
        yield -0.2 * (phrase.text.count(",") > form.core.count(",") and bool(head.conjuncts))
        yield -0.4 * (is_being(self.analysis, phrase.text, head) != self._being)
        yield -0.3 * (head.is_title != form.head.is_title)

    def _action(self, phrase: Phrase) -> Iterator[float]:
        form, verb = self.form, phrase.head
        marks = {token.lower_ for token in verb.lefts if token.dep_ in ("mark", "aux")}
        if form.lead.endswith("to "):
            yield 0.1 * ("to" in marks and verb.dep_ in ("advcl", "xcomp", "acl"))
        elif self.item.pair.question.startswith("Why"):
            yield 0.12 * bool(marks & _REASONS)
        own, other = _is_state(form.head), _is_state(verb)
        if own == other:
            yield 0.08 * own
        else:
            yield -0.1 if own or form.part == "clause" else NEVER
        yield NEVER * (form.part == "clause" and _is_past(verb) != _is_past(form.head))
        yield -0.15 * (_is_passive(verb) and not _is_passive(form.head))
        if self.story:
            yield NEVER * (verb.lemma_ == form.head.lemma_ and not own)
            # What a character says is in another tense and person than what is told.
            yield -0.15 * bool(re.search(r"[\"“”]", verb.doc.text))
        else:
            subject = mentions.owner(verb)
            yield -0.2 * (subject is not None and subject.lower_ in ("i", "we", "you"))
            yield -0.2 * (verb.lemma_ in _EMPTY_VERBS)
            if subject is not None:
                yield 0.3 * bool(mentions.categories([subject]) & self._doer_categories)


def _last_word(text: str) -> set[str]:
    """The noun of a term of several words."""
    words = bare(text).lower().partition(" of ")[0].split()
    return {lemma(words[-1])} if " " in bare(text) else set()


def _defines(noun: Any) -> bool:
    """Whether the noun heads words that say what something is."""
    naming = any(t.lemma_ in mentions.NAMING and t.tag_ == "VBN" for t in (*noun.rights, noun.head))
    return noun.dep_ in ("attr", "appos") or naming


def _is_state(verb: Any) -> bool:
    return verb.lemma_ in _STATES or any(token.dep_ in ("auxpass", "neg") for token in verb.lefts)


def _is_past(verb: Any) -> bool:
    first = next((token for token in verb.lefts if token.dep_.startswith("aux")), verb)
    return first.tag_ == "VBD" or first.lower_ in ("could", "would")


def _is_passive(verb: Any) -> bool:
    return any(token.dep_ == "auxpass" for token in verb.lefts)


def _surnames(analysis: Analysis) -> frozenset[str]:
    """The last words of full names, which the parser takes for places when they stand alone."""
    names = re.findall(r"\b([A-Z][a-z]+) (?:[A-Z]\. )?([A-Z][a-z]+)\b", analysis.document.text)
    return frozenset(
        last
        for first, last in names
        if is_technical(last) and is_technical(first) and first.lower() not in STOP_WORDS
    )
