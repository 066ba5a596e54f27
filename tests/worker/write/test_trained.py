"""The trained writer, on the real model."""

import pytest

from quizgen.readers import read_text
from worker.analysis import analyse
from worker.drafts import Point
from worker.write import trained

pytestmark = pytest.mark.models

TAUGHT = "A catalyst is a substance that speeds up a reaction without being used up."
CHAT = "So this one here is the number that we got before, which is about twelve."


def drafts(text, **options):
    point = Point((0,), 1, "definition", **options)
    return trained.write(analyse(read_text(text), "lecture"), [point])


def test_a_definition_is_worth_a_question_and_board_work_is_not():
    (taught,), (chat,) = drafts(TAUGHT), drafts(CHAT)
    assert taught.worth > 0 > chat.worth
    assert taught.question == "What is a catalyst?"
    assert {draft.worth for draft in drafts(TAUGHT, wide=True)} == {taught.worth}
