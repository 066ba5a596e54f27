"""The table of formats, and the two things to do with one."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from quizgen.exports.fitting import fit_quiz
from quizgen.exports.quiz import Quiz
from quizgen.types import UserError


@dataclass(frozen=True)
class Format:
    """A file format. Its writer is the module of the same name in `writers`."""

    label: str
    suffix: str
    media_type: str
    binary: bool = False
    holds_passage: bool = True
    #: One of the project's own formats, which take every question as it is.
    native: bool = False
    #: The most questions that the importer recommends for one file.
    most_questions: int | None = None


_TEXT = "text/plain; charset=utf-8"
_CSV = "text/csv; charset=utf-8"
_OFFICE = "application/vnd.openxmlformats-officedocument"

FORMATS: dict[str, Format] = {
    "text": Format("Plain text", ".txt", _TEXT, native=True),
    "jsonl": Format("JSON Lines", ".jsonl", "application/jsonl", holds_passage=False, native=True),
    "csv": Format("CSV", ".csv", _CSV, holds_passage=False, native=True),
    "qti12": Format("QTI 1.2", ".zip", "application/zip", binary=True),
    "qti21": Format("QTI 2.1", ".zip", "application/zip", binary=True),
    "moodle": Format("Moodle XML", ".xml", "application/xml"),
    "gift": Format("GIFT", ".gift", _TEXT),
    "brightspace": Format("Brightspace CSV", ".csv", _CSV, holds_passage=False),
    "blackboard": Format("Blackboard text", ".txt", _TEXT, holds_passage=False, most_questions=250),
    "kahoot": Format(
        "Kahoot spreadsheet",
        ".xlsx",
        f"{_OFFICE}.spreadsheetml.sheet",
        binary=True,
        holds_passage=False,
    ),
    "docx": Format("Word", ".docx", f"{_OFFICE}.wordprocessingml.document", binary=True),
}


def export(quiz: Quiz, format: str) -> bytes:
    """The quiz as a file. Raises UserError when the format can hold none of its questions."""
    fitted, notes = _fitted(quiz, format)
    if quiz.questions and not fitted.questions:
        raise UserError(f"{FORMATS[format].label} can hold none of these questions. {notes[0]}")
    return _writer(format).write(fitted)


def losses(quiz: Quiz, format: str) -> list[str]:
    """What the format cannot hold and what `export` does about it, a sentence for each."""
    fitted, notes = _fitted(quiz, format)
    target = FORMATS[format]
    if quiz.passage.strip() and not target.holds_passage:
        notes.append(f"{target.label} has no place for the passage, so it is left out.")
    if target.most_questions and len(fitted.questions) > target.most_questions:
        notes.append(
            f"An upload of more than {target.most_questions} questions may fail; all "
            f"{len(fitted.questions)} are written, so split the file if it does."
        )
    return notes


def _fitted(quiz: Quiz, format: str) -> tuple[Quiz, list[str]]:
    if format not in FORMATS:
        raise UserError(f"format must be one of {', '.join(FORMATS)}, not {format!r}.")
    return (quiz, []) if FORMATS[format].native else fit_quiz(quiz, _writer(format).fit)


def _writer(format: str) -> ModuleType:
    # Imported on use, so that writing CSV does not pay for loading a Word library.
    return import_module(f"quizgen.exports.writers.{format}")
