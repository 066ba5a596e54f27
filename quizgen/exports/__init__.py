"""Write questions in the formats that an LMS takes, and read the project's own formats back."""

from quizgen.exports.destinations import DESTINATIONS, Destination
from quizgen.exports.formats import FORMATS, Format, export, losses
from quizgen.exports.quiz import Quiz
from quizgen.exports.reading import read_questions
from quizgen.exports.validation import validate

__all__ = [
    "DESTINATIONS",
    "FORMATS",
    "Destination",
    "Format",
    "Quiz",
    "export",
    "losses",
    "read_questions",
    "validate",
]
