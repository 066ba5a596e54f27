"""Group words into clean sentences, and mark those that teach nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from quizgen.readers.speech.chatter import is_chatter, rejects_guess
from quizgen.readers.speech.fillers import tidy
from quizgen.readers.speech.speakers import Names, find_students
from quizgen.readers.speech.words import Word

_END = re.compile(r"""[.?!…]["'”)]*$""")
_ABBREVIATION = re.compile(r"(?:Mr|Mrs|Ms|Dr|Prof|St|vs|Fig|e\.g|i\.e|[A-Z]\.[A-Z]|[A-HJ-Z])\.")
_NEW_START = re.compile(r"(?:The|This|That|These|It|In|They|We|You|I|An?|And|But|So|If|Now|OK)\b")
_NEW_TOPIC = re.compile(
    r"(?:(?:So|And),? )?(?i:ok|okay|all right|alright|now|next|another|let's)\b"
)
_GOES_ON = re.compile(r"(?:It|Its|They|This|That|These|Those|But|Then|Because|Which|Or|He|She)\b")
_GUESS_WORDS = 8


@dataclass(slots=True)
class Sentence:
    """`fresh_start` grows with the signs that a new topic opens here."""

    text: str
    time: float | None
    chatter: bool
    fresh_start: float


def read_sentences(words: list[Word]) -> list[Sentence]:
    students = find_students(word.speaker for word in words)
    runs = list(_split(words))
    spoken = [_join(run) for run in runs]
    names = Names(students, spoken)
    sentences: list[Sentence] = []
    pause = 0.0
    for run, said in zip(runs, spoken, strict=True):
        # Without labels, only the lecturer's "not quite" shows that the last words were a guess.
        if sentences and rejects_guess(said) and len(sentences[-1].text.split()) <= _GUESS_WORDS:
            sentences[-1].chatter = True
        if text := tidy(names.remove(said)):
            chatter = run[0].speaker in students or names.found_in(text) or is_chatter(text)
            fresh = min(pause, 2) + bool(_NEW_TOPIC.match(said)) - 2 * bool(_GOES_ON.match(text))
            sentences.append(Sentence(text, run[0].time, chatter, fresh))
        pause = run[-1].pause
    return sentences


def _split(words: list[Word]) -> Iterator[list[Word]]:
    """The runs of words between sentence ends and changes of speaker."""
    start = 0
    for index, word in enumerate(words, 1):
        if index == len(words) or word.ends_turn or _ends(word.text, words[index].text):
            yield words[start:index]
            start = index


def _ends(word: str, following: str) -> bool:
    if not _END.search(word):
        return False
    if _ABBREVIATION.fullmatch(word):
        return bool(_NEW_START.match(following))
    return not (following[0].islower() and word.endswith(("...", "…", "etc.", '"', "”")))


def _join(words: list[Word]) -> str:
    text = " ".join(word.text for word in words)
    return text if _END.search(text) else text.rstrip(",;:-–— ") + "."
