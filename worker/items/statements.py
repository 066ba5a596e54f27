"""Statements that stand alone, each with a place for the words that it tests."""

from __future__ import annotations

import re
from typing import Any

from quizgen.readers.speech import has_filler
from worker.analysis import Analysis
from worker.check.reading import entail
from worker.items.forms import FINITE, SUBJECTS, Form
from worker.items.frames import Frame, frame_of
from worker.items.item import Item
from worker.items.wording import POINTER, capital, pronouns, unbracketed
from worker.text import whole

MOST_WORDS = 32
_CONNECTIVE = (
    r"however|therefore|thus|hence|moreover|furthermore|in addition|additionally|in contrast"
    r"|by contrast|for example|for instance|in fact|indeed|instead|finally|first|second|third|next"
    r"|then|also|similarly|likewise|meanwhile|nevertheless|nonetheless|consequently|as a result"
    r"|in turn|of course|that is|in other words|on the other hand|in short|conversely|still|again"
    r"|basically|actually|specifically"
)
_OPENER = re.compile(
    rf"^(?:(?:{_CONNECTIVE}|now|well|okay|so),\s+|(?:and|but|so|yet|thus|then|now) (?!that)"
    r"|(?:recall|remember|note|notice) that )+",
    re.I,
)
_ASIDE = re.compile(
    rf", (?:{_CONNECTIVE}|too|though),| (?:also|then|therefore|thus|actually|basically)(?= )"
    r"|,? as well(?=\.)"
)
#: Words that lean on an earlier sentence, and cannot be taken out.
_LEANS = re.compile(
    r"^(?:called|known|other|both|each|some|later|soon|one|the (?:other|first|second|third|two"
    r"|three))\b|\b(?:that time|there(?! (?:is|are|was|were))|another)\b",
    re.I,
)


def statements(item: Item, form: Form) -> list[Frame]:
    """Ways to state the pair, with a place for its answer: from its evidence, or its question."""
    quoted = around(cleaned(item.analysis, item.key), form.text)
    if quoted and is_listed(quoted) and form.part != "verb":
        quoted = None
    asked = frame_of(item.asked, form)
    if asked and not _is_sound(item, asked.fill(form.text)):
        asked = None
    # The source's own words read best, unless they say much else besides.
    wordy = quoted and asked and quoted.words > asked.words + 8
    return [frame for frame in ((asked, quoted) if wordy else (quoted, asked)) if frame]


def _is_sound(item: Item, statement: str) -> bool:
    """Whether the text bears out a statement that was put together from the pair."""
    if len(statement.split()) > MOST_WORDS + 4:
        return False
    # A story says "he" where the statement has a name, and the model cannot follow that.
    if item.analysis.kind == "story":
        return True
    first = item.sentences[0]
    evidence = item.analysis.text(item.sentences)
    wider = f"{item.analysis.text(range(max(first - 2, 0), first))} {evidence}"
    if item.pair.explicitness == "implicit":
        return entail([(wider, statement)])[0].contradicts < 0.5
    return any(entail([(premise, statement)])[0].entails > 0.4 for premise in (evidence, wider))


def is_listed(frame: Frame) -> bool:
    """Whether the frame's place is one of a list, or one of several examples."""
    follows = re.search(
        r"\b(?:and|or|such as|including|like|includes?),? (?:the |an? )?$", frame.before
    )
    return bool(
        follows or re.match(r" (?:and|or) |, [\w-]+(?: [\w-]+){0,2},? (?:and|or) ", frame.after)
    )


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
