import pytest

from quizgen.types import ATTRIBUTES, EXPLICITNESS, QUESTION_TYPES, SCOPES, Document, Request
from worker.analysis import Analysis
from worker.shortfall import explain

STORY = Analysis(Document("The fox stole the key from the miller. " * 20), "story")


def said(shown, **options):
    return explain(STORY, Request.from_options({"count": 3, **options}), {None: shown}, [])


def test_the_choices_are_given_in_a_teachers_words():
    options = {"attribute": "causal", "explicitness": "implicit", "scope": "summary"}
    assert said(0, type=["cloze", "multiple_choice"], **options) == (
        "Only 0 of 3 questions: the text holds none of that kind (fill in the blank, "
        "multiple choice, about causes, read between the lines, answered across the text) "
        "that pass the checks."
    )


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("type", QUESTION_TYPES),
        ("attribute", ATTRIBUTES),
        ("explicitness", EXPLICITNESS),
        ("scope", SCOPES),
    ],
)
def test_every_choice_has_words_of_its_own(name, choices):
    assert len({said(1, **{name: choice}) for choice in choices}) == len(choices)


def test_the_checks_are_not_blamed_when_they_refused_nothing():
    assert said(2) == "Only 2 of 3 questions: nothing more to ask about was found in the text."
