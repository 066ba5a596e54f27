"""Versions A and B, and a question on paper."""

from dataclasses import replace

import pytest
from lxml import html

from courses.sheets import sheet
from courses.templatetags.paper import on_key, on_sheet
from quizgen.exports import Quiz
from quizgen.types import QUESTION_TYPES, Evidence, Question

PAIRS = [("a", "1"), ("b", "2"), ("c", "3")]


def choice(number, options=("w", "x", "y", "z")):
    return Question(
        f"Q{number}?", options[0], "multiple_choice", options=list(options), id=f"{number}"
    )


def layout(quiz, version):
    return [(item.question.id, item.right_letter) for item in sheet(quiz, version).items]


@pytest.mark.parametrize("count", [2, 3, 10])
def test_no_question_or_right_answer_has_the_same_place_in_a_and_b(count):
    for seed in "abcdef":
        quiz = Quiz("T", [choice(f"{seed}{n}") for n in range(count)], id=seed)
        a, b = layout(quiz, "A"), layout(quiz, "B")
        assert dict(a).keys() == dict(b).keys() and len(a) == count
        assert all(one[0] != other[0] for one, other in zip(a, b, strict=True))
        assert not set(a) & set(b)


def test_a_version_outlasts_a_new_title_and_a_mended_spelling_but_its_code_tells():
    quiz = Quiz("T", [choice(n) for n in range(8)], id="one")
    mended = [replace(q, question="New?", options=["w", "X", "y", "z"]) for q in quiz.questions]
    renamed, edited = replace(quiz, title="Other"), replace(quiz, questions=mended)
    assert layout(quiz, "B") == layout(renamed, "B") == layout(edited, "B")
    assert sheet(quiz, "B").code == sheet(renamed, "B").code != sheet(edited, "B").code
    assert layout(quiz, "") == [(str(n), "A") for n in range(8)]


@pytest.mark.parametrize("version", ["A", "B"])
def test_options_that_depend_on_their_place_keep_it(version):
    def shown(question):
        return [text for _, text in sheet(Quiz("T", [question]), version).items[0].choices]

    for number in range(10):
        assert shown(choice(number, ["x", "y", "z", "None of the above"]))[3] == "None of the above"
        assert shown(choice(number, ["x", "y", "Both A and B"])) == ["x", "y", "Both A and B"]
        assert shown(Question("So?", "False", "true_false", id=str(number))) == ["True", "False"]


@pytest.mark.parametrize("version", ["", "A", "B"])
def test_matching_is_never_in_the_order_of_its_key(version):
    asked = [Question("Match.", type="matching", pairs=PAIRS, id=str(n)) for n in range(40)]
    items = sheet(Quiz("T", asked), version).items
    for item in items:
        assert {left: dict(item.choices)[mark] for left, mark, _ in item.matches} == dict(PAIRS)
        assert [mark for _, mark, _ in item.matches] != ["A", "B", "C"]
    assert (len({item.matches[0][0] for item in items}) > 1) == bool(version)


@pytest.mark.parametrize("type", QUESTION_TYPES)
def test_what_a_teacher_typed_is_printed_as_text(type):
    typed = '<i a="{}">&amp;'
    question = Question(
        f"{typed} _____ stem",
        f"{typed} answer",
        type,
        accepted=[f"{typed} variant"],
        options=[f"{typed} answer", f"{typed} option"],
        pairs=[(f"{typed} left", f"{typed} right"), ("a", "1")],
        feedback=f"{typed} feedback",
        evidence=[Evidence(0, 9, f"{typed} quote")],
        locator=f"{typed} page",
    )
    [item] = sheet(Quiz("T", [question])).items
    offered = {"multiple_choice": ["answer", "option"], "matching": ["left", "right"]}
    answers = ["left", "right"] if type == "matching" else ["answer", "variant"]
    for markup, expected in (
        (on_sheet(item), ["_____" if type != "cloze" else "blank", *offered.get(type, [])]),
        (on_key(item), ["_____", *answers, "feedback", "quote", "page"]),
    ):
        shown = html.fromstring(markup).text_content()
        assert shown.count(typed) == len(expected)
        assert all(f"{typed} {word}" in shown for word in expected)
