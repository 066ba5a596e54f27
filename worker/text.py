"""Sentences and words, found without a model so that a whole book takes a moment."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from lemminflect import getAllLemmas

from quizgen.types import Span

MAX_SENTENCE_WORDS = 75

STOP_WORDS = frozenset(
    """a about above after again against all also am an and any are as at be because been before
    being below between both but by can could did do does doing down during each for from had has
    have having he her here hers herself him himself his how i if in into is it its itself just may
    me might more most must my myself no nor not now of off on once only or other our ours out over
    own s same shall she should so some such t than that the their theirs them themselves then there
    these they this those through to too under until up upon us very was we were what when where
    which while who whom whose why will with would you your yours yourself""".split()  # noqa: SIM905
)

WORD = re.compile(r"\w+")
_END = re.compile(r"""[.!?…]+["'”’)\]]*\s+(?=["'“‘(\[]*[^\W_])""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Col|Capt|Lt|Sen|Rev|Gov|Fig|Eq|vs?|al|ca|cf|pp?)"
    r"|(?<![\w°'’])[A-HJ-Z]|\b[A-Za-z]\.[A-Za-z])$"
)
_OPENER = re.compile(r"(?:The|This|That|These|It|In|They|He|She|We|An?|But|So|If|When)\s")
_SPEECH_TAG = re.compile(r"\w+ (?:said|asked|cried|shouted|called|whispered|replied|yelled)\b")
_PAUSES = tuple(map(re.compile, (r"[;:]\s+", r",\s+", r"\s+(?=(?:and|but|so|then)\b)", r"\s+")))


def split_sentences(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """The sentences of `text[start:end]`. One that runs on is cut at its best pause."""
    end = len(text) if end is None else end
    # Text typed without capitals still has sentences.
    cased = not text[start:end].islower()
    spans: list[Span] = []
    for match in _END.finditer(text, start, end):
        if _ends_sentence(text, match, cased):
            spans.extend(_pieces(text, start, match.end()))
            start = match.end()
    spans.extend(_pieces(text, start, end))
    return spans


def _ends_sentence(text: str, match: re.Match[str], cased: bool) -> bool:
    if cased and text[match.end()].islower():
        return False
    if match[0][0] in "!?" and len(match[0].strip()) > 1:
        return not _SPEECH_TAG.match(text, match.end())
    if match[0].strip() == "." and (
        short := _ABBREVIATION.search(text[max(0, match.start() - 8) : match.start()])
    ):
        return short[0].isupper() and bool(_OPENER.match(text, match.end()))
    return True


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    words = [word.span() for word in re.compile(r"\S+").finditer(text, start, end)]
    first = 0
    while len(words) - first > MAX_SENTENCE_WORDS:
        low, high = words[first + 20][0], words[first + 55][1]
        cut = next(m for pause in _PAUSES if (m := pause.search(text, low, high))).end()
        last = next(i for i in range(first, len(words)) if words[i][0] >= cut)
        yield Span(words[first][0], words[last - 1][1])
        first = last
    if words:
        yield Span(words[first][0], words[-1][1])


@lru_cache(maxsize=100_000)
def lemma(word: str) -> str:
    """One form for all inflections of a lower-case word."""
    lemmas = getAllLemmas(word)
    for part in ("VERB", "NOUN", "ADJ"):
        if part in lemmas:
            return str(lemmas[part][0])
    return word[:-1] if len(word) > 3 and word.endswith("s") and word[-2] not in "siu" else word


def content_words(text: str) -> list[str]:
    """The lower-case words of `text` that carry its meaning, as written."""
    return [word for word in WORD.findall(text.lower()) if word not in STOP_WORDS]


@lru_cache(maxsize=20_000)
def lemmas(text: str) -> frozenset[str]:
    return frozenset(map(lemma, content_words(text)))


def share(words: frozenset[str], among: frozenset[str]) -> float:
    """The part of `words` that is found in `among`."""
    return len(words & among) / len(words) if words else 0.0


def overlap(first: str, second: str) -> float:
    """The F1 of two texts' content lemmas."""
    one, other = lemmas(first), lemmas(second)
    if not one or not other:
        return float(first.lower().split() == second.lower().split())
    return 2 * len(one & other) / (len(one) + len(other))


def squeeze(text: str) -> str:
    return " ".join(text.split())


def whole(text: str) -> bool:
    """Whether every bracket and quotation mark in `text` is closed."""
    paired = all(text.count(one) == text.count(other) for one, other in ("()", "[]", "“”"))
    return paired and text.count('"') % 2 == 0
