"""Texts, and pairs written out for them, to be shaped with the real models."""

from dataclasses import replace

import pytest

from quizgen.exports.validation import validate
from quizgen.readers import read_text
from quizgen.types import Locator, Question
from worker import items
from worker.analysis import analyse
from worker.evidence import support

LESSON = """\
A cell holds many organelles. The nucleus is the organelle that stores the genetic material of the \
cell. The mitochondrion is the organelle that releases energy from glucose. The ribosome is the \
organelle that assembles proteins from amino acids. The lysosome is the organelle that digests \
worn-out parts of the cell. The chloroplast is the organelle that captures the energy of sunlight. \
The vacuole is a large sac that holds water and dissolved salts.

Cells spend adenosine triphosphate (ATP) whenever they do work. The cell membrane (also called the \
plasma membrane) is a thin barrier that controls what enters the cytoplasm. However, osmosis is \
the diffusion of water across a membrane. This needs no energy, as the figure shows.

Robert Hooke first described cells in 1665. A human body cell has 46 chromosomes. Exercise \
increases the number of mitochondria in muscle.
"""
STORY = """\
King Olav lived in a castle by the sea. One winter the King lost the key to the treasury. \
The king was angry when he found the empty hook. The miller searched the stables with a lantern. \
The cook emptied every pot in the kitchen. The shepherd dragged a net through the pond. \
Queen Astrid offered a bag of gold to the finder.

At last the fox carried the key back to the castle. "I found it in the snow," said the fox. \
King Olav gave the fox a silver collar.
"""


class Text:
    def __init__(self, text, kind):
        document = read_text(text)
        second = Locator(document.blocks[0].end, "page 2")
        self.analysis = analyse(replace(document, locators=(Locator(0, "page 1"), second)), kind)

    def pair(self, question, answer):
        sentences = [sentence.text for sentence in self.analysis.sentences]
        evidence = self.analysis.evidence(support(question, answer, sentences, most=1))
        return Question(question, answer, evidence=evidence)

    def shape(self, question, answer, type, **options):
        shaped = items.shape(self.analysis, self.pair(question, answer), type, **options)
        validate(shaped)
        return shaped


@pytest.fixture(scope="session")
def lesson():
    return Text(LESSON, "courseware")


@pytest.fixture(scope="session")
def story():
    return Text(STORY, "story")


@pytest.fixture
def text():
    return Text
