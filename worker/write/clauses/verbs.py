"""A clause's verb group, and its forms: as stated, inverted for a question, and passive."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal

from lemminflect import getInflection

from worker.write.clauses import words

Tense = Literal["present", "past", "modal"]
_SPELLED = {"ca": "can", "wo": "will", "'ll": "will", "'d": "would", "sha": "shall", "'ve": "have"}
_KEPT_ADVERBS = frozenset(
    {"never", "always", "usually", "often", "sometimes", "typically", "generally", "only", "rarely"}
    | {"first", "seldom", "hardly", "mostly", "mainly", "normally", "commonly", "probably"}
)
_PASSIVES = {"get": "obtain"}


def inflect(lemma: str, tag: str) -> str:
    return str((getInflection(lemma, tag) or [lemma])[0])


@dataclass(frozen=True)
class Verb:
    """`first` is the lemma of the word that carries the tense, and `rest` follows it unchanged."""

    first: str
    tense: Tense
    rest: tuple[str, ...]
    #: The main verb's lemma, and what belongs to it: "up" in "break up".
    lemma: str
    particle: str = ""
    #: Whether `first` can open a question. Any other verb needs "do".
    inverts: bool = False
    passive: bool = False
    negated: bool = False
    adverb: str = ""

    def stated(self, plural: bool) -> str:
        """As in "water does not boil"."""
        if self.inverts or self.negated:
            return " ".join(self.inverted(plural)).replace("can not", "cannot").strip()
        first = _finite(self.first, self.tense, plural)
        return _joined(self.adverb, first, *self.rest, self.particle)

    def inverted(self, plural: bool) -> tuple[str, str]:
        """The words before and after the subject, as in "does water not boil"."""
        first, rest = (self.first, self.rest) if self.inverts else ("do", (self.first, *self.rest))
        after = _joined("not" * self.negated, self.adverb, *rest, self.particle)
        return _finite(first, self.tense, plural), after

    def as_passive(self) -> Verb | None:
        """The passive of "use", "can use", "have used" and "need to use". Others have none."""
        participle = inflect(_PASSIVES.get(self.lemma, self.lemma), "VBN")
        verb = replace(self, inverts=True, passive=True)
        if self.passive or self.lemma in ("be", "have"):
            return None
        if not self.rest or (self.first == "be" and len(self.rest) == 1):
            return replace(verb, first="be", rest=(participle,))
        if len(self.rest) == 1:
            return replace(verb, rest=("been" if self.first == "have" else "be", participle))
        if self.first in ("have", "need") and self.rest[:-1] == ("to",):
            return replace(verb, inverts=False, rest=("to", "be", participle))
        return None

    def standing_in(self, lemma: str) -> Verb:
        """A plain "do" or "happen" in this verb's tense."""
        if self.tense == "modal":
            return Verb(self.first, "modal", (lemma,), lemma, inverts=True)
        return Verb(lemma, self.tense, (), lemma)


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _finite(lemma: str, tense: Tense, plural: bool) -> str:
    if tense == "modal":
        return lemma
    if lemma == "be":
        return (("is", "are") if tense == "present" else ("was", "were"))[plural]
    if tense == "past":
        return inflect(lemma, "VBD")
    return lemma if plural else inflect(lemma, "VBZ")


def carrier(verb: Any) -> Any:
    """The verb that has this one's subject and tense: "tends" for "tends to rise"."""
    head = verb.head
    if verb.dep_ != "xcomp" or verb.tag_ != "VB" or any(c.dep_ == "nsubj" for c in verb.children):
        return verb
    if head.lower_ == "able" and head.dep_ == "acomp":
        return head.head
    leans = head.lemma_ in words.LEANING and not any(c.dep_ == "dobj" for c in head.children)
    return carrier(head) if leans and verb.i - head.i <= 3 else verb


def auxiliaries(verb: Any) -> list[Any]:
    """A verb's own auxiliaries, or those that it shares: "can" in "can bend and break"."""
    own = [child for child in verb.lefts if child.dep_ in ("aux", "auxpass")]
    alone = any(child.dep_.startswith(("nsubj", "expl")) for child in verb.lefts)
    if own or alone or verb.dep_ != "conj" or verb.tag_ not in ("VB", "VBN", "VBG"):
        return own
    shared = auxiliaries(verb.head)
    return shared if verb.tag_ == verb.head.tag_ else [one for one in shared if one.tag_ == "MD"]


def read_verb(verb: Any) -> Verb | None:
    """The group that ends in the token `verb`, or None where it has no tense."""
    top = carrier(verb)
    between = (t for t in verb.doc[top.i + 1 : verb.i + 1] if t.pos_ != "ADV" and t.dep_ != "neg")
    group = [*auxiliaries(top), top, *between]
    if group[0].lemma_ == "do" and group[0] != top:
        tense, group = _tense(group[0]), group[1:]
    else:
        tense = _tense(group[0])
    if tense is None:
        return None
    first, rest = _lemma(group), tuple(_spelled(token) for token in group[1:])
    inverts = group[0].i < top.i or first == "be"
    if first == "get" and group[0].dep_ == "auxpass":
        first = "be"
    if first == "be" and rest[:2] == ("going", "to"):
        first, tense, rest = "will" if tense == "present" else "would", "modal", rest[2:]
    # The parser hangs "n't" on the verb that it follows.
    near = [child for token in {top, verb} for child in token.children if child.i <= verb.i + 1]
    adverbs = [c.lower_ for c in near if c.lower_ in _KEPT_ADVERBS and c.i > group[0].i - 2]
    denials = [child for child in verb.rights if first == "be" and child.i <= verb.i + 3]
    return Verb(
        first,
        tense,
        rest,
        verb.lemma_.lower(),
        particle=" ".join(child.lower_ for child in verb.rights if child.dep_ == "prt"),
        inverts=inverts,
        passive=any(token.dep_ == "auxpass" for token in auxiliaries(verb)),
        negated=any(map(_denies, {*near, *denials})) or _shares_denial(top),
        adverb=min(adverbs, default=""),
    )


def _denies(token: Any) -> bool:
    following = token.doc[token.i + 1 : token.i + 2].text
    return token.dep_ == "neg" and token.lower_ != "never" and following != "only"


def _shares_denial(verb: Any) -> bool:
    shared = [token for token in auxiliaries(verb) if token.head != verb]
    contrast = any(child.lower_ == "but" for child in verb.head.children)
    return bool(shared) and not contrast and any(map(_denies, shared[0].head.children))


def _tense(token: Any) -> Tense | None:
    if token.tag_ == "MD":
        return "modal"
    if token.tag_ == "VBD" or (token.tag_ == "VBN" and token.dep_ in ("ROOT", "conj")):
        return "past"
    bare = token.tag_ == "VB" and token.dep_ != "xcomp"
    return "present" if token.tag_ in ("VBZ", "VBP") or bare else None


def _lemma(group: list[Any]) -> str:
    first = group[0]
    if first.tag_ == "MD":
        return _spelled(first)
    if not first.text[0].isalpha():
        perfect = len(group) > 1 and group[1].lower_ in ("been", "got")
        return "have" if perfect or first.lower_[1:] in ("ve", "d") else "be"
    return str(first.lemma_.lower())


def _spelled(token: Any) -> str:
    word = token.lower_.replace("’", "'")
    return str(_SPELLED.get(word, word))
