import csv
import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from courses.models import SCALES, Comparison, Rating, Revision, Study
from courses.services import blind, downloads, questions, ratings, results, studies
from quizgen.exports.cells import unguard
from quizgen.types import UserError
from tests.studies import start, take_part, write_questions

FULL = dict.fromkeys(SCALES, 4)
HTMX = {"HX-Request": "true"}


@pytest.fixture
def written(make_question, source, owner):
    write_questions(make_question, source, owner)


@pytest.fixture
def as_(client):
    def sign_in(user):
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client

    return sign_in


def at(name, row):
    return reverse(name, args=[row.pk])


def table(reply):
    return list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))


def test_a_rating_stays_with_the_wording_and_keeps_its_stars(as_, owner, course, question):
    seen = question.current
    ratings.rating_set(seen, user=owner, overall=2)
    questions.question_edit(question, user=owner, version=1, text="Who took the key?")
    as_(owner).post(at("rating_form", seen), {**FULL, "comment": "Fair"})
    assert list(Rating.objects.values_list("revision", "overall", "adopt", "comment")) == [
        (seen.pk, 2, 4, "Fair")
    ]
    ratings.rating_set(question.current, user=owner, overall=5)
    assert [one.method for one in results.ratings_of(course)] == ["plan", "changed"]
    assert as_(owner).post(at("rating_form", seen), {"adopt": 6}, headers=HTMX).status_code == 422
    as_(owner).post(at("rating_form", seen), {**FULL, "clear": 1})
    assert seen.ratings.values_list("overall", "adopt", "comment").get() == (2, None, "")


def test_a_study_takes_a_methods_own_words_and_a_teachers_latest(course, owner, make_question):
    generated = make_question()
    make_question("What?", rejected="Vague.")
    own = questions.question_write(course, user=owner, text="Who is sad?", answer="the miller")
    for question in (generated, own):
        questions.question_edit(question, user=owner, version=1, text="Who is better?")
    questions.question_set_status(generated, "discarded")
    study = start(course, owner, "rate")
    questions.question_edit(own, user=owner, version=own.version, text="Who is latest?")
    assert [(item.method, item.revision.text) for item in studies.items(study)] == [
        ("plan", "Who stole the key?"),
        ("teacher", "Who is better?"),
    ]


def test_a_study_that_cannot_work_is_refused(course, owner, outsider, question):
    other = outsider.memberships.get().course
    foreign = questions.question_write(other, user=outsider, text="Why?", answer="acid")
    for mode, wordings, cause in [
        ("rate", [], "Tick the questions"),
        ("rate", [foreign.current_id], "reload"),
        ("pairwise", [question.current_id], "two methods"),
    ]:
        with pytest.raises(UserError, match=cause):
            studies.study_create(course, user=owner, name="A", mode=mode, revisions=wordings)
    assert not Study.objects.exists()


@pytest.mark.parametrize("mode", ["rate", "pairwise"])
def test_a_raters_pages_differ_only_in_the_wording(as_, written, course, owner, rater, mode):
    study, client, pages = start(course, owner, mode), as_(rater), set()
    for number in range(2, 18):
        html = client.get(at("study_task", study), {"n": number}).content.decode()
        html = re.sub(r"What [^<]+\?|it was locked out|a key", "WORDS", html)
        html = re.sub(r'n=\d+|\d+ of 18|name="n" value="\d+"|\b\w{64}\b|\b[0-9a-f]{24}\b', "", html)
        pages.add(html)
    (html,) = pages
    assert "His daughter Mia found the key." in html
    assert not re.search(r"\bplan\b|rules|teacher|page one", html, re.IGNORECASE)


def test_each_rater_has_a_lasting_order_of_their_own(written, course, owner, rater):
    study = start(course, owner, "rate")
    mine, again, theirs = (
        [task.wordings[0].pk for task in blind.tasks(study, user)] for user in (rater, rater, owner)
    )
    assert mine == again
    assert sorted(mine) == sorted(theirs)
    assert mine not in (theirs, sorted(mine))


def test_a_question_without_a_text_gets_the_paragraph_that_fits(
    monkeypatch, course, owner, question
):
    monkeypatch.setattr(downloads, "MAX_PASSAGE", 10)
    questions.question_write(course, user=owner, text="Whose daughter found it?", answer="his")
    study = start(course, owner, "rate")
    shown = {t.wordings[0].answer: blind.passage(study, t) for t in blind.tasks(study, owner)}
    assert [len(shown["his"]), len(shown["the fox"])] == [1, 1]
    assert shown["his"][0].startswith("The miller was sad")


def test_an_answer_can_be_changed_until_the_study_closes(as_, written, course, owner, rater):
    study, client = start(course, owner, "rate"), as_(rater)
    first, second = blind.tasks(study, rater)[:2]

    def answer(**fields):
        sent = {"task": first.token, "n": 1, **FULL, **fields}
        return client.post(at("study_answer", study), sent, headers=HTMX)

    assert answer(sense="").status_code == answer(task="0").status_code == 422
    assert second.token in client.get(answer()["HX-Redirect"]).content.decode()
    answer(adopt=1)
    studies.study_set_open(study, is_open=False)
    assert b"closed" in answer(adopt=5).content
    assert list(study.ratings.values_list("revision", "adopt")) == [(first.wordings[0].pk, 1)]


def test_choices_reach_the_right_method_whichever_side_it_was_on(
    as_, written, course, owner, rater, scripted
):
    study = start(course, owner, "pairwise")
    for user in (owner, rater):
        take_part(study, user)
    tasks = blind.tasks(study, rater) + blind.tasks(study, owner)
    assert {task.choice for task in tasks} == {"A", "B", "tie"}
    for _ in range(2):
        as_(owner).post(at("study_judge", study))
    assert study.jobs.count() == 1
    scripted()
    people, model = results.contests(study)
    assert people.records == {
        "Grammar rules": [0, 0, 24],
        "Plan first": [12, 12, 0],
        "Written by a teacher": [12, 12, 0],
    }
    assert (people.agreement.alpha, people.chart.marks()[-1]["label"]) == (1, "Grammar rules")
    assert (model.model, model.games) == ("a model", 18)
    assert b"A language model, not a person" in as_(owner).get(at("study_results", study)).content
    rows = [row for row in table(as_(owner).get(at("study_choices", study))) if row["rater"]]
    winners = {row.get(f"{row['winner']} method") for row in rows}
    assert (len(rows), winners) == (36, {"plan", "teacher", None})


def test_deleting_questions_or_the_study_breaks_nothing(as_, written, course, owner):
    study = start(course, owner, "pairwise")
    take_part(study, owner)
    questions.questions_delete(course.questions.filter(method="rules"))
    assert results.contests(study)[0].games == 6
    assert b"Thank you" in as_(owner).get(at("study_task", study)).content
    as_(owner).post(at("study_delete", study))
    assert (Comparison.objects.count(), Revision.objects.count()) == (0, 12)


def test_a_question_counts_once_however_many_rate_it(as_, written, course, owner, rater):
    study, counts = start(course, owner, "rate"), []
    for user in (owner, rater):
        take_part(study, user)
        client = as_(owner)
        with CaptureQueriesContext(connection) as queries:
            scores = client.get(at("study_results", study)).context["scores"]
        counts.append(len(queries))
    assert counts[0] == counts[1]
    lowest = scores.chart.marks()[-1]
    assert (lowest["label"], lowest["value"], lowest["counts"]) == ("Grammar rules", "2.5", (6, 12))
    assert (scores.scale, lowest["interval"]) == ("adopt", "1.9 to 3.1")
    assert (scores.differences.anova.within, scores.agreement.alpha) == (15, 1)
    assert client.get(at("results", course)).context["scores"] is None


def test_the_keep_rate_counts_only_what_was_reviewed(course, owner, make_question):
    made = [make_question(f"Who is number {number}?") for number in range(5)]
    questions.question_edit(made[0], user=owner, version=1, text="Who is first?")
    for question, status in zip(made, ["kept", "kept", "kept", "discarded"], strict=False):
        questions.question_set_status(question, status)
    (mark,) = results.keep_rates(course).marks()
    assert (mark["value"], mark["interval"], mark["counts"]) == ("75%", "30% to 95%", [4, 3, 2])


def test_users_text_stays_text_on_the_page_and_in_a_spreadsheet(as_, course, owner, make_question):
    question = make_question("=SUM(A1)?", "-5")
    ratings.rating_set(question.current, user=owner, adopt=3, comment='@Zoë, "<b>no</b>"\nsir')
    (row,) = table(as_(owner).get(at("course_ratings", course)))
    assert (row["question"], row["answer"], row["adopt"]) == ("'=SUM(A1)?", "'-5", "3")
    assert unguard(row["comment"]) == '@Zoë, "<b>no</b>"\nsir' != row["comment"]
    html = as_(owner).get(at("results", course)).content.decode()
    assert "&lt;b&gt;no" in html
    assert html.count("Too little data") == 2
