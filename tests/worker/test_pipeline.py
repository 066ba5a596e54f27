"""The whole pipeline on the real models, with the inputs that break tools of this kind."""

import re
from itertools import product

import pytest

from quizgen.readers import read_text
from quizgen.types import ATTRIBUTES, EXPLICITNESS, SCOPES, Question, Request, Span
from worker import actions, pipeline
from worker.check.labels import attribute_of, explicitness_of
from worker.drafts import Context, Progress, Shortfall

pytestmark = pytest.mark.models

FABLE = (
    "A hungry crow lived in an old oak beside the mill. One morning the crow stole a piece of "
    "cheese from the miller's table. A fox praised the crow's voice because he wanted the cheese. "
    "The crow opened her beak to sing, and the cheese fell to the ground. The fox ran off with it, "
    "and the crow hung her head."
)
LESSON = (
    "# The water cycle\n\n"
    "Evaporation is the process by which liquid water turns into vapour. It speeds up on hot days "
    "because heat gives water molecules more energy.\n\n"
    "Condensation is the change of water vapour into droplets of liquid. Clouds form when vapour "
    "condenses around specks of dust.\n\n"
    "Runoff is the water that flows over the land into rivers. Cities have more runoff than "
    "forests because pavement cannot absorb rain."
)


def run(text, context=None, **options):
    document = read_text(text)
    events = list(pipeline.generate(document, Request.from_options(options), context or Context()))
    questions = [event for event in events if isinstance(event, Question)]
    for piece in (piece for question in questions for piece in question.evidence):
        assert document.text[piece.start : piece.end] == piece.text
    return questions, "".join(e.message for e in events if isinstance(e, Shortfall))


def test_a_lesson_gives_distinct_questions_that_give_nothing_away():
    questions, shortfall = run(LESSON, kind="courseware", count=4)
    assert len({question.answer for question in questions}) == 4 and not shortfall
    assert not any(q.answer.lower() in q.question.lower() or q.rejected for q in questions)


def test_too_little_text_is_not_padded():
    questions, shortfall = run("Mia fed her goat. It slept.", kind="story")
    assert 1 <= len(questions) <= 2
    assert f"Only {len(questions)} of 10" in shortfall and "too short" in shortfall


def test_all_fills_up_with_what_was_set_aside_and_why():
    questions, _ = run("Mia fed her goat. It slept.", kind="story", count=4, all=True)
    reasons = [question.rejected for question in questions]
    assert len(reasons) == 4 and reasons[0] is None and reasons[-1].endswith((".", "”"))


@pytest.mark.parametrize(
    ("attribute", "scope", "explicitness"), list(product(ATTRIBUTES, SCOPES, EXPLICITNESS))
)
def test_no_question_is_mislabelled(attribute, scope, explicitness, monkeypatch):
    monkeypatch.setattr("worker.lanes.Lane.most_effort", 4)  # To keep 28 runs short.
    options = {"attribute": attribute, "scope": scope, "explicitness": explicitness}
    questions, shortfall = run(FABLE, kind="story", count=1, **options)
    assert questions or "none of that kind" in shortfall
    for question in questions:
        assert attribute_of(question.question) == question.attribute == attribute
        assert explicitness_of(question.answer, FABLE) == question.explicitness == explicitness
        assert question.scope == scope and (len(question.evidence) > 1) == (scope == "summary")


def test_a_fact_told_three_times_is_asked_once():
    text = (
        "One night the fox stole the key.\n\nIt was the fox who stole the key from the barn.\n\n"
        "Everyone knew that the fox had stolen the key."
    )
    questions, _ = run(text, kind="story", count=6)
    assert sum(bool(re.match(r"Who (\w+ )?stole", q.question)) for q in questions) == 1
    assert sum("fox" in question.answer for question in questions) == 1


def test_the_whole_text_is_read():
    weather = "The rain fell on the hills and the wind blew over the empty fields all day. " * 250
    ending = "At last a shepherd named Orla came down the hill and lit the great lamp."
    questions, _ = run(f"{weather}\n\n{ending}", kind="story", attribute="character", count=1)
    assert "Orla" in questions[0].answer and questions[0].evidence[0].text == ending


def test_a_paragraph_without_a_full_stop_gives_questions_or_a_reason():
    text = re.sub(r"\.", " and", FABLE.lower() + " ") * 24
    questions, shortfall = run(text, kind="story", count=1)
    assert len(questions) == 1 or "Only 0 of 1" in shortfall


def test_rare_characters_are_kept():
    text = "Zoë's AquaPure™\nfilter holds 5 µg of silver, which kills the bacteria in the water."
    questions, _ = run(text, kind="courseware", count=4, all=True)
    written = " ".join(f"{question.question} {question.answer}" for question in questions)
    assert "AquaPure™ filter" in written and "5 µg" in written
    assert not re.search(r"Zo(?!ë)|AquaPure(?!™)|5 [uμ]?g", written)


def test_a_why_question_has_the_whole_reason():
    text = "Ben hid the letter because he feared his aunt would sell the farm."
    (question,), _ = run(text, kind="story", attribute="causal", count=1)
    assert question.question.startswith("Why did Ben hide")
    assert question.answer.lower().endswith("he feared his aunt would sell the farm")


def test_nothing_is_asked_about_admin_or_a_students_guess():
    lines = [
        ("Dr Reyes", "Can everyone hear me? Is the microphone working?"),
        ("Dr Reyes", "Your homework is due on Friday at noon."),
        (
            "Dr Reyes",
            "Mitochondria make most of the ATP that a cell uses. Where does glycolysis happen?",
        ),
        ("Priya Nair", "Is it in the nucleus?"),
        ("Dr Reyes", "No, Priya, not quite. Glycolysis happens in the cytoplasm."),
        ("Dr Reyes", "Muscle cells have many mitochondria because they need a lot of energy."),
    ]
    cues = (
        f"00:0{n}:00.000 --> 00:0{n}:09.000\n{who}: {said}" for n, (who, said) in enumerate(lines)
    )
    questions, _ = run("WEBVTT\n\n" + "\n\n".join(cues), count=3)
    written = " ".join(f"{question.question} {question.answer}" for question in questions)
    assert len(questions) >= 2 and all(re.fullmatch(r"\d+:\d\d", q.locator) for q in questions)
    assert not re.search("Priya|nucleus|homework|Friday|microphone|hear", written)


def test_each_part_of_an_objective_gets_a_question_and_an_untaught_one_none():
    parts, untaught = "Describe evaporation, condensation and runoff", "Explain how vaccines work"
    questions, shortfall = run(LESSON, objectives=[parts, untaught], count=3)
    assert [question.objective for question in questions] == [parts] * 3
    paragraphs = {LESSON[: LESSON.index(q.evidence[0].text)].count("\n\n") for q in questions}
    assert paragraphs == {1, 2, 3}
    assert f"“{untaught}” is not covered" in shortfall


def test_existing_questions_are_not_repeated_and_a_seed_repeats_a_run():
    first, _ = run(LESSON, count=2, seed=7)
    assert run(LESSON, count=2, seed=7)[0] == first
    second, _ = run(LESSON, Context(existing=first), count=2, seed=7)
    assert len(second) == 2 and not {q.answer for q in first} & {q.answer for q in second}


def test_a_run_goes_on_where_it_stopped():
    written, tried = [], []
    for event in pipeline.generate(read_text(LESSON), Request(count=2)):
        written += [event] if isinstance(event, Question) else []
        tried += event.tried if isinstance(event, Progress) else ()
    rest, _ = run(LESSON, Context(written=written[:1], tried=tried[:1]), count=2)
    assert len(rest) == 1 and rest[0].question != written[0].question


def test_selected_words_become_the_answer_and_it_can_be_reworded():
    start = FABLE.index("a piece of cheese")
    (question,), _ = run(FABLE, kind="story", count=1, answer=[start, start + 17])
    assert question.answer == "a piece of cheese"
    others = actions.reword(read_text(FABLE), question)
    assert others and all(
        o.answer == question.answer and o.question != question.question for o in others
    )


def test_a_selection_limits_the_evidence():
    start = read_text(LESSON).text.index("Runoff")
    questions, _ = run(LESSON, count=2, within=[[start, start + 130]])
    assert questions and all(
        Span(q.evidence[0].start, q.evidence[0].end).start >= start for q in questions
    )


def test_a_quiz_mixes_types_and_a_question_changes_type():
    questions, _ = run(LESSON, count=3, type=["cloze", "true_false", "open"])
    assert sorted(question.type for question in questions) == ["cloze", "open", "true_false"]
    assert all(question.evidence[0].text[:30] in question.feedback for question in questions)
    cloze = next(question for question in questions if question.type == "cloze")
    assert actions.retype(read_text(LESSON), cloze, "open").question.endswith("?")
