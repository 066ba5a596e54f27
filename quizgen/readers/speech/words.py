"""Turn cues into one run of words: markup and sound tags gone, rolling lines merged."""

from __future__ import annotations

import html
import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from quizgen.readers.builder import clean
from quizgen.readers.speech.cues import CLOCK, Cue, seconds

_MARKUP = re.compile(
    r"</?(?:[biuc]|v|lang|ruby|rt|font|span)(?:\.[\w.-]+)?>|<(?:v|lang|font|span)[ .][^<>]*>"
    r"|\{\\[^{}]*\}"
)
_WORD_TIME = re.compile(rf"<({CLOCK})>")
_SOUND = (
    r"music|applau|laugh|chuckl|giggl|cough|sigh|sneez|inaudible|indistinct|unintelligible|silence"
    r"|noise|crosstalk|cross talk|whoosh|throat|pause|beep|click|chim|ring|clap|murmur|audio|static"
    r"|typing|sound|speaking|chatter|cheer|buzz|rustl|foreign|gasp|groan|sniff|swoosh|popping"
)
_TAG = re.compile(
    rf"(?<!\w)[(*](?i:(?:[a-z]+ ){{0,2}}(?:{_SOUND})[a-z]{{0,4}}(?: [a-z]+){{0,2}})[)*]"
    r"|(?<![\w\]])\[(?:[A-Za-z][a-z]{2}[A-Za-z ,'-]*|[A-Z][A-Z ,'-]{4,}|[\s_]+)\]"
    r"|^\([A-Za-z ]+\)$|[♪♫][^♪♫]*[♪♫]|[♪♫]"
)
_DOUBTED = re.compile(r"\[\? (.*?) \?\]")
_TURN = re.compile(r">>+|^- ?(?=[A-Z])")
_LONGEST_OVERLAP = 60
#: In captions that do not roll, a shorter repeat is the speaker's own.
_SURE_OVERLAP = 4


@dataclass(slots=True)
class Word:
    """A word with its punctuation. `pause` is the silence after it, in seconds.

    `closes` says that a sentence ends here, whatever the punctuation.
    """

    text: str
    time: float | None = None
    speaker: str = ""
    pause: float = 0.0
    closes: bool = False

    @property
    def key(self) -> str:
        return self.text.lower().strip(""".,;:?!"“”()…-–—""")


def read_words(cues: list[Cue]) -> list[Word]:
    """Every word that was said, once."""
    shown = [(cue, words) for cue in cues if (words := _cue_words(cue))]
    overlaps = [_overlap(before, after) for (_, before), (_, after) in pairwise(shown)]
    rolling = sum(size > 1 for size in overlaps) > 0.3 * len(overlaps)
    said: list[Word] = []
    fresh: list[tuple[Cue, list[Word]]] = []
    for cue, words in shown:
        repeated = _overlap(said, words) if cue.start is not None else 0
        if rolling or repeated >= min(_SURE_OVERLAP, len(words)):
            # The later showing has the later punctuation.
            for old, new in zip(said[len(said) - repeated :], words, strict=False):
                old.text = max(old.text, new.text, key=len)
            words = words[repeated:]
        if words:
            said.extend(words)
            fresh.append((cue, words))
    _time(fresh)
    for word, following in pairwise(said):
        word.closes |= word.speaker != following.speaker
    return _without_turn_marks(said)


def _cue_words(cue: Cue) -> list[Word]:
    text = " ".join(
        _TURN.sub(" >> ", html.unescape(_MARKUP.sub("", line))).strip() for line in cue.lines
    )
    text = _TAG.sub(" ", _DOUBTED.sub(r"\1", clean(text).replace("’", "'")))
    words: list[Word] = []
    time = None
    for token in re.sub(r" +([,.?!])(?= |$)", r"\1", _WORD_TIME.sub(r" \g<0> ", text)).split():
        if stamp := _WORD_TIME.fullmatch(token):
            time = seconds(stamp[1])
        else:
            words.append(Word(token, time, cue.speaker))
            time = None
    return words


def _overlap(before: list[Word], after: list[Word]) -> int:
    """How many of the words that open `after` also close `before`."""
    if not before or before[-1].speaker != after[0].speaker:
        return 0
    head = [word.key for word in after[:_LONGEST_OVERLAP]]
    tail = [word.key for word in before[-len(head) :]]
    size = next((size for size in range(len(tail), 0, -1) if tail[-size:] == head[:size]), 0)
    # "…in carbon dioxide." and then "Carbon dioxide is…" was said twice.
    return 0 if before[-1].text[-1] in ".?!" and after[size - 1].text[-1].isalnum() else size


def _time(fresh: list[tuple[Cue, list[Word]]]) -> None:
    """Give each word a time, and a pause where the next word comes later than talk explains."""
    for cue, words in fresh:
        if words[0].time is None:
            words[0].time = cue.start
    said = [word for _, words in fresh for word in words]
    timed = [(index, word.time) for index, word in enumerate(said) if word.time is not None]
    runs = [(said[i:j], start, end - start) for (i, start), (j, end) in pairwise(timed)]
    paces = [taken / _length(run) for run, _, taken in runs if taken > 0]
    pace = median(paces) if paces else 0.07
    if timed:
        runs.append((said[timed[-1][0] :], timed[-1][1], pace * _length(said[timed[-1][0] :])))
    for run, start, taken in runs:
        length = _length(run)
        # Spare time in a long run may lie anywhere, so only a part is credited to its end.
        run[-1].pause = max(0.0, taken - 1.3 * pace * length) / len(run) ** 0.5
        step = max(0.0, min(taken / length, 1.3 * pace))
        for word in run:
            word.time = start
            start += step * _length([word])
    for (cue, words), (following, _) in pairwise(fresh):
        if cue.end is not None and following.start is not None:
            words[-1].pause = max(words[-1].pause, following.start - cue.end)


def _length(words: list[Word]) -> int:
    return sum(len(word.text) + 2 for word in words)


def _without_turn_marks(words: list[Word]) -> list[Word]:
    for word, following in pairwise(words):
        word.closes |= following.text == ">>"
    return [word for word in words if word.text != ">>"]
