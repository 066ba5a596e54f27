"""Lay sentences out as paragraphs, with a time for each sentence."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, groupby

from quizgen.readers.builder import Builder
from quizgen.readers.speech.sentences import Sentence
from quizgen.types import Document, Locator

LEAST_WORDS, MOST_WORDS = 60, 120


def lay_out(sentences: list[Sentence], title: str) -> Document:
    out = Builder()
    for chatter, run in groupby(sentences, key=lambda sentence: sentence.chatter):
        for paragraph in _paragraphs(list(run)):
            starts = accumulate((len(sentence.text) + 1 for sentence in paragraph), initial=0)
            times = [Locator(at, _clock(s.time)) for at, s in zip(starts, paragraph, strict=False)]
            out.locator = times[0].label
            out.add(
                " ".join(sentence.text for sentence in paragraph),
                "chatter" if chatter else "paragraph",
                turns=[time for time in times[1:] if time.label],
            )
    return replace(out.build(title), kind="lecture")


def _paragraphs(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    """Cut where the lecturer most plainly starts afresh, among the places that give a fair size."""
    before = list(accumulate((len(sentence.text.split()) for sentence in sentences), initial=0))
    start = 0
    while before[-1] - before[start] > MOST_WORDS and start + 1 < len(sentences):
        last = min(len(sentences), start + MOST_WORDS)
        cuts = [i for i in range(start + 1, last) if before[i] - before[start] <= MOST_WORDS]
        cut = max(
            cuts or [start + 1],
            key=lambda i: (
                min(LEAST_WORDS, before[i] - before[start], before[-1] - before[i]),
                sentences[i].fresh_start,
            ),
        )
        yield sentences[start:cut]
        start = cut
    yield sentences[start:]


def _clock(time: float | None) -> str:
    if time is None:
        return ""
    minutes, seconds = divmod(int(time), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
