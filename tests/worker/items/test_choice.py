"""Multiple choice."""

from collections import Counter

import pytest

from quizgen.types import BLANK, Question
from worker import items
from worker.benchmarks.options import faults
from worker.items.choice import gives_away

pytestmark = pytest.mark.models

ORGANELLES = {"nucleus", "mitochondrion", "ribosome", "lysosome", "chloroplast", "vacuole"}
PROTEINS = ("Which organelle assembles proteins?", "the ribosome", "multiple_choice")


def wrong(question):
    assert len(question.options) == 4
    return [option for option in question.options if option != question.answer]


def test_a_term_is_offered_among_its_siblings(lesson):
    shaped = lesson.shape(*PROTEINS)
    siblings = tuple(f"the {name[:6]}" for name in ORGANELLES - {"ribosome"})
    assert all(option.startswith(siblings) for option in wrong(shaped))
    assert "assembles proteins from amino acids" in shaped.feedback


def test_a_definition_asks_for_its_term_or_is_offered_among_other_definitions(lesson):
    answer = "the organelle that digests worn-out parts of the cell"
    asked = ("What is the lysosome?", answer, "multiple_choice")
    turned = lesson.shape(*asked)
    assert BLANK in turned.question and "lysosome" in turned.answer
    shaped = lesson.shape(*asked, lenient=True)
    assert shaped.answer == answer
    assert all(len(option.split()) > 3 and "digests" not in option for option in wrong(shaped))


def test_an_action_is_offered_among_actions_in_its_tense(lesson):
    shaped = lesson.shape(
        "What is the job of the ribosome?",
        "to assemble proteins from amino acids",
        PROTEINS[2],
        lenient=True,
    )
    assert all(option.startswith("to ") for option in shaped.options)
    assert not any("assemble proteins" in option for option in wrong(shaped))


def test_a_synonym_of_the_answer_is_no_distractor(lesson):
    question = "What controls what enters the cytoplasm?"
    shaped = lesson.shape(question, "the cell membrane", "multiple_choice", lenient=True)
    assert not any("membrane" in option for option in wrong(shaped))


@pytest.mark.parametrize(
    ("question", "answer"),
    [("Who lost the key to the treasury?", "the King"), ("Who carried the key back?", "the fox")],
)
def test_one_king_is_at_most_one_option(story, question, answer):
    options = story.shape(question, answer, "multiple_choice").options
    assert sum("king" in option.lower() or "Olav" in option for option in options) <= 1
    assert not any(thing in option for option in options for thing in ("castle", "key", "pot"))


def test_a_feeling_is_offered_among_contrasting_ones(story):
    shaped = story.shape("How did the king feel about the empty hook?", "angry", "multiple_choice")
    assert all(" " not in option for option in wrong(shaped))
    assert not {"furious", "annoyed", "sad", "disappointed", "worried"} & set(shaped.options)


def test_a_year_is_not_always_in_the_middle(lesson):
    ranks = set()
    for seed in range(16):
        shaped = lesson.shape("When were cells first described?", "in 1665", PROTEINS[2], seed=seed)
        assert all(1600 < int(option.removeprefix("in ")) < 1730 for option in wrong(shaped))
        ranks.add(sorted(shaped.options).index("in 1665"))
    assert ranks == {0, 1, 2, 3}


def test_the_answer_takes_each_place_equally_often(lesson):
    written = []
    for seed in range(24):
        pair = ("How many chromosomes does a body cell have?", "46", "multiple_choice")
        written.append(lesson.shape(*pair, seed=seed, written=written))
    places = Counter(question.options.index("46") for question in written)
    assert len(places) == 4 and max(places.values()) - min(places.values()) <= 2


@pytest.mark.parametrize(
    ("question", "answer", "given_away"),
    [
        ("What is the excessive extension of a joint called?", "hyperextension", True),
        ("Which motion brings the forearm to the pronated position?", "pronation", True),
        ("Which motion turns the palm backward?", "pronation", False),
    ],
)
def test_a_shared_root_gives_the_answer_away(question, answer, given_away):
    assert gives_away(question, answer, ["abduction", "flexion", "supination"]) == given_away


def test_the_same_seed_gives_the_same_question(lesson):
    assert lesson.shape(*PROTEINS, seed=3) == lesson.shape(*PROTEINS, seed=3)


def test_other_distractors_are_new(lesson):
    first = lesson.shape(*PROTEINS)
    second = items.shape(lesson.analysis, first, "multiple_choice", avoid=wrong(first))
    assert second.question == first.question
    assert not set(wrong(first)) & set(wrong(second))


def test_no_option_is_offered_that_is_the_answer_or_holds_it(text, monkeypatch):
    proposed = ("Mia", "little Mia", "this girl")
    monkeypatch.setattr("worker.items.proposals.wrong_options", lambda *_: proposed)
    with pytest.raises(items.Unfit, match="too few wrong answers"):
        text("Mia fed her goat.\n\nIt slept.", "story").shape(
            "Who fed the goat?", "Mia", PROTEINS[2]
        )


def test_the_benchmark_counts_each_fault():
    def asked(question, *options):
        return Question(question, options[0], "multiple_choice", options=list(options))

    figures = faults(
        [
            asked("Who came?", "the King", "King Olav", "the miller"),
            asked(
                "Which lipase is gastric?", "gastric lipase", "lingual lipase", "pancreatic lipase"
            ),
            asked("Who came?", "the old shepherd", "the fox", "the miller"),
            asked("Who came?", "the fox", "the cook", "the miller"),
        ]
    )
    assert [figures[name] for name in ("overlapping", "giveaway", "longest_is_right")] == [0.25] * 3
