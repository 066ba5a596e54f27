"""Texts with the answers that their authors chose, for training and measuring the planners."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from typing import Any

from quizgen.readers import read
from quizgen.readers.aims import is_objective
from quizgen.types import Document, Span, UserError
from worker.evidence import support
from worker.plan.spans.mentions import Key, key_of
from worker.text import lemmas, share, split_sentences
from worker.training.corpora import Pair, json_lines

#: Nothing is trained on this book, so figures can be reported on it.
HELD_OUT_BOOK = "principles-economics-3e"


def by_passage(pairs: Iterable[Pair]) -> list[list[Pair]]:
    """The explicit pairs of each passage."""
    passages = defaultdict(list)
    for pair in pairs:
        if pair.explicitness == "explicit":
            passages[pair.sentences].append(pair)
    return list(passages.values())


@dataclass(frozen=True)
class Section:
    """A section of a textbook. `chapter` counts from 0."""

    book: str
    chapter: int
    title: str
    markdown: str
    objectives: tuple[str, ...]
    summary: str
    #: Each key term with its definition, and each review question with its answer.
    terms: tuple[tuple[str, str], ...]
    questions: tuple[tuple[str, str], ...]

    @property
    def held_out(self) -> bool:
        return self.book == HELD_OUT_BOOK or self.chapter % 5 == 4


def sections(data: Path) -> list[Section]:
    """The teaching sections of the books in `data`: a book, their folder or the folder above."""
    folder = data / "courseware" if (data / "courseware").is_dir() else data
    paths = [data] if data.is_file() else sorted(folder.glob("*.jsonl"))
    if not paths:
        raise UserError(f"{data} holds no courseware: a JSON Lines file with a section a line.")
    return [
        _section(path.stem, number, row)
        for path in paths
        for number, (_, rows) in enumerate(groupby(json_lines(path), lambda row: row["chapter"]))
        for row in rows
        if not row.get("intro") and row["markdown"].strip()
    ]


def _section(book: str, chapter: int, row: dict[str, Any]) -> Section:
    return Section(
        book=book,
        chapter=chapter,
        title=row["title"],
        markdown=row["markdown"],
        objectives=tuple(filter(is_objective, row["objectives"])),
        summary=row["summary"] or "",
        terms=tuple((term["term"], term["definition"]) for term in row["key_terms"]),
        questions=tuple((one["stem"], one.get("answer") or "") for one in row["questions"]),
    )


def measured_sections(data: Path) -> list[Section]:
    """The held-out book where `data` has it, and otherwise every section in `data`."""
    everything = sections(data)
    return [section for section in everything if section.book == HELD_OUT_BOOK] or everything


def term_keys(term: str) -> set[Key]:
    """The ways to write a glossary's "gross domestic product (GDP)"."""
    return {key_of(term), key_of(re.sub(r"\s*\(.*?\)", "", term))}


def neighbours(book: Sequence[Section]) -> Iterator[list[Section]]:
    """Runs of three sections of one chapter, no section in two of them."""
    taught = (section for section in book if section.objectives)
    for _, group in groupby(taught, key=lambda section: (section.book, section.chapter)):
        chapter = list(group)
        yield from (chapter[first : first + 3] for first in range(0, len(chapter) - 2, 3))


def as_document(markdown: str, *, bold: bool = False, headings: bool = True) -> Document:
    """Read as an upload would be, by default with the bold taken out."""
    if not bold:
        markdown = markdown.replace("**", "")
    if not headings:
        markdown = re.sub(r"^#+ .*", "", markdown, flags=re.MULTILINE)
    return replace(read(markdown.encode(), "section.md"), kind="courseware", title="")


def joined(group: Sequence[Section], *, headings: bool = True) -> tuple[Document, list[Span]]:
    """Several sections as one text, without their titles or bold, and where each one lies in it."""
    parts = [as_document(section.markdown, headings=headings) for section in group]
    starts = [0, *accumulate(len(part.text) + 2 for part in parts)]
    blocks = tuple(
        replace(block, start=block.start + start, end=block.end + start)
        for part, start in zip(parts, starts, strict=False)
        for block in part.blocks
    )
    document = Document("\n\n".join(part.text for part in parts), blocks=blocks)
    return document, [Span(start, end - 2) for start, end in pairwise(starts)]


def source_of(statement: str, answer: str, sentences: Sequence[str]) -> int:
    """The sentence that a statement, or a question with its answer, was most likely drawn from."""
    return support(statement, answer, sentences, most=1)[0]


def sources(section: Section, sentences: Sequence[str]) -> list[tuple[int, str, str]]:
    """The summary's sentences, review questions and key terms that one of `sentences` accounts for.

    Each comes as that sentence's place, its own text, and its answer if it has one.
    """
    summary = [(section.summary[s.start : s.end], "") for s in split_sentences(section.summary)]
    glossary = [(meaning, term) for term, meaning in section.terms]
    found = []
    for text, answer in [*summary, *section.questions, *glossary]:
        place = source_of(text, answer, sentences)
        if share(lemmas(f"{text} {answer}"), lemmas(sentences[place])) >= 0.35:
            found.append((place, text, answer))
    return found
