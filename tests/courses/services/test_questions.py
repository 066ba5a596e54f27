"""Editing, the bank, quizzes and ratings."""

import threading

import pytest
from django.db import connection

from courses.models import Question
from courses.services import bank, jobs, objectives, questions, quizzes, ratings
from courses.services.inputs import Conflict
from quizgen.types import UserError


def test_an_edit_keeps_the_original_and_can_be_undone(question, owner):
    questions.question_edit(question, user=owner, version=1, text=" Who took it?\r\n")
    questions.question_keep(question, version=2)
    history = questions.question_history(question)
    assert [(one.text, one.author) for one in history] == [
        ("Who took it?", owner),
        ("Who stole the key?", None),
    ]
    assert (questions.question_undo(question).status, str(question)) == ("new", "Who took it?")
    assert str(questions.question_undo(question)) == "Who stole the key?"
    with pytest.raises(UserError, match="nothing to undo"):
        questions.question_undo(question)
    assert str(questions.question_revert(question, number=2)) == "Who took it?"


def test_a_stale_edit_is_a_conflict_but_a_repeated_one_is_not(question, owner, coteacher):
    other_tab = Question.objects.get()
    for _ in range(2):
        questions.question_edit(question, user=owner, version=1, text="First?")
    with pytest.raises(Conflict):
        questions.question_edit(other_tab, user=coteacher, version=1, text="Second?")
    with pytest.raises(Conflict):
        questions.question_discard(other_tab, version=1)
    assert (str(other_tab), other_tab.version) == ("First?", 2)


@pytest.mark.django_db(transaction=True)
def test_of_edits_at_the_same_moment_exactly_one_wins(monkeypatch, request):
    monkeypatch.setattr(jobs, "ring", lambda: None)
    question, owner = map(request.getfixturevalue, ("question", "owner"))
    start, won = threading.Barrier(6), []

    def edit(number):
        row = Question.objects.get()
        start.wait()
        try:
            won.append(str(questions.question_edit(row, user=owner, version=1, text=f"{number}?")))
        except Conflict:
            pass
        finally:
            connection.close()

    threads = [threading.Thread(target=edit, args=[number]) for number in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (won, question.revisions.count()) == ([str(Question.objects.get())], 2)


@pytest.mark.parametrize(
    ("changes", "answer", "options"),
    [
        ({"answer": "a fox"}, "a fox", ["Mia", "a fox"]),
        ({"options": ["Mia", "a fox", ""]}, "a fox", ["Mia", "a fox"]),
        ({"answer": "Mia"}, "Mia", ["Mia", "the fox"]),
        ({"type": "open"}, "the fox", []),
    ],
)
def test_the_answer_and_its_option_move_together(make_question, owner, changes, answer, options):
    question = make_question(type="multiple_choice", options=["Mia", "the fox"])
    wording = questions.question_edit(question, user=owner, version=1, **changes).wording
    assert (wording.answer, wording.options) == (answer, options)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"text": " "}, "no text"),
        ({"text": "a\x00b"}, "plain text"),
        ({"text": "a" * 10_001}, "limit of 10,000"),
        ({"type": "cloze"}, "needs a blank"),
        ({"type": "matching", "pairs": [["a"]]}, "two sides"),
    ],
)
def test_an_incomplete_edit_is_refused(question, owner, changes, message):
    with pytest.raises(UserError, match=message):
        questions.question_edit(question, user=owner, version=1, **changes)
    assert Question.objects.get().version == 1


def test_a_question_from_scratch(course, source, owner, outsider):
    given = {"user": owner, "source": source, "text": "Who?", "answer": "Fox"}
    plain = questions.question_write(course, evidence=(4, 7), **given).plain()
    assert (plain.method, plain.evidence[0].text) == ("teacher", "fox")
    with pytest.raises(UserError, match="outside the text"):
        questions.question_write(course, evidence=(4, 7000), **given)
    with pytest.raises(UserError, match="another course"):
        questions.question_write(outsider.memberships.get().course, **given)


def test_the_bank_searches_filters_and_acts_on_many(course, question, make_question, outsider):
    aside = make_question("Who is 100% sad?", "the miller", rejected="Vague.")
    assert list(bank.bank_search(course, search="FOX key", attribute="character")) == [question]
    assert list(bank.bank_search(course, search="%", status="all")) == [aside]
    assert bank.bank_bulk(course, ids=[aside.pk, 2**70], action="restore") == 1
    assert [one.plain().rejected for one in bank.bank_search(course)] == [None, None]
    with pytest.raises(UserError, match="Choose"):
        bank.bank_bulk(outsider.memberships.get().course, ids=[aside.pk], action="delete")


def test_a_quiz_has_order_points_and_balance(course, question, make_question):
    hard = make_question("Why?", attribute="causal", scope="summary", explicitness="implicit")
    taught, _ = objectives.objectives_add(course, texts=["Explain", "Compare", "explain"])
    questions.question_set_objective(hard, objective=taught)
    quiz = quizzes.quiz_create(course, title="Friday", questions=[question, hard, question])
    first, second = quiz.items.all()
    quizzes.quiz_reorder(quiz, order=[second.pk])
    quizzes.quiz_set_points(first, points=2.5)
    assert [item.question for item in quizzes.quiz_items(quiz)] == [hard, question]
    assert quizzes.quiz_balance(quiz) == quizzes.Balance(
        questions=2,
        points=3.5,
        objectives={"Explain": 1, "Compare": 0},
        attributes={"causal": 1, "character": 1},
        difficulty={"easier": 1, "medium": 0, "harder": 1},
        types={"short_answer": 2},
    )
    with pytest.raises(UserError, match="Points"):
        quizzes.quiz_set_points(first, points=float("nan"))


def test_a_rating_stays_with_the_wording(question, owner):
    ratings.rating_set(question.wording, user=owner, overall=2)
    rating = ratings.rating_set(question.wording, user=owner, grammar=5, comment="Dull")
    questions.question_edit(question, user=owner, version=1, text="Better?")
    assert (rating.overall, rating.grammar, rating.revision.number) == (2, 5, 1)
    assert not question.wording.ratings.exists()
    with pytest.raises(UserError, match="1, 2, 3, 4, 5"):
        ratings.rating_set(question.wording, user=owner, overall=6)
