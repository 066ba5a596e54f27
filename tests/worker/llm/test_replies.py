import json

import pytest

from worker.llm import replies


@pytest.mark.parametrize(
    "form",
    [
        "Question: {}\nAnswer: {}",
        "**Question:** {}\n**Answer:** {}",
        "**Question**: {}\n**Answer**: {}",
    ],
)
@pytest.mark.parametrize(
    "pair",
    [
        ("What does 2**3 give?", "8"),
        ("What is (x + 1)**2 - 2 ** y?", "r**2"),
        ("What does **kwargs collect?", "keyword arguments"),
    ],
)
def test_stars_that_are_not_bold_are_kept(form, pair):
    assert replies.pairs(form.format(*pair)) == [pair]


def test_bold_may_hold_a_power_or_several_lines():
    reply = "**Question: What does 2**3 give?\nAnswer: 8**"
    assert replies.pairs(reply) == [("What does 2**3 give?", "8")]


def test_json_may_hold_braces_in_its_text():
    pair = {"question": 'What do {} and {"a": 1} make?', "answer": "a dict"}
    assert replies.pairs(json.dumps({"pairs": [pair]})) == [tuple(pair.values())]
