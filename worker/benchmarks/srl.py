"""Labelled span F1 of the role tagger on PropBank, given the predicates and end to end."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from quizgen.types import UserError
from worker.roles import propbank
from worker.roles.tagger import Frame, tag, verbs


def run(data: Path | None, limit: int | None) -> dict[str, Any]:
    """`data` is one JSON Lines file, or a folder that holds `dev.jsonl` or `srl/dev.jsonl`.

    End to end, the predicates are the parser's verbs, so the frames of nouns and adjectives count
    as missed.
    """
    if data is None:
        raise UserError("Give --data: a JSON Lines file of PropBank sentences.")
    path = next((p for p in (data / "dev.jsonl", data / "srl" / "dev.jsonl") if p.exists()), data)
    sentences = [sentence for sentence in propbank.read(path) if sentence.words][:limit]
    if not sentences:
        raise UserError(f"{path} holds no sentences.")
    parses = propbank.parse(sentences)
    given = [sentence.predicates for sentence in sentences]
    found = [verbs(parse) for parse in parses]
    tagged = tag(parses, [sorted({*a, *b}) for a, b in zip(given, found, strict=True)])
    gold = [sentence.frames for sentence in sentences]
    return {
        **propbank.score(_only(tagged, given), gold),
        "end_to_end": propbank.score(_only(tagged, found), gold),
        "sentences": len(sentences),
        "predicates": sum(map(len, given)),
    }


def _only(sentences: list[list[Frame]], predicates: list[list[int]]) -> list[list[Frame]]:
    return [
        [frame for frame in frames if frame.predicate in indices]
        for frames, indices in zip(sentences, predicates, strict=True)
    ]
