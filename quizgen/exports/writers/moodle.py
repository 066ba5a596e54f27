"""Moodle XML."""

from typing import Any

from lxml.builder import E

from quizgen.exports.fitting import Note, box_below
from quizgen.exports.markup import block_html, inline_html, xml_bytes
from quizgen.exports.moodle_rules import category, fit_moodle, typed_answers
from quizgen.exports.quiz import (
    Quiz,
    accepted_answers,
    around_blanks,
    choices,
    decimal,
    model_answer,
    one_line,
    short_name,
)
from quizgen.types import Question

_MAX_TAG = 50
_TYPES = {
    "multiple_choice": "multichoice",
    "true_false": "truefalse",
    "short_answer": "shortanswer",
    "open": "essay",
    "cloze": "cloze",
    "matching": "matching",
}
_IN_BLANK = str.maketrans({"}": r"\}", "#": r"\#", "~": "&#126;"})


def fit(question: Question, note: Note) -> Question:
    question = fit_moodle(question, note)
    if len(one_line(question.objective or "")) > _MAX_TAG:
        note(f"The objective becomes a tag, cut to {_MAX_TAG} characters")
    if question.type == "cloze":
        if question.points % 1 or not question.points:
            return box_below(question, note, "A Moodle blank is worth a whole number of points")
        if any(answer.endswith(("&", "\\")) for answer in accepted_answers(question)):
            return box_below(question, note, "An answer in a Moodle blank cannot end in & or \\")
    return question


def write(quiz: Quiz) -> bytes:
    root = E.quiz(E.question(E.category(E.text(category(quiz))), type="category"))
    if quiz.passage:
        passage = _html("questiontext", block_html(quiz.passage))
        root.append(E.question(E.name(E.text("Passage")), passage, type="description"))
    root.extend(map(_question, quiz.questions))
    return xml_bytes(root)


def _question(question: Question) -> Any:
    tag = one_line(question.objective or "")[:_MAX_TAG]
    return E.question(
        E.name(E.text(short_name(question))),
        _html("questiontext", _stem(question)),
        _html("generalfeedback", block_html(question.feedback)),
        E.defaultgrade(decimal(question.points)),
        E.idnumber(question.id),
        *_answers(question),
        *([E.tags(E.tag(E.text(tag)))] if tag else []),
        type=_TYPES[question.type],
    )


def _stem(question: Question) -> str:
    if question.type != "cloze":
        return block_html(question.question)
    # A brace in the sentence could open a blank of its own.
    before, after = (inline_html(part).replace("{", "&#123;") for part in around_blanks(question))
    answers = "~".join(f"={inline_html(a).translate(_IN_BLANK)}" for a in typed_answers(question))
    return f"<p>{before}{{{decimal(question.points)}:SHORTANSWER:{answers}}}{after}</p>"


def _answers(question: Question) -> list[Any]:
    match question.type:
        case "multiple_choice":
            options = [
                _answer(inline_html(o), o == question.answer, "html") for o in question.options
            ]
            return [E.single("true"), E.shuffleanswers("false"), E.answernumbering("abc"), *options]
        case "true_false":
            return [_answer(word.lower(), word == question.answer) for word in choices(question)]
        case "short_answer":
            return [E.usecase("0"), *(_answer(text, True) for text in typed_answers(question))]
        case "open":
            model = _html("graderinfo", block_html(model_answer(question)))
            return [E.responseformat("editor"), E.responsefieldlines("10"), model]
        case "matching":
            pairs = [
                _html("subquestion", inline_html(left), E.answer(E.text(one_line(right))))
                for left, right in question.pairs
            ]
            return [E.shuffleanswers("true"), *pairs]
    return []


def _answer(text: str, right: bool, format: str = "plain_text") -> Any:
    return E.answer(E.text(text), fraction="100" if right else "0", format=format)


def _html(tag: str, html: str, *children: Any) -> Any:
    return E(tag, E.text(html), *children, format="html")
