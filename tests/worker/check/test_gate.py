"""The gate, on drafts that are written out here, with the real readers."""

import pytest

from quizgen.readers import read_text
from quizgen.types import Question, Request
from worker.analysis import analyse
from worker.check import gate
from worker.check.repeats import Asked
from worker.drafts import Draft, Point

pytestmark = pytest.mark.models

STORY = (
    "Ben lived with his aunt on a farm near Oslo. "
    "Ben hid the letter because he feared his aunt would sell the farm. "
    "He did not tell the postman. "
    "Later his aunt counted 12 sheep, and she was frightened by a wolf. "
    "Ben slammed the door and stamped his feet when the buyer came."
)
LESSON = (
    "Osmosis is the diffusion of water across a membrane. "
    "The three states of water are ice, liquid water and steam. "
    "This process needs no energy, as the figure shows."
)


def judged(question, answer, at=1, text=STORY, **options):
    analysis = analyse(read_text(text), "story" if text == STORY else "courseware")
    draft = Draft(Point((at,), 1), question, answer, -0.2)
    return gate.check(analysis, [draft], Request.from_options(options))[0]


def test_a_good_question_passes_with_its_labels():
    found = judged("Why did Ben hide the letter?", "he feared his aunt would sell the farm.")
    assert found.rejected is None
    assert (found.attribute, found.scope, found.explicitness) == ("causal", "local", "explicit")
    assert found.answer == "he feared his aunt would sell the farm"


def test_a_name_that_is_also_a_word_keeps_the_drafts_case():
    text = "In 1978, Carter met Begin and Sadat. He opened his speech with thanks."
    found = judged("How did Carter begin his speech to sadat?", "with thanks", text=text)
    assert found.question == "How did Carter begin his speech to Sadat?"


@pytest.mark.parametrize(
    ("question", "answer", "at", "reason"),
    [
        ("Why did Ben hide the the letter?", "he feared his aunt", 1, "repeats its own"),
        ("Why did Ben hide the lettre?", "he feared his aunt", 1, "“lettre” is not a word"),
        ("Ben hid the letter", "he feared his aunt", 1, "not a whole question"),
        ("Why did Ben hide this?", "he feared his aunt", 1, "what “this” means"),
        ("What did they count?", "12 sheep", 3, "what “they” means"),
        ("Who hid the letter from Ben?", "Ben", 1, "gives its answer away"),
        ("How many sheep did Ben's aunt count?", "20 sheep", 3, "a number"),
        ("Who did Ben tell?", "the postman", 2, "drops a “not”"),
        ("What did Ben hide?", "the farm", 1, "second reader answers “the letter”"),
    ],
)
def test_faults_are_named(question, answer, at, reason):
    assert reason in judged(question, answer, at).rejected


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("What does the figure show?", "the text itself"),
        ("What does the process need?", "the process"),
    ],
)
def test_a_lesson_question_must_stand_alone(question, reason):
    assert reason in judged(question, "no energy", 2, LESSON).rejected


def test_a_pronoun_gives_way_to_the_only_name():
    found = judged("Why did he hide the letter?", "he feared his aunt would sell the farm")
    assert (found.question, found.rejected) == ("Why did Ben hide the letter?", None)


def test_names_get_their_capitals_back():
    assert judged("where did ben live?", "a farm near oslo", 0).answer == "a farm near Oslo"


def test_a_cut_off_answer_is_completed_from_the_source():
    assert judged("Why did Ben hide the letter?", "he feared his aunt would sell").answer.endswith(
        "the farm"
    )
    listed = judged("What are the three states of water?", "ice", 1, LESSON)
    assert listed.answer == "ice, liquid water and steam"


def test_an_answer_does_not_open_as_a_relative_clause():
    text = "The filter holds silver, which kills bacteria."
    found = judged("What does silver do?", "which kills bacteria", 0, text)
    assert found.answer == "it kills bacteria"


def test_evidence_moves_to_where_the_answer_stands():
    assert judged("Where did Ben live with his aunt?", "on a farm near Oslo", at=1).evidence[0] == 0


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"attribute": "feeling"}, "not about feeling"),
        ({"scope": "summary"}, "One place"),
        ({"explicitness": "implicit"}, "right there"),
    ],
)
def test_controls_are_verified(options, reason):
    assert (
        reason
        in judged(
            "Why did Ben hide the letter?", "he feared his aunt would sell the farm", **options
        ).rejected
    )


def test_an_inference_is_implicit_and_a_synonym_is_not():
    inferred = judged("How did Ben feel when the buyer came?", "angry", 4, explicitness="implicit")
    assert (inferred.rejected, inferred.attribute) == (None, "feeling")
    swapped = judged(
        "How did Ben's aunt feel about the wolf?", "scared", 3, explicitness="implicit"
    )
    assert "only rewords" in swapped.rejected


def test_a_repeat_in_meaning_is_found():
    analysis = analyse(read_text(LESSON), "courseware")
    old = Question(
        "What is osmosis?",
        "the diffusion of water across a membrane",
        evidence=analysis.evidence([0]),
    )
    asked = Asked(analysis, [old])
    reverse = judged(
        "What is the diffusion of water across a membrane called?", "osmosis", 0, LESSON
    )
    other = judged("What are the three states of water?", "ice, liquid water and steam", 1, LESSON)
    assert asked.repeated(reverse) == "What is osmosis?"
    assert asked.repeated(other) is None
