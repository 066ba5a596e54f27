import pytest

from quizgen.types import Document, Question, Request
from worker import pipeline
from worker.analysis import Analysis
from worker.drafts import Context, Point
from worker.write import rules

pytestmark = pytest.mark.models


def drafts(text, kind="lecture"):
    """The drafts for the last sentence."""
    analysis = Analysis(Document(text, kind), kind)
    point = Point((len(analysis.sentences) - 1,), 1)
    return rules.write(analysis, [point], Request(), Context())


def pairs(text, kind="lecture"):
    return [f"{one.question} {one.answer}" for one in drafts(text, kind) if not one.fault]


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        (
            "Engineers can add carbon to harden the steel.",
            "Why can engineers add carbon? to harden the steel",
        ),
        (
            "Engineers can add carbon to harden the steel.",
            "What can engineers add to harden the steel? carbon",
        ),
        (
            "The colonists boycotted British tea because Parliament taxed it.",
            "Why did the colonists boycott British tea? because Parliament taxed it",
        ),
        (
            "A catalyst speeds up a reaction by lowering the activation energy.",
            "How does a catalyst speed up a reaction? by lowering the activation energy",
        ),
        (
            "Steel production increased by 40 percent.",
            "To what extent did steel production increase? by 40 percent",
        ),
        (
            "The Erie Canal was completed in 1825.",
            "When was the Erie Canal completed? in 1825",
        ),
        (
            "Bile is stored in the gallbladder.",
            "Where is bile stored? in the gallbladder",
        ),
        (
            "An enzyme is a protein that speeds up a chemical reaction.",
            "What is an enzyme? a protein that speeds up a chemical reaction",
        ),
        (
            "Noble gases don't form bonds because their outer shells are full.",
            "Why do noble gases not form bonds? because their outer shells are full",
        ),
        (
            "The central nervous system consists of the brain and the spinal cord.",
            "What does the central nervous system consist of? the brain and the spinal cord",
        ),
        (
            "If interest rates rise, bond prices fall.",
            "What happens if interest rates rise? bond prices fall",
        ),
        (
            "We measure the pressure by using a mercury column.",
            "How is the pressure measured? by using a mercury column",
        ),
        (
            "Helium is a noble gas. It escapes from the atmosphere because its atoms are light.",
            "Why does helium escape from the atmosphere? because its atoms are light",
        ),
        (
            "A liquid turns into a gas, and we call that evaporation.",
            "What is it called when a liquid turns into a gas? evaporation",
        ),
    ],
)
def test_a_statement_becomes_a_question(text, pair):
    assert pair in pairs(text)


def test_a_story_asks_about_its_people_in_the_past_tense():
    text = "The miller was poor. He sold his horse because the winter was long."
    assert pairs(text, "story")[0] == (
        "Why did the miller sell his horse? because the winter was long"
    )


@pytest.mark.parametrize(
    "text",
    [
        "This makes them much harder to break.",
        "We will talk about the kidneys next week.",
        "Does a heavier ball fall faster than a light one?",
        "Some people believe that vaccines cause autism.",
        "Here the red curve crosses the horizontal axis.",
    ],
)
def test_nothing_sound_comes_of_what_is_unclear_or_not_asserted(text):
    assert not [pair for pair in pairs(text) if "believe" not in pair]


def test_an_answer_points_at_its_words_in_the_document():
    text = "Welcome.\nThe   pancreas releases\ninsulin because blood sugar rises after a meal."
    found = drafts(text)
    assert 1 < len(found) <= 3
    for draft in found:
        quoted = text[draft.point.answer.start : draft.point.answer.end]
        assert quoted.lower().split() == draft.answer.lower().split()


def test_a_question_is_never_overlong():
    subject = "The " + " and the ".join(f"{n} old stone bridges" for n in range(2, 9))
    found = drafts(f"{subject} collapsed because the river flooded.")
    assert all(len(draft.question.split()) <= 22 for draft in found)
    assert found


def test_a_draft_with_a_fault_is_shown_only_on_request_and_with_its_reason():
    document = Document("They dissolve quickly in warm water.", "lecture")

    def questions(**options):
        events = pipeline.generate(document, Request(method="rules", **options))
        return [event for event in events if isinstance(event, Question)]

    assert questions() == []
    assert [one.rejected for one in questions(all=True)] == ["It does not say what “they” means."]
