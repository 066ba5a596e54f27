"""Statements that stand alone, each with a place for the words that it tests."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from quizgen.readers.speech import has_filler
from worker.analysis import Analysis
from worker.check.reading import entail
from worker.items.forms import FINITE, SUBJECTS, Form
from worker.items.frames import Frame, frame_of
from worker.items.item import Item
from worker.items.wording import POINTER, capital, inside, pronouns, unbracketed, whole

MOST_WORDS = 32
_CONNECTIVE = (
    r"however|therefore|thus|hence|moreover|furthermore|in addition|additionally|in contrast|by contrast"
    r"|for example|for instance|in fact|indeed|instead|finally|first|second|third|next|then|also|similarly"
    r"|likewise|meanwhile|nevertheless|nonetheless|consequently|as a result|in turn|of course|that is"
    r"|in other words|on the other hand|in short|conversely|still|again|basically|actually|specifically"
)
_OPENER = re.compile(
    rf"^(?:(?:{_CONNECTIVE}|now|well|okay|so),\s+|(?:and|but|so|yet|thus|then|now) (?!that)|(?:recall|remember|note|notice) that )+",
    re.I,
)
_ASIDE = re.compile(
    rf", (?:{_CONNECTIVE}|too|though),| (?:also|then|therefore|thus|actually|basically)(?= )|,? as well(?=\.)"
)
_LEANS = re.compile(
    r"^(?:another|other|both|each|some|the other|the (?:first|second|third|two|three)|later|soon|one)\b|\b(?:that time|there(?! (?:is|are|was|were))|another)\b",
    re.I,
)


def statements(item: Item, form: Form) -> Iterator[Frame]:
    """Ways to state the pair, with a place for its answer: from its question, or its evidence."""
    evidence = item.analysis.text(item.sentences)
    quoted = around(cleaned(item.analysis, item.key), form.text)
    if quoted:
        yield quoted
    frame = frame_of(item.asked, form)
    if frame and frame.words + form.words <= MOST_WORDS + 6:
        before = item.analysis.text(range(max(item.sentences[0] - 1, 0), item.sentences[0]))
        said = frame.fill(form.text)
        if any(
            entail([(premise, said)])[0].entails > 0.5
            for premise in (evidence, f"{before} {evidence}")
        ):
            yield frame


def around(sentence: str | None, words: str) -> Frame | None:
    """The sentence around `words`, if it has them just once."""
    found = list(re.finditer(rf"(?<![\w-]){re.escape(words)}(?![\w-])", sentence or "", re.I))
    if not sentence or len(found) != 1:
        return None
    return Frame(sentence[: found[0].start()], sentence[found[0].end() :])


def cleaned(analysis: Analysis, index: int) -> str | None:
    """The sentence without what ties it to its neighbours, or None if it cannot do without them."""
    (parse,) = analysis.parse([index])
    text = _ASIDE.sub("", _OPENER.sub("", unbracketed(parse.text).partition(";")[0]))
    text = capital(text.rstrip(".!:, ")) + "."
    root = next(token for token in parse if token.dep_ == "ROOT")
    subject = next((token for token in root.lefts if token.dep_ in (*SUBJECTS, "csubj")), None)
    if subject is None or not any(t.tag_ in FINITE for t in (root, *root.lefts)):
        return None
    if not 5 <= len(text.split()) <= MOST_WORDS or not whole(text) or re.search(r"[?|]", text):
        return None
    if POINTER.search(text) or _LEANS.search(text) or pronouns(text) & {"i", "we", "you"}:
        return None
    if analysis.kind == "lecture" and has_filler(text):
        return None
    if analysis.kind == "story" and re.search(r"""["“”]|(?<!\w)['‘]""", text):
        return None
    return None if any(_dangles(token, subject) for token in parse) else text


def _dangles(token: Any, subject: Any) -> bool:
    """A pronoun that the sentence's own subject does not explain."""
    if token.lower_ == "that":
        return token.tag_ == "DT"
    if not (family := pronouns(token.text)):
        return False
    if token.i <= subject.i:
        return True
    return bool(family & {"he", "she"}) and token.dep_ not in ("poss", "nsubj")
