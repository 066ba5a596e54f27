"""From the question bank to a quiz, its preview, paper and an LMS."""

import re
import zipfile

import pypdfium2
import pytest
from playwright.sync_api import expect

from courses.services import objectives, questions
from courses.views import bank
from tests.mixed import AWKWARD, mixed_quiz


@pytest.fixture
def quiz(visit, course, make_question):
    return mixed_quiz(course, make_question)


def saved(page):
    return page.expect_response(lambda reply: reply.request.method == "POST" and reply.ok)


def types(quiz):
    return [item.question.wording.type for item in quiz.items.all()]


def test_finding_and_ticking_questions(visit, accessible, owner, course, quiz, monkeypatch):
    monkeypatch.setattr(bank, "PAGE_SIZE", 4)
    page = visit(owner, "bank", course.pk)
    expect(page.get_by_role("button", name="Keep")).to_be_disabled()
    page.get_by_label("Tick all").press("Space")
    page.get_by_label("and the other pages").press("Space")
    expect(page.get_by_text("6 questions ticked")).to_be_visible()
    accessible(page)
    page.get_by_role("button", name="Keep").press("Enter")
    expect(page.get_by_text("Kept 6 questions.")).to_be_visible()

    page.get_by_label("Search").fill("miller")
    expect(page.locator("#count")).to_have_text("2 questions")
    page.get_by_label("Why was the miller sad?").press("Space")
    page.get_by_text("More", exact=True).press("Enter")
    page.get_by_role("button", name="Delete for good").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Delete 1 question for good")
    page.get_by_role("dialog").get_by_role("button", name="Delete for good").press("Enter")
    expect(page.get_by_text("Deleted 1 question.")).to_be_visible()
    expect(page.get_by_label("Search")).to_have_value("miller")

    page.get_by_label("Search").fill("")
    expect(page.locator("#count")).to_have_text("5 questions")
    page.get_by_label("Who stole the key?").click()
    page.get_by_label(AWKWARD).click(modifiers=["Shift"])
    page.get_by_role("button", name="Add to a quiz").press("Enter")
    page.get_by_label("Title of the new quiz").fill("Monday")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Added 3 questions to “Monday”.")).to_be_visible()
    page.get_by_role("link", name="Add questions from the bank").press("Enter")
    page.get_by_label("found the key.").press("Space")
    page.get_by_role("button", name="Add to this quiz").press("Enter")
    expect(page.get_by_text("4 questions, 4 points")).to_be_visible()
    page.get_by_role("link", name="Quizzes").press("Enter")
    expect(page.get_by_role("link", name="Print Monday")).to_be_visible()
    accessible(page)


def test_putting_a_quiz_in_order(visit, accessible, owner, course, quiz):
    tested, _ = objectives.objectives_add(course, texts=["Retell the story", "Compare two fables"])
    questions.question_set_objective(course.questions.first(), objective=tested)
    page = visit(owner, "quiz", quiz.pk)
    accessible(page)
    rows, first = page.locator(".sortable > li"), page.get_by_label("Move: Who stole")
    with saved(page):
        first.press("ArrowDown")
    expect(first).to_be_focused()
    expect(page.locator("#moved")).to_have_text("Now number 2 of 6.")
    with saved(page):
        page.get_by_label("Move: Is a<b").drag_to(rows.first, target_position={"x": 20, "y": 5})
    with saved(page):
        rows.nth(3).get_by_label("Move up").click()
    assert types(quiz)[:4] == ["true_false", "short_answer", "open", "multiple_choice"]

    rows.first.get_by_label("Points").fill("-1")
    expect(rows.first.get_by_text("Not saved")).to_be_visible()
    rows.first.get_by_label("Points").fill("2.5")
    expect(page.get_by_text("6 questions, 7.5 points")).to_be_visible()
    rows.nth(2).get_by_role("button", name="Remove").press("Enter")
    expect(page.get_by_text("5 questions, 6.5 points")).to_be_visible()
    expect(first).to_be_focused()

    page.context.set_offline(True)
    first.press("Home")
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    expect(rows.first).to_contain_text(AWKWARD)


def test_previewing_and_printing(visit, accessible, owner, quiz):
    page = visit(owner, "quiz_preview", quiz.pk)
    page.get_by_label("B. the miller").check()
    page.get_by_label("Blank 1").fill("Mia")
    page.get_by_role("combobox", name="The fox").select_option(index=1)
    expect(page.get_by_label("Your answer")).to_have_count(2)
    expect(page.get_by_label("False")).to_be_visible()
    expect(page.get_by_text("Also accept: by the river")).to_be_hidden()
    page.get_by_label("Show the answers").press("Space")
    expect(page.get_by_text("Also accept: by the river")).to_be_visible()
    accessible(page)

    page.get_by_role("link", name="Back to the quiz").press("Enter")
    page.get_by_role("link", name="Print").press("Enter")
    page.get_by_label("In my order").press("ArrowRight")
    page.get_by_label("Put the passage").press("Space")
    expect(page.locator(".paper .passage")).to_have_count(2)
    accessible(page)
    printed = [one.get_textpage().get_text_range() for one in pypdfium2.PdfDocument(page.pdf())]
    heads = (re.search(r"(Answer key: )?Friday Version .", text) for text in printed)
    starts = [head[0] for head in heads if head]
    assert starts == [f"{key}Friday Version {v}" for key in ("", "Answer key: ") for v in "AB"]
    assert not any("Year 4 reading" in text or "What to print" in text for text in printed)


def test_exporting_to_an_lms(visit, accessible, owner, source, quiz):
    page = visit(owner, "source_export", source.pk)
    page.get_by_label("Kahoot").check()
    expect(page.get_by_text("Left out:").first).to_be_visible()
    accessible(page)
    page.get_by_label("Canvas").press("Space")
    expect(page.get_by_text("Import Course Content")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download for Canvas").press("Enter")
    assert "imsmanifest.xml" in zipfile.ZipFile(download.value.path()).namelist()
