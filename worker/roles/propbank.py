"""PropBank sentences as JSON Lines, and the score of a tagging against them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quizgen.types import UserError
from worker import models
from worker.roles.tagger import Argument, Frame
from worker.training.corpora import json_lines


@dataclass(frozen=True)
class Labelled:
    words: list[str]
    frames: list[Frame]

    @property
    def predicates(self) -> list[int]:
        return [frame.predicate for frame in self.frames]


def read(path: Path) -> list[Labelled]:
    try:
        return [
            Labelled(row["tokens"], [_frame(frame) for frame in row["frames"]])
            for row in json_lines(path)
        ]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise UserError(f"{path} is not a JSON Lines file of tokens and frames.") from error


def _frame(data: dict[str, Any]) -> Frame:
    arguments = (Argument(one["role"], one["start"], one["end"]) for one in data["arguments"])
    return Frame(data["predicate"], tuple(arguments))


def parse(sentences: Iterable[Labelled]) -> list[Any]:
    """spaCy's parse of the words as they are split. The corpus's own tags are not used."""
    from spacy.tokens import Doc

    parser = models.parser()
    unparsed = (Doc(parser.vocab, words=sentence.words) for sentence in sentences)
    return list(parser.pipe(unparsed, disable=["ner"], batch_size=128))


def score(found: Sequence[Sequence[Frame]], gold: Sequence[Sequence[Frame]]) -> dict[str, float]:
    """An argument is right when its predicate, role and both of its ends are."""
    ours, theirs = (
        {
            (number, frame.predicate, one.role, one.start, one.end)
            for number, frames in enumerate(sentences)
            for frame in frames
            for one in frame.arguments
        }
        for sentences in (found, gold)
    )
    right = len(ours & theirs)
    return {
        "f1": round(2 * right / max(len(ours) + len(theirs), 1), 4),
        "precision": round(right / max(len(ours), 1), 4),
        "recall": round(right / max(len(theirs), 1), 4),
    }
