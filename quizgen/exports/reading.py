"""Read the project's own CSV and JSON Lines."""

import json
from collections.abc import Iterator
from typing import Any

from quizgen.exports.records import to_question
from quizgen.exports.sheet import sheet_records
from quizgen.readers.decoding import decode
from quizgen.readers.limits import MAX_BYTES, check_size
from quizgen.types import Question, UserError


def read_questions(data: bytes, name: str) -> list[Question]:
    """Every question of a file. A UserError names the row, and leaves the name to the caller."""
    check_size(len(data), MAX_BYTES)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise UserError("The file is not CSV or JSON Lines: save the questions as CSV UTF-8.")
    text = decode(data) if data else ""
    if not text.strip():
        raise UserError("The file is empty.")
    is_json = text.lstrip().startswith("{") or name.lower().endswith((".jsonl", ".json"))
    questions = []
    for place, record in _json_records(text) if is_json else sheet_records(text):
        try:
            questions.append(to_question(record))
        except UserError as error:
            raise UserError(f"{place}: {error}") from error
    if not questions:
        raise UserError("The file has a header row and no questions.")
    return questions


def _json_records(text: str) -> Iterator[tuple[str, dict[str, Any]]]:
    # As bytes, only CR and LF end a line; a JSON string may hold Unicode's other line breaks.
    for number, line in enumerate(text.encode(errors="replace").splitlines(), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            json.dumps(record, ensure_ascii=False).encode()  # Half a surrogate pair is not text.
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise UserError(f"Line {number}: This is not one whole, valid JSON object.")
        yield f"Line {number}", {key.strip().lower(): value for key, value in record.items()}
