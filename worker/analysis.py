"""What is known about a document. Each part is worked out when first needed, and then kept."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, TypeVar

import numpy as np

from quizgen.types import ASKABLE, Block, Document, Evidence, Kind, Role, Span
from worker import models
from worker.models.runtime import Array
from worker.text import WORD, lemmas, split_sentences, squeeze

T = TypeVar("T")
_SPACES = str.maketrans("\n\r\t\xa0", "    ")


@dataclass(frozen=True)
class Sentence:
    """A sentence that may be asked about. `text[i]` stands for the document's `text[start + i]`."""

    index: int
    start: int
    end: int
    text: str
    words: int
    role: Role
    #: Its paragraph, and the heading above it (-1 for none), as indices into the document's blocks.
    block: int
    section: int
    heading: str

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class Analysis:
    def __init__(self, document: Document, kind: Kind) -> None:
        self.document = document
        self.kind: Kind = kind
        self.sentences = _sentences(document)
        self._vectors = np.zeros((len(self.sentences), models.EMBEDDING_WIDTH), np.float32)
        self._parses: dict[int, Any] = {}
        self._kept: dict[Callable[[Analysis], Any], Any] = {}

    @cached_property
    def vectors(self) -> Array:
        """A unit vector for each sentence. For a long text, prefer `embed` on a few."""
        return self.embed(range(len(self.sentences)))

    def embed(self, indices: Iterable[int]) -> Array:
        """A unit vector for each of these sentences."""
        wanted = list(indices)
        if missing := sorted({index for index in wanted if not self._vectors[index].any()}):
            self._vectors[missing] = models.embed([self.sentences[i].text for i in missing])
        return self._vectors[wanted]

    @cached_property
    def frequencies(self) -> Counter[str]:
        """How many sentences hold each lemma."""
        return Counter(word for sentence in self.sentences for word in lemmas(sentence.text))

    def parse(self, indices: Iterable[int]) -> list[Any]:
        """spaCy's parse of these sentences. It is slow, so ask only for those that you need."""
        wanted = list(indices)
        if missing := sorted(set(wanted) - self._parses.keys()):
            texts = (self.sentences[index].text for index in missing)
            self._parses.update(zip(missing, models.parser().pipe(texts), strict=True))
        return [self._parses[index] for index in wanted]

    def kept(self, compute: Callable[[Analysis], T]) -> T:
        """`compute(self)`, worked out once for this document."""
        if compute not in self._kept:
            self._kept[compute] = compute(self)
        return self._kept[compute]

    def at(self, offset: int) -> int:
        """The sentence that holds `offset`, or the nearest one before it."""
        return max(bisect_right(self.sentences, offset, key=lambda sentence: sentence.start) - 1, 0)

    def within(self, spans: Sequence[Span | Evidence]) -> list[int]:
        """The sentences that overlap any of `spans`; every sentence when there are none."""
        if not spans or not self.sentences:
            return list(range(len(self.sentences)))
        return sorted(
            {
                index
                for span in spans
                for index in range(self.at(span.start), self.at(span.end) + 1)
                if self.sentences[index].span.overlaps(Span(span.start, span.end))
            }
        )

    def passages(self, words: int = 180) -> list[range]:
        """Runs of sentences of about this many words, none of which crosses a heading."""
        passages = []
        for _, group in groupby(self.sentences, key=lambda sentence: sentence.section):
            section = list(group)
            first, length = section[0].index, 0
            for sentence in section:
                if length and length + sentence.words > words:
                    passages.append(range(first, sentence.index))
                    first, length = sentence.index, 0
                length += sentence.words
            passages.append(range(first, section[-1].index + 1))
        return passages

    def text(self, indices: Iterable[int]) -> str:
        return " ".join(self.sentences[index].text for index in indices)

    def evidence(self, indices: Iterable[int]) -> list[Evidence]:
        """These sentences as a question's evidence, in the order of the text."""
        chosen = (self.sentences[index] for index in sorted(set(indices)))
        return [Evidence(s.start, s.end, self.document.text[s.start : s.end]) for s in chosen]


@lru_cache(maxsize=6)
def _analyse(document: Document, kind: Kind) -> Analysis:
    return Analysis(document, kind)


def analyse(document: Document, kind: Kind | None = None) -> Analysis:
    """The document's analysis. The last few are kept for the next request."""
    return _analyse(document, kind or document.kind)


def _sentences(document: Document) -> list[Sentence]:
    sentences: list[Sentence] = []
    section, heading = -1, ""
    for number, block in enumerate(document.blocks or [Block(0, len(document.text))]):
        if block.role == "heading":
            section, heading = number, squeeze(document.text[block.start : block.end])
        if block.role not in ASKABLE:
            continue
        for span in split_sentences(document.text, block.start, block.end):
            text = document.text[span.start : span.end].translate(_SPACES)
            if WORD.search(text):
                place = (len(sentences), span.start, span.end)
                words = len(text.split())
                sentences.append(
                    Sentence(*place, text, words, block.role, number, section, heading)
                )
    return sentences
