import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from lxml import html

from courses import reading
from courses.benchmarks import _pages as pages
from courses.models import Course, Job, Source
from quizgen.readers import read
from quizgen.types import Block, Document, Locator, Span
from tests.conftest import FABLE

HTMX = {"HX-Request": "true"}
QUERIES = {"editor": 11, "editor_state": 4, "editor_cards": 4, "course": 4}


@pytest.fixture
def post(client, owner):
    client.force_login(owner)
    return lambda name, row, /, **fields: client.post(
        reverse(name, args=[row.pk]), fields, headers=HTMX
    )


@pytest.mark.parametrize("count", [2, 25])
def test_pages_take_a_fixed_number_of_queries(client, owner, count):
    client.force_login(owner)
    addresses = pages.fill(owner, count)
    assert {name: pages.queries(client, addresses[name]) for name in QUERIES} == QUERIES


def test_each_block_holds_exactly_its_characters():
    text = "<script>🦊 &amp; a\r\nb\n\nZoë’s <b> key"
    blocks = (Block(0, 20, "code"), Block(22, 35))
    document = Document(text, blocks=blocks, bold=(Span(28, 31),), locators=(Locator(22, '"<'),))
    elements = html.fragments_fromstring(reading.markup(document))
    assert [one.text_content() for one in elements] == [text[:20], text[22:]]
    assert (elements[1].find("b").text, elements[1].get("data-locator")) == ("<b>", '"<')


def test_chapters_are_the_highest_headings_that_divide_the_text():
    text = f"# Book\n\n## One\n\n{FABLE}\n\n### Within\n\n{FABLE}\n\n## Two\n\n{FABLE}"
    document = read(text.encode(), "book.md")
    one, two = reading.chapters(document)
    assert (one.label, two.label, one.end, two.end) == ("One", "Two", two.start, len(document.text))


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"count": "0"}, "Ask for a number of questions from 1 to 2,000."),
        ({"count": "²"}, "Ask for a number of questions from 1 to 2,000."),
        ({"from": 80, "to": 40}, "“From” comes after “to”: choose them the other way round."),
        ({"answer": "5-9999"}, "The selection lies outside the text."),
        ({"within": "nine"}, "The selection lies outside the text."),
        ({"scope": "wide"}, "scope must be one of local, summary, not 'wide'."),
    ],
)
def test_a_bad_request_gets_one_sentence_and_starts_nothing(post, source, fields, sentence):
    reply = post("editor_generate", source, **{"count": 3, **fields})
    assert (reply.status_code, reply.text) == (422, sentence)
    assert not Job.objects.filter(kind="generate")


def test_pages_and_typed_objectives_reach_the_job(post, source):
    typed = "1. Describe the fox\n2. Explain the theft"
    post("editor_generate", source, count=2, typed_objectives=typed, **{"from": 78})
    options = Job.objects.get(kind="generate").options
    assert options["within"] == [[78, len(FABLE)]]
    assert options["objectives"] == ["Describe the fox", "Explain the theft"]


def test_a_poll_swaps_nothing_until_the_job_changes(post, client, source, scripted):
    [poll] = re.findall(r'hx-get="(.*?)"', post("editor_generate", source, count=3).text)
    assert client.get(poll).status_code == 204
    scripted()
    reply = client.get(poll)
    assert "3 questions written." in reply.text
    assert "job-finished" in reply["HX-Trigger"]


@pytest.mark.parametrize("name", ["question_discard", "question_undo", "question_labels"])
def test_a_change_to_an_older_version_is_a_conflict(post, question, name):
    post("question_keep", question, version=1)
    assert post(name, question, version=1).status_code == 409
    question.refresh_from_db()
    assert (question.status, question.attribute) == ("kept", "character")


def test_a_model_does_not_overwrite_an_edit_made_while_it_worked(post, client, question, scripted):
    post("question_retype", question, value="multiple_choice")
    post("question_save", question, version=1, type="open", text="Mine?", answer="the fox")
    scripted()
    job = question.clicks.get()
    offers = client.get(reverse("question_offers", args=[question.pk]), {"job": job.pk})
    assert "edited meanwhile" in offers.text
    question.refresh_from_db()
    assert question.wording.text == "Mine?"


def test_one_upload_opens_at_once_and_an_empty_paste_is_refused(post, course):
    reply = post("source_upload", course, files=SimpleUploadedFile("fox.txt", FABLE.encode()))
    assert reply["HX-Redirect"] == reverse("editor", args=[Source.objects.get().pk])
    assert post("source_paste", course, text=" \n").text.startswith("The text is empty")


def test_the_sample_is_added_once(post, client):
    assert client.post(reverse("sample")).url == client.post(reverse("sample")).url
    assert Course.objects.filter(name="Sample course").count() == 1
    assert sorted(Job.objects.values_list("kind", flat=True)) == ["generate", "read"]


def test_a_refusal_without_htmx_is_a_message_on_the_last_page(post, client, course):
    here = f"http://testserver{reverse('course', args=[course.pk])}"
    address = reverse("course_rename", args=[course.pk])
    reply = client.post(address, {"name": " "}, headers={"Referer": here}, follow=True)
    assert reply.redirect_chain == [(here, 302)]
    assert "name is empty." in reply.text


def test_a_text_and_a_course_can_be_renamed_and_deleted(post, course, source, question):
    post("source_update", source, title="Reynard", kind="lecture")
    assert list(Source.objects.values_list("title", "kind")) == [("Reynard", "lecture")]
    post("source_delete", source)
    assert not course.questions.all()
    post("course_rename", course, name="Year 5")
    assert Course.objects.get().name == "Year 5"
    post("course_delete", course)
    assert not Course.objects.all()
