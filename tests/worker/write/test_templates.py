import json

import pytest

from quizgen.question_templates import shipped
from quizgen.types import Block, Document, Locator, Request
from worker.analysis import Analysis
from worker.benchmarks import lectures
from worker.drafts import Context, Point
from worker.write import templates

CAUSE = "The colonists boycotted British tea because Parliament taxed it."


def pairs(text, **context):
    analysis = Analysis(Document(text, "lecture"), "lecture")
    drafts = templates.write(analysis, [Point((0,), 1)], Request(), Context(**context))
    return [f"{draft.question} {draft.answer}" for draft in drafts if not draft.fault]


@pytest.mark.models
def test_questions_of_one_shape_make_one_template():
    learned = templates.learn(
        ["Why do plants need sunlight?", "Why did the king raise taxes?", "What is osmosis?"]
    )
    assert [(one["pattern"], one["count"]) for one in json.loads(json.dumps(learned))] == [
        ("Why <AUX> <ARG0> <V> <ARG1>?", 2),
        ("What <BE> <ARG1>?", 1),
    ]


@pytest.mark.models
@pytest.mark.parametrize(
    "questions",
    [[], ["?"], ["Is water wet?"], ["Name the capital of Peru?"], ["Why not now?"]],
)
def test_questions_that_fail_the_criteria_teach_nothing(questions):
    assert templates.learn(questions) == []


@pytest.mark.models
@pytest.mark.parametrize(
    ("text", "pair"),
    [
        (CAUSE, "Why did the colonists boycott British tea? because Parliament taxed it"),
        (
            "An isotope is an atom with a different number of neutrons.",
            "What is an isotope? an atom with a different number of neutrons",
        ),
        (
            "If interest rates rise, bond prices fall.",
            "What happens if interest rates rise? bond prices fall",
        ),
    ],
)
def test_the_shipped_templates_ask_and_answer(text, pair):
    assert pairs(text)[0] == pair


@pytest.mark.models
def test_a_course_gets_its_own_wording_until_it_switches_that_off():
    own = templates.learn(["For what reason did the senators reject the treaty?"])
    assert pairs(CAUSE, templates=own)[0].startswith(
        "For what reason did the colonists boycott British tea?"
    )
    off = [own[0]["pattern"]]
    assert pairs(CAUSE, templates=own, disabled_templates=off)[0].startswith("Why did")


@pytest.mark.models
def test_with_every_template_switched_off_nothing_is_asked():
    assert pairs(CAUSE, disabled_templates=[one["pattern"] for one in shipped()]) == []


def test_a_lecture_is_measured_ten_minutes_at_a_time():
    paragraphs = [f"{word} " * 200 for word in ("one", "two", "three", "four", "five")]
    starts = [sum(map(len, paragraphs[:number])) for number in range(6)]
    lecture = Document(
        "".join(paragraphs),
        "lecture",
        blocks=tuple(map(Block, starts, starts[1:])),
        locators=tuple(map(Locator, starts, ["0:00", "9:59", "1:00:00", "1:05:10", "1:10:00"])),
    )
    assert [
        [part.text[block.start : block.end] for block in part.blocks]
        for part in lectures.parts(lecture)
    ] == [paragraphs[:2], paragraphs[2:4]]
