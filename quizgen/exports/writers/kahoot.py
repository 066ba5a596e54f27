"""Kahoot's spreadsheet template, which takes short choice questions only."""

import io
import re
from dataclasses import replace

from quizgen.exports.fitting import LeftOut, Note
from quizgen.exports.quiz import Quiz, choices, one_line
from quizgen.types import Question

# Kahoot's templates disagree on the limits. The smaller pair satisfies both.
_MAX_QUESTION, _MAX_OPTION = 95, 60
_OPTIONS = 4
_SECONDS = 30
_HEADER_ROW = 8
_HEADERS = (
    "Question - max 120 characters",
    *(f"Answer {number} - max 75 characters" for number in range(1, _OPTIONS + 1)),
    "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs",
    "Correct answer(s) - choose at least one",
)


def fit(question: Question, note: Note) -> Question:
    if question.type not in ("multiple_choice", "true_false"):
        raise LeftOut("Kahoot takes only multiple-choice and true/false questions")
    if len(one_line(question.question)) > _MAX_QUESTION:
        raise LeftOut(f"Kahoot takes at most {_MAX_QUESTION} characters in a question")
    options = choices(question)
    wrong = [o for o in options if o != question.answer and len(one_line(o)) <= _MAX_OPTION]
    if len(one_line(question.answer)) > _MAX_OPTION or not wrong:
        raise LeftOut(f"Kahoot takes at most {_MAX_OPTION} characters in an option")
    kept = [option for option in options if option in (question.answer, *wrong[: _OPTIONS - 1])]
    if kept != options:
        note(
            f"Kahoot takes {_OPTIONS} options of at most {_MAX_OPTION} characters, so the wrong "
            "options that do not fit are dropped"
        )
    if question.feedback:
        note("Kahoot has no feedback, so it is dropped")
    if question.points != 1:
        note("Kahoot sets its own points, so every question is worth the same")
    return replace(question, options=kept)


def write(quiz: Quiz) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    sheet = book.worksheets[0]
    for column, header in enumerate(_HEADERS, 2):
        width = 60 if column == 2 else 30
        sheet.column_dimensions[sheet.cell(_HEADER_ROW, column, header).column_letter].width = width
    for number, question in enumerate(quiz.questions, 1):
        row = _HEADER_ROW + number
        sheet.cell(row, 1, number)
        for column, text in enumerate((question.question, *question.options), 2):
            # In a workbook _x0041_ stands for A, and a leading = would make a formula.
            literal = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", one_line(text))
            sheet.cell(row, column, literal).data_type = "s"
        sheet.cell(row, _OPTIONS + 3, _SECONDS)
        sheet.cell(row, _OPTIONS + 4, question.options.index(question.answer) + 1)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
