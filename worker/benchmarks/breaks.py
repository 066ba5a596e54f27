"""How well sentence breaks, commas and capitals come back after they are stripped from captions."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

from quizgen.readers.decoding import decode
from quizgen.readers.speech.cues import find_cues
from quizgen.readers.speech.punctuation import punctuate
from quizgen.readers.speech.speakers import label_speakers
from quizgen.readers.speech.words import Word, read_words
from quizgen.types import UserError

#: Captions with longer sentences than this, on average, are no standard to measure against.
LONGEST_MEAN_SENTENCE = 30


def _marked(words: list[Word], marks: str) -> set[int]:
    return {index for index, word in enumerate(words) if word.text.rstrip('")')[-1:] in set(marks)}


def _names(words: list[Word], openings: set[int]) -> set[int]:
    return {index for index, word in enumerate(words) if word.text[0].isupper()} - openings


def _figures(found: set[int], gold: set[int]) -> dict[str, float]:
    right = len(found & gold)
    return {
        "precision": round(right / max(len(found), 1), 3),
        "recall": round(right / max(len(gold), 1), 3),
        "f1": round(2 * right / max(len(found) + len(gold), 1), 3),
    }


def _restored(gold: list[Word], pauses: bool) -> list[Word]:
    words = [replace(word, text=word.key, pause=word.pause * pauses) for word in gold]
    punctuate([words])
    return words


def _measure(gold: list[Word]) -> dict[str, Any]:
    ends = _marked(gold, ".?!")
    openings = {0, *(end + 1 for end in ends)}
    timed, untimed = _restored(gold, pauses=True), _restored(gold, pauses=False)
    breaks = _marked(timed, ".?")
    return {
        "words": len(gold),
        "breaks": _figures(breaks, ends),
        "breaks_without_pauses": _figures(_marked(untimed, ".?"), ends),
        "breaks_at_some_mark": _figures(breaks, _marked(gold, ".?!,;:"))["precision"],
        "commas": _figures(_marked(timed, ","), _marked(gold, ",")),
        "questions": _figures(_marked(timed, "?"), _marked(gold, "?")),
        "capitals": _figures(_names(timed, openings), _names(gold, openings)),
    }


def run(data: Path | None, limit: int | None) -> dict[str, Any]:
    """`data` is a punctuated caption file, or a folder of them. `limit` caps each one's words."""
    if data is None:
        raise UserError("Give --data: punctuated captions, or a folder of them.")
    paths = [data] if data.is_file() else sorted(data.glob("*.[sv][rtb][tv]"))
    lectures = {}
    for path in paths:
        cues = label_speakers(find_cues(decode(path.read_bytes())) or [])
        words = [word for word in read_words(cues) if word.key][:limit]
        if len(_marked(words, ".?!")) * LONGEST_MEAN_SENTENCE > len(words):
            lectures[path.name] = words
    if not lectures:
        raise UserError(f"{data} holds no punctuated captions.")
    figures = {name: _measure(words) for name, words in lectures.items()}
    everything = [word for words in lectures.values() for word in words]
    return {**_measure(everything), "lectures": figures}
