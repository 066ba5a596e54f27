"""Adding texts, and asking for questions about them."""

from playwright.sync_api import expect

from courses.models import Job
from courses.services import queue
from quizgen.types import Request
from tests.conftest import FABLE

CELLS = """# Cells

By the end of this section, you will be able to:

- Describe the cell membrane
- Explain how cells release energy

## The membrane

The **cell membrane** is a thin layer that controls what enters and leaves the cell.

## Energy

Mitochondria release energy from sugar, and the cell uses that energy to grow.
"""
DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def test_the_sample_story_takes_one_click(visit, accessible, member, finish):
    page = visit(member("nina"), "home")
    accessible(page)
    page.get_by_role("button", name="Try the sample story").click()
    expect(page.get_by_text("No worker is running")).to_be_visible()
    finish(page)
    expect(page.get_by_role("heading", level=1)).to_have_text("The Lantern on Gull Island")
    expect(page.get_by_role("article")).to_have_count(10)


def test_dropped_files_are_read_and_each_fault_is_named(visit, accessible, owner, course, scripted):
    page = visit(owner, "course", course.pk)
    files = [["fox.txt", FABLE], ["again.txt", FABLE], ["blank.txt", ""], ["fake.pdf", "Hello"]]
    page.evaluate(DROP, files)
    expect(page.get_by_role("alert")).to_have_text("blank.txt is empty.")
    expect(page.get_by_text("again.txt was already here, as “fox”.")).to_be_visible()
    scripted()
    expect(page.get_by_text("No questions yet")).to_have_count(2)
    accessible(page)
    page.get_by_role("link", name="fake").click()
    expect(page.get_by_text("fake.pdf: The file is not a PDF")).to_be_visible()
    page.get_by_role("button", name="Remove this text").click()
    page.get_by_role("link", name="again").click()
    expect(page.get_by_text("This course already has the same text")).to_be_visible()


def test_a_pasted_text_survives_a_refusal_and_can_be_deleted(
    visit, accessible, owner, course, finish
):
    page = visit(owner, "course", course.pk)
    page.get_by_role("button", name="Paste text").click()
    page.get_by_label("Your text").fill("  ")
    page.get_by_label("Title").fill("The fox")
    page.get_by_role("button", name="Add the text").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("The text is empty")
    accessible(page)
    page.get_by_label("Your text").fill(FABLE)
    page.get_by_role("button", name="Add the text").click()
    finish(page)
    expect(page.locator("#text p")).to_have_text(FABLE.split("\n\n"))
    page.locator("summary", has_text="This text").click()
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("“The fox” is deleted.")).to_be_visible()


def test_a_chapter_and_the_texts_own_objectives_can_be_picked(
    visit, accessible, owner, course, finish
):
    page = visit(owner, "course", course.pk)
    file = {"name": "cells.md", "mimeType": "text/markdown", "buffer": CELLS.encode()}
    page.get_by_label("Choose files").set_input_files(file)
    finish(page)
    page.get_by_role("button", name="Use these objectives").click()
    expect(page.get_by_label("How many for each objective")).to_have_value("2")
    page.get_by_label("Describe the cell membrane").uncheck()
    page.get_by_text("Only some chapters or pages").click()
    page.get_by_role("checkbox", name="Energy", exact=True).check()
    page.get_by_role("checkbox", name="Multiple choice").check()
    page.get_by_label("Read between the lines").check()
    accessible(page)
    page.get_by_role("button", name="Write questions").click()
    finish(page)
    expect(page.get_by_text("Objective: Explain how cells release energy")).to_have_count(2)

    job = Job.objects.get(kind="generate")
    request = Request.from_options(job.options)
    assert (request.types, request.explicitness) == (("multiple_choice",), "implicit")
    [part] = request.within
    assert job.source.document.text[part.start : part.end].startswith("Energy\n\nMitochondria")


def test_a_job_shows_its_progress_and_can_be_cancelled_and_retried(
    visit, accessible, owner, source, make_question, finish, monkeypatch
):
    page = visit(owner, "editor", source.pk)
    page.get_by_role("button", name="Write questions").click()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Carry on").click()
    expect(page.get_by_text("Waiting to start.")).to_be_visible()

    job = queue.claim()
    make_question()
    queue.save(job, done=1)
    expect(page.get_by_text("Writing questions: 1 of 10")).to_be_visible()
    expect(page.get_by_role("article")).to_have_count(1)
    accessible(page)

    queue.fail(job, "The disk is full.")
    page.reload()
    expect(page.locator(".job")).to_contain_text("The disk is full.")
    monkeypatch.setattr("tests.scripted.MOST", 4)
    page.get_by_role("button", name="Try again").click()
    finish(page)
    expect(page.locator(".job")).to_contain_text("Only 4 questions.")
    expect(page.get_by_role("article")).to_have_count(5)
