"""Where a phrase of a sentence can end and still be whole."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from worker.items.forms import SUBJECTS
from worker.items.wording import unbracketed, word_set
from worker.text import whole

_NEEDED = word_set("dobj attr acomp xcomp ccomp prt oprd dative agent pobj")
#: After an object these still belong to the verb, as in "turns sugar into fat".
_BINDING = word_set("to into as from with on of")
_OPEN_ENDED = word_set("ADP DET CCONJ SCONJ PART AUX")
_STOP = re.compile(r'[;:—"“”!?]|--| – ')
_CONNECTIVES = re.compile(
    r"\b(?:also|then|thus|therefore|however|instead(?! of)|again|still|too(?!\s\w)|likewise"
    r"|actually|basically)\b ?"
)
_LIST = re.compile(r"[^,]+(?:, (?!and |or |which )[^, ]+(?: [^, ]+){0,3})+,? (?:and|or) [^,]+")


def cuts(
    head: Any, start: int, changed: Mapping[int, str] | None = None, limit: int | None = None
) -> Iterator[str]:
    """The phrase of `head` from token `start`, ended at each place where the rest can be left out.

    `changed` gives other words for some tokens, and no phrase goes past the token `limit`.
    """
    least = head.i + (2 if head.pos_ in ("VERB", "AUX") else 1)
    for end in _ends(head):
        tokens = head.doc[start:end]
        if not least <= end <= (limit or end) or _STOP.search(tokens.text) or _is_open(tokens):
            continue
        text = "".join((changed or {}).get(t.i, t.text) + t.whitespace_ for t in tokens)
        text = _CONNECTIVES.sub("", unbracketed(text)).strip(" ,.")
        plain = "," not in text or _LIST.fullmatch(text) or _commas_part_adjectives(tokens)
        if text and plain and whole(text):
            yield text


def _is_open(tokens: Any) -> bool:
    last = tokens[-1]
    if last.pos_ == "VERB":
        return bool(last.right_edge.i >= tokens.end)
    return last.pos_ in _OPEN_ENDED and last.dep_ != "prt"


def _commas_part_adjectives(tokens: Any) -> bool:
    return all(t.i > tokens.start and t.nbor(-1).dep_ == "amod" for t in tokens if t.text == ",")


def _ends(head: Any) -> list[int]:
    parse, last = head.doc, head.right_edge.i + 1
    ends = {last}
    for token in parse[head.i + 1 : last]:
        start = token.left_edge.i
        if start > head.i and _is_optional(token, head):
            ends.add(start)
            if token.head == head and _is_new_clause(token):
                last = min(last, start)
    return sorted({_trimmed(head, end) for end in ends if end <= last})


def _is_new_clause(token: Any) -> bool:
    return token.dep_ == "conj" and any(child.dep_ in SUBJECTS for child in token.lefts)


def _is_optional(token: Any, head: Any) -> bool:
    """Whether the phrase of `head` is whole without the branch of `token` and all after it."""
    first, parent = token.left_edge, token.head
    needed = [child.i for child in parent.rights if child.dep_ in _NEEDED]
    if any(place > first.i for place in needed):
        return False
    before = first.nbor(-1)
    after_pause = first.is_punct or (before.is_punct and before.text != "-")
    if after_pause and token.dep_ in ("relcl", "acl", "appos", "prep"):
        return True
    if token.dep_ == "prep":
        return parent == head and bool(needed) and token.lower_ not in _BINDING
    if token.dep_ == "relcl":
        return parent != head and parent.dep_ != "attr"
    if token.dep_ == "cc":
        return parent.pos_ in ("VERB", "AUX")
    return token.dep_ in ("advcl", "parataxis") or _is_new_clause(token)


def _trimmed(head: Any, end: int) -> int:
    for token in reversed(head.doc[head.i + 1 : end]):
        if token.pos_ != "CCONJ" and not (token.is_punct and token.text not in ")%"):
            break
        end -= 1
    return end
