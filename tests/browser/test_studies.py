import re
from importlib import import_module

import pytest
from playwright.sync_api import expect

from courses.models import Rating, Study
from courses.services import questions, ratings
from tests.conftest import PASSWORD
from tests.studies import start, take_part, worth, write_questions


@pytest.fixture(autouse=True)
def _statistics_loaded():
    """On a busy machine, the first import can outlast the browser's patience."""
    import_module("scipy.stats")


def test_the_full_form_in_the_editor(visit, accessible, owner, source, question):
    page = visit(owner, "editor", source.pk)
    page.locator(".question .menu summary").last.click()
    page.get_by_role("button", name="Rate in detail").click()
    dialog = page.get_by_role("dialog", name="Rate in detail")
    dialog.get_by_role("radiogroup", name="Would adopt").get_by_label("4").check()
    dialog.get_by_label("Comment").fill("A little easy")
    dialog.get_by_role("button", name="Save rating").click()
    expect(dialog.get_by_text("Saved")).to_be_visible()
    accessible(page)
    dialog.get_by_role("button", name="Close").click()
    expect(dialog).to_be_hidden()
    assert list(Rating.objects.values_list("adopt", "grammar", "comment")) == [
        (4, None, "A little easy")
    ]


def test_a_study_from_invitation_to_results(visit, accessible, owner, source, make_question):
    write_questions(make_question, source, owner, each=2)
    page = visit(owner, "studies", source.course_id)
    page.get_by_role("link", name="New study").click()
    page.get_by_label("From each method").fill("1")
    page.get_by_role("button", name="Tick at random").click()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(3)
    page.get_by_role("checkbox", checked=True).first.click()
    page.get_by_label("Name").fill("Spring term")
    accessible(page)
    page.get_by_role("button", name="Start the study").click()
    page.get_by_role("button", name="Make a link").click()
    link = page.get_by_label("Send them this link").input_value()
    accessible(page)

    guest = visit(None, link[link.index("/join/") :])
    for name, value in (("username", "rita"), ("password", PASSWORD), ("again", PASSWORD)):
        guest.locator(f"[name={name}]").fill(value)
    guest.keyboard.press("Enter")
    expect(guest.get_by_text("You have done 0 of 2")).to_be_visible()
    accessible(guest)
    guest.get_by_role("link", name="Start rating").click()
    for number in (1, 2):
        expect(guest.get_by_text(f"{number} of 2", exact=True)).to_be_visible()
        guest.get_by_role("radio").first.focus()
        for key in ["ArrowRight", "Tab"] * 7:
            guest.keyboard.press(key)
        guest.keyboard.type("Too plain")
        if number == 1:
            accessible(guest)
        guest.keyboard.press("Tab")
        guest.keyboard.press("Enter")
    expect(guest.get_by_role("heading", name="Thank you")).to_be_visible()
    accessible(guest)
    assert list(Study.objects.get().ratings.values_list("answerable", "relevance")) == [(2, 2)] * 2

    page.get_by_role("link", name="See the results").click()
    expect(page.get_by_text("Too little data to say")).to_have_count(2)
    with page.expect_download() as download:
        page.get_by_role("link", name="Ratings as CSV").click()
    assert download.value.path().read_text().count("Too plain") == 2


def test_choosing_between_two_and_a_model_as_judge(
    visit, accessible, finish, owner, rater, source, make_question
):
    write_questions(make_question, source, owner)
    study = start(source.course, owner, "pairwise")
    guest = visit(rater, "study_task", study.pk)
    guest.get_by_role("button", name="B is better").click()
    guest.get_by_role("link", name="Previous").click()
    expect(guest.get_by_role("region", name="Question B")).to_contain_text("Your choice")
    accessible(guest)
    for user in (owner, rater):
        take_part(study, user)
    page = visit(owner, "study", study.pk)
    page.get_by_role("button", name="Ask the model").click()
    finish(page)
    page.get_by_role("link", name="See the results").click()
    expect(page.get_by_text("A language model, not a person")).to_be_visible()
    expect(page.get_by_role("img", name="Grammar rules")).to_have_count(2)
    accessible(page)


def test_the_results_charts(visit, accessible, owner, rater, source, make_question):
    write_questions(make_question, source, owner)
    for question in source.questions.all():
        stars = worth(question.current)
        ratings.rating_set(question.current, user=owner, overall=stars)
        questions.question_set_status(question, "kept" if stars > 2 else "discarded")
    ratings.rating_set(question.current, user=owner, comment="It could be shorter.")
    study = start(source.course, owner, "rate")
    for user in (owner, rater):
        take_part(study, user)
    page = visit(owner, "results", source.course_id)
    expect(page.get_by_role("img", name="Grammar rules: 50%, likely 19% to 81%")).to_be_visible()
    accessible(page)
    page.get_by_role("link", name="Studies").click()
    accessible(page)
    page.get_by_role("link", name=re.compile("Results.+Spring")).click()
    page.get_by_role("link", name="Sense").click()
    expect(page.get_by_role("heading", name="Scores: Sense")).to_be_visible()
    expect(page.get_by_text("Plan first is ahead")).to_be_visible()
    expect(page.get_by_text("They agree well.")).to_be_visible()
    accessible(page)
