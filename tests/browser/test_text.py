"""The editor's text: evidence, the strip, and asking about a selection."""

import pytest
from playwright.sync_api import expect

from courses.models import Job, SourceContent
from courses.services.questions import question_store
from quizgen.readers.builder import Builder, embolden
from quizgen.types import Evidence, Question

#: The emoji are one character each in Python, and two in JavaScript.
LAST = f"🦊🦊 Zoë <b>&amp; the {embolden('red fox')} 🗝 buried the key under a stone."
SELECT = """([words, shy]) => {
    const paragraph = document.querySelector("#text").lastElementChild;
    const node = [...paragraph.childNodes].find(one => one.data?.includes(words));
    const at = node.data.indexOf(words);
    getSelection().setBaseAndExtent(node, at + shy, node, at + words.length + 1);
}"""


@pytest.fixture
def book(source):
    builder = Builder()
    for number in range(1, 31):
        builder.locator = f"page {number}"
        builder.add(LAST if number == 30 else f"On day {number} 🌧 it rained on the mill. " * 6)
    document = builder.build()
    SourceContent.objects.filter(source=source).update(document=document.to_dict())
    source.warnings = ["Page 2 is a picture, and was not read."]
    source.save()
    return source


def ask_about(book, words, text):
    start = book.document.text.index(words)
    evidence = [Evidence(start, start + len(words), words)]
    plain = Question(text, "x", evidence=evidence, locator=book.document.locate(start), plan=words)
    return question_store(book.course, plain, origin="generated", source=book)


def asked(book, option):
    span = Job.objects.filter(kind="generate").first().options[option]
    start, end = span[0] if option == "within" else span
    return book.document.text[start:end]


def test_choosing_a_question_scrolls_to_its_evidence(visit, accessible, owner, book):
    ask_about(book, "On day 1 🌧 it rained", "When did it rain?")
    ask_about(book, "fox 🗝 buried the key", "What was buried?")
    page = visit(owner, "editor", book.pk)
    expect(page.locator("mark")).to_have_text(["On day 1 🌧 it rained"])
    expect(page.get_by_text("Page 2 is a picture")).to_be_visible()

    card = page.get_by_role("article", name="What was buried?")
    card.get_by_text("Feedback and details").click()
    assert page.locator("mark").all_text_contents() == ["fox", " 🗝 buried the key"]
    expect(page.locator("mark").last).to_be_in_viewport()
    expect(card.get_by_text("page 30")).to_be_visible()
    expect(card.get_by_text("Planned from this point")).to_be_visible()
    accessible(page)

    expect(page.get_by_role("button", name="has questions")).to_have_count(2)
    card.get_by_role("button", name="Discard").click()
    expect(page.get_by_role("button", name="has questions")).to_have_count(1)
    page.get_by_role("button", name="Part 2, page 3: no question yet").click()
    expect(page.get_by_text("On day 3 ")).to_be_in_viewport()


def test_selected_words_and_paragraphs_are_asked_about(visit, accessible, owner, book, finish):
    page = visit(owner, "editor", book.pk)
    page.evaluate(SELECT, ["buried the key", 2])
    expect(page.locator("#ask q")).to_have_text("buried the key")
    accessible(page)
    page.get_by_role("button", name="Ask with this as the answer").click()
    finish(page)
    assert asked(book, "answer") == "buried the key"
    expect(page.get_by_role("article")).to_have_count(1)

    page.locator("[data-locator='page 29']").click()
    page.get_by_role("button", name="Ask about this paragraph").click()
    finish(page)
    assert asked(book, "within") == ("On day 29 🌧 it rained on the mill. " * 6).strip()

    page.locator("[data-locator='page 29']").focus()
    for key in ("ArrowDown", "Enter", "Tab", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("A Stone\n")
    finish(page)
    assert asked(book, "answer") == "a stone"

    page.get_by_label("Suggest answers").check()
    finish(page)
    page.locator("#text").get_by_role("button").first.click()
    page.get_by_role("button", name="Write my own about it").click()
    page.keyboard.type("When?")
    accessible(page)
    page.get_by_role("button", name="Add the question").click()
    expect(page.get_by_role("article", name="When?")).to_be_focused()
    written = book.questions.last()
    assert (written.wording.answer, written.locator) == ("On day", "page 1")


def test_a_far_question_of_many_is_fetched_when_it_is_wanted(visit, owner, book):
    *_, last = [ask_about(book, "a stone", f"Question {number}?") for number in range(70)]
    page = visit(owner, "question", last.pk)
    expect(page.get_by_role("article", name="Question 69?")).to_be_in_viewport()
    expect(page.locator("mark")).to_be_in_viewport()
    page.locator(".pending").first.scroll_into_view_if_needed()
    expect(page.get_by_role("article", name="Question 30?")).to_be_attached()
