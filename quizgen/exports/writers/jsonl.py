"""JSON Lines: one question a line, with every field that applies."""

import json

from quizgen.exports.quiz import Quiz

#: JSON allows these in a string, but many programs end a line at them.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def write(quiz: Quiz) -> bytes:
    lines = (json.dumps(question.to_dict(), ensure_ascii=False) for question in quiz.questions)
    return "".join(f"{line}\n" for line in lines).translate(_LINE_BREAKS).encode()
