"""Find what was asked for in a language model's reply, which may hold anything."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from worker.llm.prompt import printable
from worker.text import WORD, split_sentences, squeeze

MOST_PAIRS = 3
MOST_POINTS = 8
_MOST_CHARACTERS = 400

_BULLET = re.compile(r"^\s*(?:[-*•>#]+|\d{1,2}[.)])\s+", re.MULTILINE)
#: Markdown's bold. The stars of "2**3" and "**kwargs" are text.
_BOLD = re.compile(
    r"(?<![\w)\]*])\*\*(?=\S)((?:(?!\s\*\*).)*?)(?![\w)\]]\*\*[\w(])(\S)\*\*",
    re.DOTALL,
)
#: A JSON object that holds no other. Its strings may hold braces.
_OBJECT = re.compile(r'\{(?:"(?:[^"\\]|\\.)*"|[^{}"])*\}')
_LABEL = r"(?:\b{word}|(?:^|(?<=\? )){letter})(?: ?\d+)?\s*:\s*"
_QUESTION = re.compile(_LABEL.format(word="Question", letter="Q"), re.IGNORECASE | re.MULTILINE)
_ANSWER = re.compile(_LABEL.format(word="Answer", letter="A"), re.IGNORECASE | re.MULTILINE)
_PREAMBLE = re.compile(r"^(?:paraphrased? sentence|paraphrase|sentence)\s*:\s*", re.IGNORECASE)
_CHOICE = re.compile(r"(?<![\w'’])([AB])(?![\w'’])(?! (?!is\b|because\b)[a-z])")


def _plain(reply: str) -> str:
    return _BULLET.sub("", _BOLD.sub(r"\1\2", reply))


def _unquoted(text: str) -> str:
    text = squeeze(text)
    inner = text[1:-1]
    return inner if text[:1] + text[-1:] in ('""', "“”") and not re.search('["“]', inner) else text


def pairs(reply: str) -> list[tuple[str, str]]:
    """The questions with their answers: labelled, on alternate lines, or as JSON."""
    found = (
        (_unquoted(question), _unquoted(answer))
        for question, answer in list(_json_pairs(reply)) or _labelled_pairs(_plain(reply))
    )
    fitting = (
        pair
        for pair in found
        if all(WORD.search(part) and len(part) <= _MOST_CHARACTERS for part in pair)
    )
    return list(dict.fromkeys(fitting))[:MOST_PAIRS]


def _labelled_pairs(text: str) -> Iterator[tuple[str, str]]:
    for piece in _QUESTION.split(text)[1:] or [text]:
        question, *answers = _ANSWER.split(piece)
        if answers:
            lines = question.strip().splitlines() or [""]
            asking = next((line for line in lines if line.rstrip().endswith("?")), lines[0])
            yield asking, answers[0].partition("\n")[0]
        else:
            for asking, answer in re.findall(r"^(.+?\?)\s+([^?\n]+)$", piece, re.MULTILINE):
                yield asking, answer


def _json_pairs(reply: str) -> Iterator[tuple[str, str]]:
    for text in _OBJECT.findall(reply):
        try:
            fields: dict[str, Any] = {key.lower(): one for key, one in json.loads(text).items()}
        except (ValueError, RecursionError):
            continue
        match fields:
            case {"question": str(question), "answer": str() | int() | float() as answer}:
                yield printable(question), printable(str(answer))


def sentences(reply: str) -> list[str]:
    """The sentences of a list, without the line that introduces it."""
    lines = (_unquoted(_PREAMBLE.sub("", line)) for line in _plain(reply).splitlines())
    found = (
        line[span.start : span.end]
        for line in lines
        if not line.endswith(":")
        for span in split_sentences(line)
    )
    return list(dict.fromkeys(text for text in found if len(text.split()) > 2))[:MOST_POINTS]


def choice(reply: str) -> list[int]:
    """[0] for a reply that names A, [1] for B, and nothing if its first line names both or none."""
    named = set(_CHOICE.findall(_plain(reply).partition("\n")[0]))
    return ["AB".index(named.pop())] if len(named) == 1 else []
