"""Group words into clean sentences, and mark those that teach nothing."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from quizgen.readers.speech.chatter import is_chatter, is_guess, may_be_admin, rejects_guess
from quizgen.readers.speech.fillers import fluent, tidy
from quizgen.readers.speech.speakers import Names, find_students
from quizgen.readers.speech.words import Word

_END = re.compile(r"""(?<!\$)[.?!…。？！]["'”)]*$""")
_ABBREVIATION = re.compile(r"(?:Mr|Mrs|Ms|Dr|Prof|St|vs|Fig|e\.g|i\.e|[A-Z]\.[A-Z]|[A-HJ-Z])\.")
_NEW_START = re.compile(r"(?:The|This|That|These|It|In|They|We|You|I|An?|And|But|So|If|Now|OK)\b")
_NEW_TOPIC = re.compile(
    r"(?:(?:So|And),? )?(?i:ok|okay|all right|alright|now|next|another|let's)\b"
)
_GOES_ON = re.compile(r"(?:It|Its|They|This|That|These|Those|But|Then|Because|Which|Or|He|She)\b")
_ONLY_OPENS = re.compile(r"(?:And|But|So|Now|Oh|Okay|This|We|Let's|That's|It's),?")
_CLAUSE = re.compile(
    r"which (?:is|are|was|were|means|only|makes|gives|allows|causes|leads|can|will|we|you)\b.*\."
    r"|(?:because|whereas) (?!of\b)[^,]*\.",
    re.IGNORECASE,
)
#: A longer sentence has lost some of its full stops.
_LONGEST_TYPED = 45


@dataclass(slots=True)
class Sentence:
    """`fresh_start` grows with the signs that a new topic opens here."""

    text: str
    time: float | None
    chatter: bool
    fresh_start: float


def read_sentences(words: list[Word]) -> list[Sentence]:
    students = find_students(word.speaker for word in words)
    runs = _rejoined(_split(_punctuated(words)))
    spoken = [_join(run) for run in runs]
    names = Names(students, spoken)
    sentences: list[Sentence] = []
    before = Word("")
    for run, said in zip(runs, spoken, strict=True):
        # Without labels, only the lecturer's "not quite" shows that the last words were a guess.
        if sentences and rejects_guess(said) and is_guess(sentences[-1].text):
            sentences[-1].chatter = True
        if text := tidy(names.remove(said)):
            chatter = run[0].speaker in students or names.found_in(text) or is_chatter(text)
            fresh = min(before.pause, 2) + bool(_NEW_TOPIC.match(said))
            fresh -= 2 * bool(_GOES_ON.match(text))
            sentences.append(Sentence(text, run[0].time, chatter, fresh))
        before = run[-1]
    for ordered in (sentences, sentences[::-1]):
        for neighbour, sentence in pairwise(ordered):
            sentence.chatter |= neighbour.chatter and may_be_admin(sentence.text)
    return sentences


def _punctuated(words: list[Word]) -> list[Word]:
    """The words with a sentence end wherever one is missing, and with capitals on names."""
    if shouted := "".join(word.text for word in words).isupper():
        words = [replace(word, text=word.text.lower()) for word in words]
    runs = list(_split(words))
    ended = sum(bool(_END.search(run[-1].text)) for run in runs)
    longest = _LONGEST_TYPED if ended * _LONGEST_TYPED > len(words) else 0
    runs = [fluent(run) if len(run) > longest else run for run in runs]
    loose = [run for run in runs if len(run) > longest]
    words = [word for run in runs for word in run]
    if loose or (shouted and words):
        # Only here is numpy worth the time that it takes to import.
        from quizgen.readers.speech.punctuation import capitalise, punctuate

        if shouted:
            capitalise(words)
        if loose:
            punctuate(loose)
    return words


def _split(words: list[Word]) -> Iterator[list[Word]]:
    """The runs of words between sentence ends and changes of speaker."""
    start = 0
    for index, word in enumerate(words, 1):
        if index == len(words) or word.closes or _ends(word.text, words[index].text):
            yield words[start:index]
            start = index


def _rejoined(runs: Iterable[list[Word]]) -> list[list[Word]]:
    """The runs, with a clause that cannot stand alone put back on the sentence before it."""
    whole: list[list[Word]] = []
    for run in runs:
        last = whole[-1][-1] if whole else Word("")
        joinable = last.speaker == run[0].speaker and re.search(r"\w\.$", last.text)
        if joinable and len(whole[-1] + run) <= _LONGEST_TYPED and _CLAUSE.fullmatch(_join(run)):
            last.text = last.text[:-1] + ","
            run[0].text = run[0].text.lower()
            whole[-1] += run
        else:
            whole.append(run)
    return whole


def _ends(word: str, following: str) -> bool:
    if not _END.search(word):
        return word.islower() and word.isalpha() and bool(_ONLY_OPENS.fullmatch(following))
    if _ABBREVIATION.fullmatch(word):
        return bool(_NEW_START.match(following))
    return not (following[0].islower() and word.endswith(("...", "…", "etc.", '"', "”")))


def _join(words: list[Word]) -> str:
    text = " ".join(word.text for word in words)
    return text if _END.search(text) else text.rstrip(",;:-–— ") + "."
