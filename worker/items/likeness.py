"""Signs that a phrase is of the answer's kind. Each adds to its score or takes from it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from worker.items import mentions
from worker.items.characters import is_being, is_place, may_be_one
from worker.items.forms import Form, is_name
from worker.items.glossary import key_term
from worker.items.item import Item
from worker.items.phrases import Phrase, determiner
from worker.items.wording import bare, is_plural, is_technical
from worker.text import lemma, lemmas, share

#: A sign that rules a phrase out.
NEVER = -9.0
_STATES = frozenset(
    {"be", "have", "want", "wish", "know", "fear", "love", "need", "seem", "feel", "hope"}
)
_EMPTY_VERBS = frozenset(
    {
        "involve",
        "include",
        "come",
        "begin",
        "consist",
        "occur",
        "depend",
        "vary",
        "result",
        "appear",
        "remain",
        "mean",
        "tend",
    }
)
#: The answer may lie inside one of these.
_WIDE_PLACES = frozenset(
    "Europe|Asia|Africa|America|Americas|North America|South America|United States|New World|West|North|South|East".split(
        "|"
    )  # noqa: SIM905
)
_REASONS = {"because", "for", "since", "as", "so"}


class Likeness:
    """Compares phrases with one answer. `own` are the heads of that answer's mentions."""

    def __init__(self, item: Item, form: Form, own: Sequence[Any]) -> None:
        self.item, self.form, self.own = item, form, [form.head, *own]
        self.story = item.analysis.kind == "story"

    @cached_property
    def _kinds(self) -> set[str]:
        said = mentions.categories(self.own) | mentions.asked_category(self.item.asked)
        return said | _last_word(self.form.core)

    @cached_property
    def _being(self) -> bool:
        return is_being(self.item.analysis, self.form.core, self.form.head) or (
            self.story and self.item.asks_who
        )

    def score(self, uses: Sequence[Phrase]) -> float:
        """What speaks for a phrase, given each use of it, before a model compares its meaning."""
        phrase = uses[0]
        ratio = (len(bare(phrase.text)) + 8) / (len(bare(self.form.core)) + 8)
        score = -(0.2 if self.form.is_term else 0.35) * abs(math.log(ratio))
        score += 0.03 / (1 + abs(phrase.sentence - self.item.key) / 10)
        if self.form.is_term:
            return score + sum(self._term(phrase.text, [use.head for use in uses]))
        signs = self._action if self.form.part in ("verb", "clause") else self._description
        return (
            score
            + sum(signs(phrase))
            + 0.1 * share(lemmas(self.item.pair.question), lemmas(phrase.text))
        )

    def _term(self, text: str, heads: list[Any]) -> Iterator[float]:
        form, analysis = self.form, self.item.analysis
        own, other = bare(form.core).lower().split(), bare(text).lower().split()
        kinds = mentions.categories(heads)
        if (len(other) == 1 and lemma(other[0]) in self._kinds) or (
            len(own) == 1 and lemma(own[0]) in kinds
        ):
            yield NEVER
        asked = lemmas(self.item.pair.question)
        telling = lemmas(form.core) - asked
        # "internal intercostals" are "intercostal muscles", and "fibrous bands" are "bands".
        if (telling and telling <= lemmas(text)) or (
            (_last_word(text) - _last_word(form.core)) & asked and not self._is_set_term(text)
        ):
            yield NEVER
        akin = bool(self._kinds & (kinds | _last_word(text)))
        # "a large castle" may well be "a beautiful castle".
        if _last_word(text) & _last_word(form.core) and not any(
            map(self._is_set_term, (text, form.core))
        ):
            yield -0.4 * (
                not any(mentions.are_listed(head, one) for head in heads for one in self.own)
            )
        beside = any(mentions.are_listed(head, one) for head in heads for one in self.own)
        yield 0.22 * akin + 0.2 * beside + 0.03 * math.log(min(len(heads), 6))
        yield 0.08 * (
            own[-1] != other[-1]
            and (own[-1][-4:] == other[-1][-4:] or own[-1][:4] == other[-1][:4])
        )
        yield -0.04 * ((text == bare(text)) != (form.core == bare(form.core)))
        being = is_being(analysis, text, heads[0])
        if self.story or not is_name(form.core):
            yield 0.2 * being if being == self._being else -0.4
        if self.story and being:
            # "her father" is nobody without her.
            owned = not is_name(text) and all(
                determiner(head) not in ("the", "a", "an") for head in heads
            )
            yield NEVER * (owned or may_be_one(analysis, text, form.core))
        if self.item.pair.question.startswith("Where"):
            yield 0.1 if any(map(is_place, heads)) else -0.2
        if is_name(form.core) and not self.story:
            yield from self._name(text, heads, akin or beside)
        elif self.story:
            yield 0.1 + 0.08 * any(head.dep_ == form.head.dep_ for head in heads)
        else:
            taught = key_term(analysis, form.core) > 0.3 or any(map(is_technical, own))
            yield (0.2 if taught else 0.1) * key_term(analysis, text)
            yield -0.12 * (any(map(is_technical, own)) != any(map(is_technical, other)))
            # A passing phrase is no rival to a term, and a common word may take the answer in.
            yield (-0.2 if taught else -0.05) * (
                not key_term(analysis, text)
                and (len(heads) == 1 or (len(other) == 1 and not is_technical(other[0])))
            )

    def _is_set_term(self, text: str) -> bool:
        if self.story:
            return self._being
        return is_name(text) or key_term(self.item.analysis, text) > 0.3

    def _name(self, text: str, heads: list[Any], akin: bool) -> Iterator[float]:
        own, other = (
            mentions.entity(bare(self.form.core), self.own),
            mentions.entity(bare(text), heads),
        )
        if self.item.asks_who and not self.form.plural and self.form.core == bare(self.form.core):
            own = "person"
        yield NEVER * ((bare(text) in _WIDE_PLACES) > (bare(self.form.core) in _WIDE_PLACES))
        if own and own == other:
            yield 0.32
        elif not akin:
            yield -0.3 if (own and other) or {own, other} & {"person", "place", "people"} else 0.0
        yield -0.25 * (is_plural(heads[0]) != self.form.plural and own in ("people", "person", ""))
        if self.form.determined:
            yield -0.4 * all(determiner(head) != "the" for head in heads)
            return
        yield -0.15 * (
            (text == bare(text)) != (self.form.core == bare(self.form.core))
            and own not in ("place", "people")
        )
        yield -0.1 * (own == "person" and (" " in text) != (" " in self.form.core))

    def _description(self, phrase: Phrase) -> Iterator[float]:
        form, head, analysis = self.form, phrase.head, self.item.analysis
        if form.part == "adjective":
            yield -0.12 * (head.tag_ != form.head.tag_) + 0.2 * (
                not self.story and key_term(analysis, phrase.text)
            )
            return
        if self.item.defined:
            yield 0.15 if _defines(head) else NEVER
        else:
            # Any phrase of a text has this form, so it takes more to be of the answer's kind.
            yield (
                -0.15
                + 0.05 * (head.dep_ == form.head.dep_)
                - 0.15 * (_defines(head) != _defines(form.head))
            )
        named = mentions.owner(head) if _defines(head) else None
        yield -0.3 * (
            named is not None
            and named.ent_type_ == "PERSON"
            and not self.item.asks_who
            and named.is_title
        )
        yield -0.12 * (form.part == "noun" and is_plural(head) != form.plural)
        yield -0.12 * ((phrase.text == bare(phrase.text)) != (form.core == bare(form.core)))
        yield 0.1 * (head.lemma_ == form.head.lemma_)
        yield -0.2 * (phrase.text.count(",") > form.core.count(",") and bool(head.conjuncts))
        yield -0.4 * (is_being(analysis, phrase.text, head) != self._being)
        yield -0.3 * ((head.pos_ == "PROPN") != (form.head.pos_ == "PROPN"))

    def _action(self, phrase: Phrase) -> Iterator[float]:
        form, verb = self.form, phrase.head
        marks = {token.lower_ for token in verb.lefts if token.dep_ in ("mark", "aux")}
        if form.lead.endswith("to "):
            yield 0.1 * ("to" in marks and verb.dep_ in ("advcl", "xcomp", "acl"))
        elif self.item.pair.question.startswith("Why"):
            yield 0.12 * bool(marks & _REASONS)
        states = [_is_state(one) for one in (verb, form.head)]
        yield (
            0.08 * states[1]
            if states[0] == states[1]
            else -0.1
            if states[1] or form.part == "clause"
            else NEVER
        )
        yield -0.2 * (verb.lemma_ in _EMPTY_VERBS and not self.story)
        if form.part == "clause":
            yield NEVER * (_is_past(verb) != _is_past(form.head))
        subject = mentions.owner(verb)
        if not self.story and subject is not None and subject.lower_ in ("i", "we", "you"):
            yield -0.2


def _last_word(text: str) -> set[str]:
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
