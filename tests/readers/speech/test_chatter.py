import pytest

from quizgen.readers.speech import is_chatter


@pytest.mark.parametrize(
    "sentence",
    [
        "Good morning, everyone.",
        "Can you all hear me?",
        "I think you’re on mute.",
        "The essay is due on Friday at five.",
        "My office hours have moved to room 12.",
        "Let's go to the next slide.",
        "Today we're going to talk about cells.",
        "Any questions so far?",
        "Some of you said the nucleus.",
        "OK, great.",
    ],
)
def test_talk_around_the_lesson_is_chatter(sentence):
    assert is_chatter(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "The market crashed on Tuesday.",
        "The test fails due to rounding.",
        "Thanks to its shape, the enzyme binds one substrate.",
        "Plates slide past each other at a transform fault.",
        "Midterm elections fall between presidential ones.",
        "Electrons hold on tightly in this class of compounds.",
        "We'll talk about osmosis, which is the diffusion of water.",
        "Last lecture we saw that heat flows from hot to cold.",
    ],
)
def test_teaching_is_not(sentence):
    assert not is_chatter(sentence)
