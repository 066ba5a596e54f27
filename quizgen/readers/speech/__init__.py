"""Speech to prose: captions and transcripts become paragraphs of clean, timed sentences."""

from __future__ import annotations

from dataclasses import replace

from quizgen.readers.speech.chatter import is_chatter
from quizgen.readers.speech.cues import find_cues, without_cut_cue
from quizgen.readers.speech.fillers import has_filler
from quizgen.readers.speech.prose import lay_out
from quizgen.readers.speech.sentences import read_sentences
from quizgen.readers.speech.speakers import label_speakers
from quizgen.readers.speech.words import read_words
from quizgen.types import Document

__all__ = ["has_filler", "is_chatter", "read_transcript"]


def read_transcript(text: str, title: str = "") -> Document | None:
    """The lecture in `text`, or None when the text is not captions or a transcript."""
    whole = without_cut_cue(text)
    cues = find_cues(whole)
    if cues is None:
        return None
    lecture = lay_out(read_sentences(read_words(label_speakers(cues))), title)
    if whole != text:
        return replace(lecture, warnings=("The captions are cut off, so their end is missing.",))
    return lecture
