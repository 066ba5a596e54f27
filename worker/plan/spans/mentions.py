"""How often a document returns to a phrase, where it first has it, and which headings name it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from lemminflect import getAllLemmas

from worker.analysis import Analysis
from worker.text import WORD

MAX_WORDS = 5

Key = tuple[str, ...]


@lru_cache(maxsize=100_000)
def _singular(word: str) -> str:
    if not word.endswith(("s", "ae", "i", "a", "en")):
        return word
    if nouns := getAllLemmas(word, "NOUN").get("NOUN"):
        return str(min(nouns, key=len))
    if word.endswith("ae") or (len(word) > 3 and word[-1] == "s" and word[-2] not in "siu"):
        return word[:-1]
    return word


def _words(text: str) -> Key:
    return tuple(map(_singular, WORD.findall(text.lower())))


def key_of(text: str) -> Key:
    """The same for every mention of a term, whatever its case, article and number."""
    words = _words(text)
    return words[1:] if len(words) > 1 and words[0] in ("the", "a", "an") else words


def _runs(words: Key) -> Iterator[Key]:
    for length in range(1, MAX_WORDS + 1):
        yield from (words[first : first + length] for first in range(len(words) - length + 1))


class Mentions:
    def __init__(self, analysis: Analysis) -> None:
        self.counts: Counter[Key] = Counter()
        #: The first sentence that holds each phrase.
        self.firsts: dict[Key, int] = {}
        for sentence in reversed(analysis.sentences):
            runs = list(_runs(_words(sentence.text)))
            self.counts.update(runs)
            self.firsts.update(dict.fromkeys(runs, sentence.index))
        headings = {sentence.heading for sentence in analysis.sentences}
        self.headings = {key_of(heading) for heading in headings}
        self.in_headings = {run for heading in headings for run in _runs(_words(heading))}
