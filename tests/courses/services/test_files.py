"""Uploads, downloads and deletion."""

import io
import json
import zipfile

import pytest
from django.apps import apps
from django.core.files.base import ContentFile

from courses.services import courses, downloads, objectives, questions, quizzes, ratings, sources
from quizgen.types import UserError
from tests.conftest import FABLE


def test_a_repeated_upload_is_noticed(course, owner):
    first, second = (
        sources.source_upload(course, user=owner, file=ContentFile(b"Hello.", name))
        for name in ("C:\\Users\\olive\\one.txt", "two.txt")
    )
    assert (first.filename, first.checksum[:8]) == ("one.txt", "2d8bd7d9")
    assert (sources.source_repeats(first), sources.source_repeats(second)) == (None, first)


def test_an_empty_or_oversized_upload_stores_nothing(course, owner):
    huge = ContentFile(b"x", "huge.pdf")
    huge.size = 2**40
    for file, message in ((huge, "huge.pdf is over the limit"), (ContentFile(b"", "a"), "empty")):
        with pytest.raises(UserError, match=message):
            sources.source_upload(course, user=owner, file=file)
    assert not course.sources.exists()


def test_an_upload_is_served_only_as_a_download(course, owner):
    page = ContentFile(b"<script>1</script>", 'a"\r\nb.html')
    response = downloads.original_file(sources.source_upload(course, user=owner, file=page))
    assert response["Content-Disposition"] == 'attachment; filename="a\\" b.html"'
    assert response["Content-Type"] == "application/octet-stream"
    assert response.getvalue() == b"<script>1</script>"


def test_objectives_come_from_a_spreadsheet_and_keep_their_order(course):
    table = ContentFile(b"Code;Objective\nA1;Describe osmosis\nA2;Define a cell\n", "aims.csv")
    first, second = objectives.objectives_import(course, file=table)
    objectives.objectives_reorder(course, order=[second.pk])
    assert [one.text for one in course.objectives.all()] == ["Define a cell", "Describe osmosis"]
    with pytest.raises(UserError, match="already"):
        objectives.objective_edit(first, text="define a cell")


def test_an_export_takes_edits_points_and_the_passage(course, question, make_question, owner):
    discarded = make_question("Gone?")
    quiz = quizzes.quiz_create(course, title="Fox", questions=[question, discarded])
    questions.question_discard(discarded)
    questions.question_edit(question, user=owner, version=1, text="Is a<b?")
    quizzes.quiz_set_points(quiz.items.first(), points=2)
    [line] = downloads.export_file(quiz, format="jsonl").getvalue().splitlines()
    record = json.loads(line)
    assert (record["question"], record["points"], record["id"]) == ("Is a<b?", 2, question.uid.hex)
    assert downloads.exportable(quiz, passage=True).passage == FABLE


def test_a_course_downloads_whole_and_deletes_whole(course, source, question, owner):
    quiz = quizzes.quiz_create(course, title="Fox", questions=[question])
    ratings.rating_set(question.wording, user=owner, overall=4)
    archive = zipfile.ZipFile(io.BytesIO(downloads.course_file(course).getvalue()))
    folder = f"sources/{source.pk}-the-fox"
    assert archive.namelist() == [
        *("course.json", "questions.csv", f"quizzes/{quiz.pk}-fox.csv"),
        *(f"{folder}/original/pasted.txt", f"{folder}/text.txt"),
    ]
    assert json.loads(archive.read("course.json"))["ratings"][0]["overall"] == 4
    courses.course_delete(course)
    assert not any(model.objects.exists() for model in apps.get_app_config("courses").get_models())
