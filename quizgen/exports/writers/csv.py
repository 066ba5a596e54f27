"""The project's own CSV: a row for each question, and a cell for each option, variant and side."""

import csv
import io

from quizgen.exports.cells import guard, guard_items, guard_question
from quizgen.exports.quiz import Quiz, decimal, derived_id
from quizgen.types import Question

_FIRST = ("type", "question", "answer")
_MIDDLE = ("feedback", "points", "objective", "attribute", "scope", "explicitness", "locator")
_LAST = ("plan", "method", "model", "score", "rejected", "id")


def write(quiz: Quiz) -> bytes:
    def numbered(field: str, *names: str) -> list[str]:
        count = max((len(getattr(question, field)) for question in quiz.questions), default=0)
        return [f"{name} {number}" for number in range(1, count + 1) for name in names]

    columns = [
        *_FIRST,
        *numbered("options", "option"),
        *numbered("accepted", "accepted"),
        *numbered("pairs", "left", "right"),
        *_MIDDLE,
        *numbered("evidence", "evidence", "start", "end"),
        *_LAST,
    ]
    out = io.StringIO()
    writer = csv.DictWriter(out, columns, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows(map(_row, quiz.questions))
    # Without the byte order mark, Excel garbles accents.
    return out.getvalue().encode("utf-8-sig")


def _row(question: Question) -> dict[str, str]:
    row = {name: _cell(getattr(question, name)) for name in (*_FIRST, *_MIDDLE, *_LAST)}
    row["question"] = guard_question(question.question)
    # Written out, a derived id keeps the question's identity when its wording is edited.
    row["id"] = guard(question.id or derived_id(question))
    lists = {
        "option": question.options,
        "accepted": question.accepted,
        "left": [left for left, _ in question.pairs],
        "right": [right for _, right in question.pairs],
    }
    for name, items in lists.items():
        row |= {f"{name} {n}": cell for n, cell in enumerate(guard_items(items), 1)}
    for number, piece in enumerate(question.evidence, 1):
        row[f"evidence {number}"] = guard(piece.text)
        row[f"start {number}"], row[f"end {number}"] = str(piece.start), str(piece.end)
    return row


def _cell(value: str | float | None) -> str:
    if value is None:
        return ""
    return guard(value if isinstance(value, str) else decimal(value))
