"""Read the question sets that models are trained and measured on, into one shape."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

from quizgen.readers import read_text
from quizgen.types import Document, Explicitness, Kind, Scope, UserError
from worker.evidence import support
from worker.text import split_sentences, squeeze

EXAMPLES = Path(__file__).with_name("examples")


@dataclass(frozen=True)
class Pair:
    """A question and answer with its passage. `evidence` indexes `sentences`, the key first."""

    source: str
    kind: Kind
    sentences: tuple[str, ...]
    evidence: tuple[int, ...]
    question: str
    answer: str
    form: str
    scope: Scope
    explicitness: Explicitness
    heading: str = ""

    @property
    def passage(self) -> str:
        return " ".join(self.sentences)


def json_lines(path: Path) -> Iterator[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def _sentences(passage: str) -> tuple[str, ...]:
    text = squeeze(passage)
    return tuple(text[span.start : span.end] for span in split_sentences(text))


def fairytale_stories(folder: Path, split: str) -> dict[str, dict[str, str]]:
    """Each story's sections by number. `folder` is the publisher's repository."""
    paths = sorted(folder.glob(f"**/section-stories/{split}/*-story.csv"))
    if not paths:
        raise UserError(f"{folder} holds no section-stories/{split} folder of FairytaleQA.")
    return {
        path.name.removesuffix("-story.csv"): {row["section"]: row["text"] for row in _rows(path)}
        for path in paths
    }


def fairytale_pairs(folder: Path, split: str) -> Iterator[Pair]:
    """The experts' pairs with the first annotator's labels. Evidence is found by word overlap."""
    stories = fairytale_stories(folder, split)
    for path in sorted(folder.glob(f"**/questions/{split}/*-questions.csv")):
        story = path.name.removesuffix("-questions.csv")
        for row in _rows(path):
            numbers = re.findall(r"\d+", row["cor_section"])
            sentences = _sentences(" ".join(stories[story].get(n, "") for n in numbers))
            question, answer = squeeze(row["question"]), squeeze(row["answer1"]).rstrip(".")
            if not (sentences and question and answer):
                continue
            summary = row["local-or-sum"].strip() == "summary"
            evidence = support(
                question, answer, sentences, most=3 if summary else 1, least_gain=0.6
            )
            yield Pair(
                source=story,
                kind="story",
                sentences=sentences,
                evidence=tuple(evidence),
                question=question,
                answer=answer,
                form=row["attribute1"].split()[0],
                scope="summary" if summary else "local",
                explicitness="implicit" if row["ex-or-im1"].strip() == "implicit" else "explicit",
            )


def squad_pairs(path: Path) -> Iterator[Pair]:
    for row in json_lines(path):
        passage = row["passage"]
        spans = split_sentences(passage)
        yield Pair(
            source=row["title"],
            kind="courseware",
            sentences=tuple(passage[span.start : span.end] for span in spans),
            evidence=(next(i for i, span in enumerate(spans) if span.end > row["answer_start"]),),
            question=squeeze(row["question"]),
            answer=squeeze(row["answer"]),
            form="why" if row["question"].startswith("Why") else "fact",
            scope="local",
            explicitness="explicit",
            heading=row["title"].replace("_", " "),
        )


def own_pairs(folder: Path = EXAMPLES) -> Iterator[Pair]:
    """The project's model-written examples. `examples/README.md` gives their format."""
    for path in sorted(folder.glob("*.txt")):
        passages = re.split(r"^#", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]
        for number, passage in enumerate(passages):
            kind, _, heading = (part.strip() for part in passage.partition("\n")[0].partition("|"))
            sentences = tuple(re.findall(r"^\d+ (.+)", passage, re.MULTILINE))
            for row in re.findall(r"^\? (.+)", passage, re.MULTILINE):
                fields = [*map(str.strip, row.split(" | ", 4)), "", ""]
                numbers, form, explicitness, question, answer = fields[:5]
                evidence = tuple(int(n) - 1 for n in numbers.split(","))
                yield Pair(
                    source=f"{path.stem}-{number}",
                    kind=cast(Kind, kind),
                    sentences=sentences,
                    evidence=evidence,
                    question=question,
                    answer=answer,
                    form=form,
                    scope="summary" if len(evidence) > 1 else "local",
                    explicitness=cast(Explicitness, explicitness),
                    heading=heading,
                )


def story_document(sections: Iterable[str]) -> Document:
    return replace(read_text("\n\n".join(map(squeeze, sections))), kind="story")


def own_lectures(folder: str = "lectures") -> Iterator[tuple[str, Document, str]]:
    """Each model-written lecture's name and text, and its sentences that deserve a question."""
    for path in sorted(EXAMPLES.glob(f"{folder}/*.txt")):
        text = path.read_text(encoding="utf-8")
        paragraphs = re.sub(r"^\+ ", "", text, flags=re.MULTILINE).split("\n\n")
        document = replace(story_document(paragraphs), kind="lecture")
        yield path.stem, document, " ".join(re.findall(r"^\+ (.+)", text, re.MULTILINE))
