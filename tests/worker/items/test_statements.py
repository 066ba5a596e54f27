"""True/false, cloze and matching."""

from itertools import combinations

import pytest

from quizgen.types import BLANK, Question
from worker import items
from worker.items.forms import form_of
from worker.items.frames import frame_of
from worker.items.item import Item
from worker.items.statements import cleaned

pytestmark = pytest.mark.models

PROTEINS = ("Which organelle assembles proteins?", "the ribosome")


def after(answer):
    return [Question("So it is.", answer, "true_false")] * 2


@pytest.mark.parametrize(
    ("question", "answer", "statement"),
    [
        ("Who stole the key?", "the fox", "The fox stole the key."),
        ("What did the fox steal?", "a key", "The fox stole a key."),
        ("Why did Ben run?", "he saw a wolf", "Ben ran because he saw a wolf."),
        ("Where did the miller live?", "in a mill", "The miller lived in a mill."),
        ("How did Mia feel when it rained?", "sad", "Mia felt sad when it rained."),
        ("What happened when Mia sang?", "the cat ran out", "When Mia sang, the cat ran out."),
        ("What happens to ice when warmed?", "it turns soft", "Ice turns soft when warmed."),
        ("Why was Ben afraid?", "he saw a wolf", "Ben was afraid because he saw a wolf."),
        ("What is a young goat called?", "a kid", "A young goat is called a kid."),
        ("What do plants depend on?", "sunlight", "Plants depend on sunlight."),
    ],
)
def test_a_pair_becomes_a_statement(story, question, answer, statement):
    item = Item(story.analysis, story.pair(question, answer))
    form = form_of(item)
    assert frame_of(item.asked, form).fill(form.text) == statement


def test_a_sentence_loses_its_connective_or_is_not_used(lesson):
    index = next(s.index for s in lesson.analysis.sentences if "osmosis" in s.text)
    assert cleaned(lesson.analysis, index) == "Osmosis is the diffusion of water across a membrane."
    assert cleaned(lesson.analysis, index + 1) is None


def test_a_false_statement_differs_from_the_true_one_in_one_fact(lesson):
    true = lesson.shape(*PROTEINS, "true_false", written=after("False"))
    false = lesson.shape(*PROTEINS, "true_false", written=after("True"))
    assert (true.answer, false.answer) == ("True", "False")
    words = zip(true.question.split(), false.question.split(), strict=True)
    assert [one for one, other in words if one != other] == ["ribosome"]
    assert false.feedback.startswith("False.") and "The ribosome is" in false.feedback


def test_an_effect_is_made_false_by_its_opposite(lesson):
    pair = ("What does exercise do?", "increases the number of mitochondria in muscle")
    shaped = lesson.shape(*pair, "true_false", written=after("True"))
    assert shaped.question == "Exercise decreases the number of mitochondria in muscle."


def test_true_and_false_come_equally_often(lesson):
    written = []
    for seed in range(12):
        pair = ("When were cells first described?", "in 1665", "true_false")
        written.append(lesson.shape(*pair, seed=seed, written=written))
    assert 5 <= sum(question.answer == "True" for question in written) <= 7
    assert all(("1665" in q.question) == (q.answer == "True") for q in written)


def test_a_cloze_blanks_the_term_once(lesson):
    shaped = lesson.shape(*PROTEINS, "cloze")
    assert (
        shaped.question == f"The {BLANK} is the organelle that assembles proteins from amino acids."
    )
    assert shaped.answer == "ribosome"
    assert lesson.shape(*PROTEINS, "cloze", written=[shaped]).answer != "ribosome"


def test_a_definition_gives_a_cloze_on_its_term(lesson):
    shaped = lesson.shape("What is osmosis?", "the diffusion of water across a membrane", "cloze")
    assert shaped.question == f"{BLANK} is the diffusion of water across a membrane."
    assert shaped.answer == "osmosis"


def test_a_cloze_hides_its_abbreviation_and_accepts_it(lesson):
    shaped = lesson.shape(
        "What do cells spend when they do work?", "adenosine triphosphate", "cloze"
    )
    assert "ATP" not in shaped.question and "ATP" in shaped.accepted


def test_one_of_a_list_is_not_blanked(text):
    source = text(
        "Farmers in the dry north kept sheep, goats and camels.\n\nRain was rare.", "courseware"
    )
    with pytest.raises(items.Unfit):
        source.shape("Which of their animals gave wool?", "sheep", "cloze")


def test_terms_are_matched_with_their_definitions_once(lesson):
    first = lesson.shape(*PROTEINS, "matching")
    second = lesson.shape(*PROTEINS, "matching", written=[first])
    assert ("ribosome", "the organelle that assembles proteins from amino acids") in first.pairs
    assert not dict(first.pairs).keys() & dict(second.pairs).keys()
    for question in (first, second):
        assert len(question.pairs) >= 3
        for left, right in question.pairs:
            assert left not in right
            assert any(left in piece.text and right in piece.text for piece in question.evidence)
    with pytest.raises(items.Unfit, match="used them up"):
        lesson.shape(*PROTEINS, "matching", written=[first, second])


def test_characters_are_matched_with_what_they_did(story):
    shaped = story.shape("Who emptied every pot?", "the cook", "matching")
    assert ("the cook", "emptied every pot in the kitchen") in shaped.pairs
    assert not any(
        "king" in a.lower() and "king" in b.lower() for a, b in combinations(dict(shaped.pairs), 2)
    )
