"""Short answers, their accepted variants, open questions and feedback. No model runs."""

import pytest

from quizgen.types import Question
from worker import items

LONG = "the organelle that releases energy from glucose"


@pytest.mark.parametrize(
    ("question", "answer", "variants"),
    [
        ("What do cells spend?", "adenosine triphosphate", {"ATP"}),
        ("What do cells spend?", "ATP", {"adenosine triphosphate"}),
        ("What do cells spend?", "adenosine triphosphate (ATP)", {"ATP", "adenosine triphosphate"}),
        ("What is the barrier?", "the cell membrane", {"cell membrane", "plasma membrane"}),
        ("What releases energy?", "the mitochondrion", {"mitochondrion", "mitochondria"}),
        ("When were cells described?", "in 1665", {"1665"}),
        ("How many layers are there?", "two", {"2"}),
    ],
)
def test_accepts_what_means_the_same(lesson, question, answer, variants):
    assert variants <= set(lesson.shape(question, answer, "short_answer").accepted)


def test_accepts_a_title_that_only_one_character_has(story):
    accepted = story.shape("Who lost the key?", "the King", "short_answer").accepted
    assert {"King", "King Olav", "Olav"} <= set(accepted)


@pytest.mark.parametrize(
    ("source", "answer", "wrong"),
    [
        ("King Olav fought King Harald for the island.", "King Olav", "king"),
        ("They kept sheep, goats, or camels, and sold the wool.", "goats", "camels"),
        ("The heart (see Appendix) pumps blood.", "the heart", "appendix"),
        ("Then John Adams met Samuel Adams, and Adams left.", "John Adams", "adams"),
        ("The bone stores salts (mostly calcium).", "salts (mostly calcium)", "mostly calcium"),
    ],
)
def test_never_accepts_something_else(text, source, answer, wrong):
    accepted = text(source, "story").shape("What was it?", answer, "short_answer").accepted
    assert wrong not in map(str.lower, accepted)


def test_a_long_answer_is_open_and_never_marked(lesson):
    plain = lesson.shape("What is the mitochondrion?", LONG, None)
    assert (plain.type, plain.answer, plain.accepted) == ("open", LONG, [])
    with pytest.raises(items.Unfit, match="too long"):
        lesson.shape("What is the mitochondrion?", LONG, "short_answer")


def test_a_complete_head_phrase_becomes_the_short_answer(lesson):
    answer = "the vacuole, which holds water and salts"
    shaped = lesson.shape("What is the large sac called?", answer, "short_answer")
    assert shaped.answer == "the vacuole"
    assert {"vacuole", answer} <= set(shaped.accepted)


def test_a_list_is_not_cut_to_its_first_member(lesson):
    with pytest.raises(items.Unfit, match="too long"):
        lesson.shape(
            "What excretes?", "the liver, the kidneys, the lungs and the skin", "short_answer"
        )


def test_feedback_quotes_the_evidence_with_its_page(lesson):
    shaped = lesson.shape("Who first described cells?", "Robert Hooke", "open")
    quote = "“Robert Hooke first described cells in 1665.”"
    assert shaped.feedback == f"From the text: {quote} (page 2)"


def test_a_question_without_evidence_gets_no_options(lesson):
    with pytest.raises(items.Unfit, match="no evidence"):
        items.shape(lesson.analysis, Question("What stores genes?", "nucleus"), "multiple_choice")
