"""Restore sentence breaks, commas and capitals where the captions have none."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from quizgen.readers.speech.tagger import MARKS, load_tagger
from quizgen.readers.speech.words import Word

_COMMA, _STOP, _QUESTION = map(MARKS.index, ",.?")
#: What a second of silence adds to a break's logit, and the longest silence that counts.
_PAUSE_WEIGHT, _LONGEST_PAUSE = 2.5, 1.2
# A missed break harms a question more than one too many, which mostly falls before "and" or "so".
_BREAK_CHANCE, _SURE_CHANCE = 0.35, 0.75
_COMMA_CHANCE, _CAPITAL_LOGIT = 0.5, 1.0
_LONGEST_SENTENCE, _SHORTEST_PART = 40, 6
#: What a rule adds to a logit, where the tagger has seen too little classroom talk to know.
_GRAMMAR_WEIGHT = 2.5
_MID_PHRASE = re.compile(
    r"(?:an?|the|to|of|and|or|but|your|our|my|their|is|are|what|which|if|when|because|very) "
    r"|\S* (?:of|than)\b"
)
_BEFORE_REPLY = re.compile(
    r"(?!(?:an?|is|are|was|were|do|does|but|very|really|have|has|there|\w+'\w+) )\S+ "
    r"(?:not quite|(?:good|great|nice) (?:guess|question|try)|any questions)$"
)
_DEPENDENT = re.compile(
    r"((?:(?:so|and|but|now|okay|then) )*)(?:even )?"
    r"(?:if|when(?:ever)?(?! (?:is|did|does|do)\b)"
    r"|once|although|unless|since|as (?:you|we)|in order)\b"
)
_NEW_SENTENCE = re.compile(r"(?:so|and|but|now|okay|all right)\b")
#: A mark this likely inside a sentence shows that its main clause has begun.
_MAIN_CLAUSE_CHANCE = 0.3
_ASKS = re.compile(
    r"(?:(?:so|and|but|now|okay|well) )*(?:(?:what|why|how|who|where|which)(?:'s| (?:\w+ ){0,2}"
    r"(?:is|are|do|does|did|can|would|should|happens)\b)|(?:is|are|does|did|can|do you|any)\b)"
)


def punctuate(runs: list[list[Word]]) -> None:
    """Add marks and capitals to runs of words that hold no sentence end. Typed marks stay."""
    for run, scores in _scored(runs):
        pauses = np.minimum([word.pause for word in run], _LONGEST_PAUSE)
        marks = scores[:, :-1] + _PAUSE_WEIGHT * pauses[:, None] * (0, 0.6, 1, 1)
        marks[:, _COMMA:] -= _GRAMMAR_WEIGHT * _gaps(run, _MID_PHRASE)
        marks[:, _STOP:] += 2 * _GRAMMAR_WEIGHT * _gaps(run, _BEFORE_REPLY)
        chances = np.exp(marks - marks.max(1, keepdims=True))
        chances /= chances.sum(1, keepdims=True)
        breaks = chances[:, _STOP:].sum(1)
        if sum(word.text[-1] == "," for word in run) < len(run) / 40:
            _capitalise(run, scores)
            for word, chance in zip(run, chances[:, _COMMA:].sum(1), strict=True):
                if chance > _COMMA_CHANCE and word.text[-1].isalnum():
                    word.text += ","
            ends = _sentence_ends(breaks, _LONGEST_SENTENCE)
            ends = _without_fragments(run, ends, chances[:, _COMMA:].sum(1))
        else:
            # Whoever typed the commas would have typed most of the full stops too.
            ends = _sentence_ends(0.6 * breaks, 2 * _LONGEST_SENTENCE)
        for before, end in pairwise([-1, *ends]):
            _close(run[before + 1 : end + 1], chances[end])


def capitalise(words: list[Word]) -> None:
    """Give names their capitals in text that has none."""
    for run, scores in _scored([words]):
        _capitalise(run, scores)


def _scored(runs: list[list[Word]]) -> Iterator[tuple[list[Word], np.ndarray]]:
    scores = load_tagger().score([word.key for run in runs for word in run])
    return zip(runs, np.split(scores, list(accumulate(map(len, runs[:-1])))), strict=True)


def _gaps(words: list[Word], pattern: re.Pattern[str]) -> np.ndarray:
    """A column that says whether `pattern` matches from each word on."""
    keys = [word.key for word in words]
    return np.array([[bool(pattern.match(" ".join(keys[i : i + 3])))] for i in range(len(keys))])


def _without_fragments(words: list[Word], ends: list[int], mark_chances: np.ndarray) -> list[int]:
    """Join "If you heat it." to its main clause, which the tagger often takes for a sentence."""
    # A mark before "and" only lengthens the condition.
    joins = [word.key in ("and", "or", "but") for word in words[1:]]
    main_clause = (mark_chances[:-1] > _MAIN_CLAUSE_CHANCE) & ~np.array(joins, bool)
    kept = [-1]
    for end, following in pairwise(ends):
        start = kept[-1] + 1
        opening = _DEPENDENT.match(_opening(words[start : end + 1]))
        if not opening or main_clause[start + 3 : end].any():
            kept.append(end)
        elif _NEW_SENTENCE.match(_opening(words[end + 1 : end + 3])):
            joins_back = len(kept) > 1 and not opening[1] and end - kept[-2] <= _LONGEST_SENTENCE
            kept[len(kept) - joins_back :] = [end]
        elif following - start >= _LONGEST_SENTENCE:
            kept.append(end)
    return [*kept[1:], ends[-1]]


def _opening(words: list[Word]) -> str:
    return " ".join(word.key for word in words[:8])


def _capitalise(words: list[Word], scores: np.ndarray) -> None:
    for word, logit in zip(words, scores[:, -1], strict=True):
        if word.text.islower():
            spelled = load_tagger().capitalised(word.key)
            if logit > _CAPITAL_LOGIT or (spelled.isupper() and len(spelled) > 2):
                word.text = word.text.replace(word.key, spelled)


def _close(sentence: list[Word], chances: np.ndarray) -> None:
    """End the sentence. Its opening tells a question better than its last words do."""
    last = sentence[-1]
    worded_as_question = _ASKS.match(_opening(sentence))
    asks = chances[_QUESTION] > chances[_STOP] * (0.1 if worded_as_question else 3)
    if last.key in ("right", "okay") and len(sentence) > 1 and not worded_as_question:
        asks = chances[_QUESTION] > 0.3 * chances[_STOP]
        if asks and sentence[-2].text[-1].isalnum():
            sentence[-2].text += ","
    if last.text[-1] not in ".?!":
        last.text = last.text.rstrip(",;:") + ("?" if asks else ".")
    last.closes = True


def _sentence_ends(chances: np.ndarray, longest: int) -> list[int]:
    """The likely breaks, and then the likeliest one in each sentence that still runs on."""
    # Of two breaks a word or two apart the weaker gives way, unless it is sure: "Right? Okay."
    nearby = sliding_window_view(np.pad(chances, 2), 5).max(1)
    best = (chances > _BREAK_CHANCE) & (chances == nearby)
    likely = np.flatnonzero(best | (chances > _SURE_CHANCE)).tolist()
    ends = [-1]
    for end in sorted({*likely, len(chances) - 1}):
        while end - ends[-1] > longest:
            first = ends[-1] + _SHORTEST_PART
            last = min(end - _SHORTEST_PART, ends[-1] + longest)
            ends.append(first + int(chances[first : last + 1].argmax()))
        ends.append(end)
    return ends[1:]
