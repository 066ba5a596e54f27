"""A Word file: the students' sheet, then the answer key on a page of its own."""

import io
from collections.abc import Iterator
from typing import Any

from quizgen.exports.fitting import Note
from quizgen.exports.markup import paragraphs, printable
from quizgen.exports.quiz import Quiz, accepted_answers, choices, decimal, letter, right_sides
from quizgen.types import Question

_RULE = "_" * 66
_WRITING_LINES = {"short_answer": 1, "cloze": 1, "open": 4}


def fit(question: Question, note: Note) -> Question:
    """Paper holds every question, and a person marks it."""
    return question


def write(quiz: Quiz) -> bytes:
    from docx import Document

    document = Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = quiz.name[:255], "", ""
    document.add_heading(quiz.name, 1)
    document.add_paragraph(f"\nName: {'_' * 36}    Date: {'_' * 16}")
    for part in paragraphs(quiz.passage):
        document.add_paragraph(part)
    key = document.add_heading("Answer key", 1)
    key.paragraph_format.page_break_before = True
    # Inserting before a paragraph takes constant time; appending searches the whole body.
    end = document.add_paragraph()
    for number, question in enumerate(quiz.questions, 1):
        points = f"{decimal(question.points)} point{'s' * (question.points != 1)}"
        _ask(key, f"{number}. {question.question} ({points})", question)
        end.insert_paragraph_before(f"{number}. " + printable("\n".join(_key(question))))
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()


def _ask(key: Any, stem: str, question: Question) -> None:
    from docx.shared import Pt

    heading = key.insert_paragraph_before()
    heading.add_run(stem).bold = True
    heading.paragraph_format.keep_with_next = True
    heading.paragraph_format.space_after = Pt(4)
    body = key.insert_paragraph_before("\n".join(_prompts(question))).paragraph_format
    body.left_indent, body.keep_together = Pt(18), True
    if question.type in _WRITING_LINES:
        body.line_spacing = 1.8


def _prompts(question: Question) -> list[str]:
    if question.type in _WRITING_LINES:
        return [_RULE] * _WRITING_LINES[question.type]
    if question.type == "matching":
        lefts = [f"____  {left}" for left, _ in question.pairs]
        return [*lefts, "", *_lettered(right_sides(question)).values()]
    return list(_lettered(choices(question)).values())


def _key(question: Question) -> Iterator[str]:
    if question.type == "matching":
        rights = _lettered(right_sides(question))
        yield from (f"{left} → {rights[right]}" for left, right in question.pairs)
    elif question.type in ("multiple_choice", "true_false"):
        yield _lettered(choices(question))[question.answer]
    else:
        answer, *variants = accepted_answers(question) or ["Answers will vary."]
        yield answer
        if variants:
            yield f"Also accept: {'; '.join(variants)}"
    if question.feedback:
        yield f"Feedback: {question.feedback}"
    place = f" ({question.locator})" if question.locator else ""
    yield from (f"Evidence{place}: “{piece.text}”" for piece in question.evidence)


def _lettered(texts: list[str]) -> dict[str, str]:
    return {text: f"{letter(index)}) {text}" for index, text in enumerate(texts)}
