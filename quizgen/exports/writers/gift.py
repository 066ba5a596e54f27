"""GIFT, Moodle's plain-text format."""

import re
from dataclasses import replace

from quizgen.exports.fitting import Note, model_in_feedback
from quizgen.exports.markup import block_html, inline_html
from quizgen.exports.moodle_rules import category, fit_moodle, typed_answers
from quizgen.exports.quiz import Quiz, accepted_answers, around_blanks, one_line, short_name
from quizgen.types import BLANK, Question


def fit(question: Question, note: Note) -> Question:
    question = fit_moodle(question, note)
    if question.points != 1:
        note("GIFT has no points, so every question is worth 1")
    typed = question.type in ("short_answer", "cloze")
    if typed and any("->" in answer for answer in accepted_answers(question)):
        note("GIFT cannot hold -> in a typed answer, so the question becomes an open one")
        question = replace(question, type="open")
    return model_in_feedback(question, note, "GIFT")


def write(quiz: Quiz) -> bytes:
    blocks = [f"$CATEGORY: {category(quiz)}"]
    if quiz.passage:
        blocks.append(f"::Passage::[html]{_escape(block_html(quiz.passage))}")
    blocks += map(_question, quiz.questions)
    return ("\n\n".join(blocks) + "\n").encode()


def _question(question: Question) -> str:
    lines = _answers(question)
    if question.feedback:
        lines.append(f"####{_html(question.feedback)}")
    answers = "{" + "".join(f"\n\t{line}" for line in lines) + ("\n}" if lines else "}")
    before, after = question.question, ""
    if question.type == "cloze":
        before, after = around_blanks(question)
        # Moodle draws the blank only when text follows it. Other parsers would take that text
        # for a comment or a format if it began with // or [.
        if not before.strip() or not after.strip() or after.lstrip().startswith(("//", "[")):
            before, after = before + BLANK + after, ""
    head = f"// [id:{question.id}]\n::{_escape(short_name(question))}::"
    return head + _html(before) + answers + _escape(inline_html(after))


def _answers(question: Question) -> list[str]:
    match question.type:
        case "multiple_choice":
            return [("=" if o == question.answer else "~") + _html(o) for o in question.options]
        case "true_false":
            return [question.answer.upper()]
        case "short_answer" | "cloze":
            return [f"={_plain(answer)}" for answer in typed_answers(question)]
        case "matching":
            return [
                f"={_html(left)} -> {_escape(one_line(right))}" for left, right in question.pairs
            ]
    return []


def _plain(answer: str) -> str:
    """A typed answer, behind a prefix where its start would be read as a weight or a format."""
    return {"%": "%100%", "[": "[plain]"}.get(answer[0], "") + _escape(answer)


def _html(text: str) -> str:
    # As HTML, the text holds no line break and no ->, and a leading %50% is not a weight.
    return "[html]" + _escape(inline_html(text))


def _escape(text: str) -> str:
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", text)
