import re

import pytest

from quizgen.readers.speech import read_transcript
from worker.benchmarks import breaks

TALK = (
    "okay so um the heart has four chambers the the upper two are "
    "called the atria and the lower two "
    "are called the ventricles now why is the left side thicker it "
    "has to push blood around the whole "
    "body this was first described by william harvey in london"
)


def automatic(text, size=7):
    words = text.split()
    lines = (" ".join(words[at : at + size]) for at in range(0, len(words), size))
    return "\n".join(f"0:{3 * n:02}\n{line}" for n, line in enumerate(lines))


@pytest.mark.parametrize("text", [automatic(TALK), automatic(TALK.upper()), TALK])
def test_automatic_captions_get_sentences_and_capitals(text):
    prose = read_transcript(text).text
    assert prose.startswith("The heart has four chambers. The upper two are called the atria")
    assert prose.endswith(". This was first described by William Harvey in London.")


def test_no_sentence_runs_on_and_no_word_is_lost():
    said = " ".join(f"salt{n}" for n in range(140))
    prose = read_transcript(automatic(said)).text
    assert re.findall(r"\w+", prose.lower()) == said.split()
    assert max(len(sentence.split()) for sentence in re.split(r"[.?]", prose)) <= 40


def test_a_long_pause_makes_a_break():
    def read(start):
        first = "0:00:00.000,0:00:02.000\nwe measured the speed of the ball"
        return read_transcript(
            f"{first}\n\n0:00:0{start}.000,0:00:09.000\nafter the bounce we measured its height"
        ).text

    assert "ball. After" in read(6)
    assert "ball after" in read(2)


def test_a_condition_keeps_its_main_clause():
    said = "okay so if you heat the gas in the box then the pressure goes up and the lid pops off"
    assert "box, then the pressure goes up" in read_transcript(automatic(said)).text


def test_a_student_is_not_named_in_automatic_captions():
    said = "so what makes the energy not quite maria it is the mitochondria"
    prose = read_transcript(automatic(said)).text
    assert re.fullmatch(
        r"what makes the energy\?\s+not quite.\s+it is the mitochondria.", prose.lower()
    )


def test_breaks_are_found_in_lectures_that_were_not_trained_on(shared):
    figures = breaks.run(shared / "data" / "lectures", limit=1500)
    assert figures["breaks"]["f1"] > 0.55
