"""The grammatical form of an answer, which every other option must share."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any, Literal

from quizgen.types import BLANK
from worker import models
from worker.items.item import Item
from worker.items.wording import bare, can_be, inflected, inside, is_plural, pronouns, unbracketed
from worker.text import lemmas

Part = Literal["noun", "list", "verb", "clause", "adjective"]

SUBJECTS = ("nsubj", "nsubjpass", "expl")
FINITE = ("VBD", "VBZ", "VBP", "MD")
_LEAD = re.compile(
    r"(?:because(?: of)?|so(?: that)?|in order to|due to|that|when|if|after|before|until|while"
    r"|to|by|in|into|on|at|from|with|through|during|for|as|inside|within|under|near|behind"
    r"|between) (?=\S)"
)
_ASKS_AIM = re.compile(r"\bto do\b|^What (?:can|could|will|would|must|should) .*\bdo\b")
_ASKS_ACTION = re.compile(r"^What \w+ .*\b(?:do|doing)\b")


@dataclass(frozen=True)
class Form:
    """An answer is `lead` and then `core`. The options share the lead, and differ in the core."""

    lead: str
    core: str
    part: Part
    #: The core's tokens, and the one that the others hang on.
    tokens: Any
    head: Any
    #: A verb's Penn tag.
    tag: str = ""
    plural: bool = False
    #: Whether the question has the article that goes with it, as "the _____" has.
    determined: bool = False

    @property
    def text(self) -> str:
        return self.lead + self.core

    @property
    def words(self) -> int:
        return len(self.core.split())

    @property
    def is_term(self) -> bool:
        """Whether it names a thing, and does not describe one."""
        words = bare(self.core).split()
        return self.part == "noun" and len(words) <= (6 if is_name(self.core) else 3)


def is_name(text: str) -> bool:
    """Whether a phrase, as written inside a sentence, is a proper name."""
    words = [word for word in bare(text).split() if word not in ("of", "the", "and", "de")]
    return bool(words) and words[0].istitle() and words[-1][0].isupper() and len(words[0]) > 1


def form_of(item: Item) -> Form:
    answer = inside(item.analysis, unbracketed(item.pair.answer) or item.pair.answer)
    lead = match[0] if (match := _LEAD.match(answer)) else ""
    core = answer[len(lead) :]
    acts = bool(_ASKS_ACTION.match(item.pair.question))
    form = _describe(lead, core, _tokens(item, core, lead, acts), item.pair.question)
    first = core.split()[0]
    if (
        form.part == "verb"
        and first == inflected(first, "VB")
        and (lead == "to " or _ASKS_AIM.search(item.pair.question))
    ):
        return replace(form, tag="VB")
    return replace(
        form, determined=bool(re.search(rf"\b(?:[Tt]he|[Aa]\(n\)) {BLANK}", item.pair.question))
    )


def members(form: Form) -> list[Form]:
    """Each term of a list of terms. Any other list has none."""
    parts, start = [], 0
    for core in re.split(r",? and |, ", form.core):
        start = form.tokens.text.lower().find(core.lower(), start)
        tokens = form.tokens.char_span(start, start + len(core)) if start >= 0 else None
        if tokens is None or tokens[-1].pos_ not in ("NOUN", "PROPN"):
            return []
        parts.append(Form("", core, "noun", tokens, tokens[-1], plural=is_plural(tokens[-1])))
    terms = all(part.is_term for part in parts) and not pronouns(form.core)
    return parts if terms and 2 <= len(parts) <= 4 else []


def _tokens(item: Item, core: str, lead: str, acts: bool) -> Any:
    """The core as it is parsed in its sentence, or else in one that is made for it."""
    text = item.analysis.sentences[item.key].text
    if match := re.search(rf"(?<![\w-]){re.escape(core)}(?![\w-])", text, re.I):
        (parse,) = item.analysis.parse([item.key])
        return parse.char_span(*match.span(), alignment_mode="expand")
    first = core.split()[0]
    verbal = can_be(first, "VERB") and (acts or lead == "to " or not can_be(first, "NOUN"))
    opening = ""
    if verbal and first.endswith("ing"):
        opening = "It works by "
    elif verbal:
        opening = "They want to " if lead == "to " else "It " if first.endswith("s") else "They "
    parse = models.parser()(f"{opening}{core}.")
    return parse.char_span(len(opening), len(opening) + len(core), alignment_mode="expand")


def _describe(lead: str, core: str, tokens: Any, question: str) -> Form:
    head = tokens.root
    first = next((token for token in tokens if token.pos_ != "ADV"), tokens[0])
    subjects = [t for t in tokens if t.dep_ in SUBJECTS and t.i < t.head.i < tokens.end]
    subject = next((t for t in subjects if t.left_edge.i <= first.i), None)
    if subject is not None:
        verb = next((t for t in subject.head.lefts if t.dep_.startswith("aux")), subject.head)
        named = tokens.doc[tokens.start : subject.right_edge.i + 1]
        known = lemmas(named.text) <= lemmas(question) and subject.dep_ != "expl"
        if not known or verb.tag_ not in FINITE or not named[-1].whitespace_:
            return Form(lead, core, "clause", tokens, subject.head, verb.tag_)
        plural = subject.lower_ == "they" or is_plural(subject) or bool(subject.conjuncts)
        size = len(named.text) + 1
        rest = tokens.doc[named.end : tokens.end]
        return Form(lead + core[:size], core[size:], "verb", rest, subject.head, verb.tag_, plural)
    if first.pos_ in ("VERB", "AUX") and first.dep_ not in ("amod", "compound") and len(tokens) > 1:
        tag = "VBD" if first.tag_ == "VBN" else first.tag_
        return Form(lead, core, "verb", tokens, first, tag, tag == "VBP")
    if (
        re.search(r"\band\b", core)
        and head.pos_ != "ADJ"
        and any(tokens.start <= t.i < tokens.end for t in head.conjuncts)
    ):
        return Form(lead, core, "list", tokens, head, plural=True)
    if (
        (head.pos_ in ("ADJ", "ADV") or head.tag_ in ("VBN", "VBD"))
        and core == bare(core)
        and not is_name(core)
    ):
        return Form(lead, core, "adjective", tokens, head)
    if len(tokens) <= 4 and not any(token.pos_ == "ADP" for token in tokens):
        head = tokens[-1]
    return Form(lead, core, "noun", tokens, head, plural=is_plural(head) or ", and " in core)


def is_modified(form: Form) -> bool:
    """Whether the answer is only a part of a term, whose other words would not suit its rivals."""
    before = (token for token in form.head.lefts if token.i < form.tokens.start)
    return any(token.dep_ in ("amod", "compound") for token in (form.head, *before))
