"""Speech to prose: captions and transcripts become paragraphs of clean, timed sentences."""

from __future__ import annotations

from quizgen.readers.speech.chatter import is_chatter
from quizgen.readers.speech.cues import find_cues
from quizgen.readers.speech.fillers import has_filler
from quizgen.readers.speech.prose import lay_out
from quizgen.readers.speech.sentences import read_sentences
from quizgen.readers.speech.speakers import label_speakers
from quizgen.readers.speech.words import read_words
from quizgen.types import Document

__all__ = ["has_filler", "is_chatter", "read_transcript"]


def read_transcript(text: str, title: str = "") -> Document | None:
    """The lecture in `text`, or None when the text is not captions or a transcript."""
    cues = find_cues(text)
    if cues is None:
        return None
    return lay_out(read_sentences(read_words(label_speakers(cues))), title)
