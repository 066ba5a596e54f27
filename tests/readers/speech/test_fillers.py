import pytest

from quizgen.readers.speech import has_filler
from quizgen.readers.speech.fillers import tidy


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("Um, the cell, uh, divides.", "The cell divides."),
        ("Okay, so the the nucleus holds DNA, right?", "The nucleus holds DNA."),
        ("The, um, the enzyme is, you know, a catalyst.", "The enzyme is a catalyst."),
        ("Th- the p-p-protein folds.", "The protein folds."),
        ("We have-- we have two of the of the gases.", "We have two of the gases."),
        ("It's a-- the heart has four chambers.", "The heart has four chambers."),
        (
            "It holds for all the assets-- or for all the portfolios.",
            "It holds for all the portfolios.",
        ),
        ("Blood enters the left, sorry, the right atrium.", "Blood enters the right atrium."),
        ("It fell in 1452, sorry, 1453.", "It fell in 1453."),
        ("Water is basically gonna sort of evaporate.", "Water is going to evaporate."),
        ("It takes like 20 minutes.", "It takes 20 minutes."),
        ("The foil is really, really thin.", "The foil is really thin."),
        ("As you can see on this slide, ice floats.", "Ice floats."),
        ("Not quite, it is the mitochondria.", "It is the mitochondria."),
        ("So pH measures acidity.", "pH measures acidity."),
        ("Um, uh...", ""),
    ],
)
def test_speech_becomes_a_written_sentence(spoken, written):
    assert tidy(spoken) == written
    assert not has_filler(written)


@pytest.mark.parametrize(
    "sentence",
    [
        "A cell is 5 um wide.",
        "The ER folds proteins.",
        "What kind of bond is it?",
        "A whale is a kind of mammal.",
        "An atom is like a solar system.",
        "If you know the mass, you know the weight.",
        "He had had enough of Bora Bora.",
        "Pre- and postwar prices differ, so re-read them.",
        "So far nobody has found one.",
        "Right angles measure 90 degrees.",
        "No gas escapes.",
        "By work, I mean force times distance.",
        "The T-tubules open and more and more calcium enters.",
        "The area is x times x times pi.",
        "Type cd dot dot to go up.",
    ],
)
def test_words_that_are_meant_stay(sentence):
    assert tidy(sentence) == sentence
    assert not has_filler(sentence)


@pytest.mark.parametrize(
    "text",
    [
        "What is, um, a cell?",
        "What is the the cell?",
        "What is kind of a cell?",
        "It boils, right?",
    ],
)
def test_fillers_are_found(text):
    assert has_filler(text)
