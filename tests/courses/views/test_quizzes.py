"""Putting a quiz together, printing it and exporting it."""

import io
import zipfile

import pytest

from courses.services import downloads, objectives, questions
from quizgen.exports import DESTINATIONS, FORMATS, read_questions
from tests.conftest import FABLE
from tests.mixed import AWKWARD, PAIRS


def words(element):
    return " ".join(element.text_content().split())


def test_a_text_becomes_a_quiz_of_its_shown_questions(teacher, course, source, make_question):
    assert "write some first" in teacher.told("source_quiz", source)
    shown, _ = make_question(), make_question("What?", rejected="Vague.")
    teacher.post("source_quiz", source)
    quiz = course.quizzes.get()
    assert (quiz.title, quiz.items.get().question) == ("The fox", shown)
    teacher.post("quiz_rename", quiz, title="Monday")
    assert "Monday 1 question1 point" in words(teacher.see("quizzes", course))
    teacher.post("quiz_delete", quiz)
    assert (course.quizzes.count(), course.questions.count()) == (0, 2)


def test_order_and_points_reach_the_export(teacher, quiz):
    first, second, *_, last = quiz.items.all()
    teacher.post("quiz_reorder", quiz, order=f"{last.pk},x,{first.pk}")
    assert (
        "6 questions, 7.5 points"
        in teacher.post("quiz_points", quiz, item=last.pk, points="2,5").text
    )
    assert "5 questions, 6.5 points" in teacher.post("quiz_remove", quiz, item=second.pk).text
    exported = read_questions(teacher.get("quiz_file", quiz, to="jsonl").getvalue(), "q.jsonl")
    assert [(one.type, one.points) for one in exported[:3]] == [
        ("matching", 2.5),
        ("multiple_choice", 1),
        ("open", 1),
    ]


def test_bad_points_are_refused(teacher, quiz):
    item = quiz.items.first()
    for points in ("", "two", "-1", "nan", "inf", "10001"):
        assert teacher.told("quiz_points", quiz, item=item.pk, points=points).startswith(
            "Points must be"
        )
    assert quiz.items.first().points == 1


def test_the_balance_shows_gaps_and_leaves_out_what_is_discarded(teacher, course, quiz):
    tested, _ = objectives.objectives_add(course, texts=["Retell", "Compare"])
    first, second = course.questions.all()[:2]
    questions.question_set_objective(first, objective=tested)
    questions.question_discard(second)
    page = teacher.see("quiz", quiz)
    assert [words(row) for row in page.xpath("//*[@id='balance']//tr")][:7] == [
        *("Easier 4", "Medium 0", "Harder 1"),
        *("Retell 1", "Compare Not tested 0", "Characters 1", "Causes 1"),
    ]
    assert "1 question of this quiz was discarded" in words(page)
    assert "5 questions5 points" in words(teacher.see("quizzes", course))


def test_the_student_sheet_holds_no_answer_and_the_passage_only_if_asked(teacher, quiz):
    [sheet] = teacher.see("quiz_print", quiz, part="sheet").find_class("paper")
    assert AWKWARD in words(sheet)
    assert not any(text in words(sheet) for text in ("stone", "open his mill", "less than"))
    sheet, _ = teacher.see("quiz_print", quiz, passage="on").find_class("paper")
    assert " ".join(FABLE.split()) in " ".join(sheet.xpath(".//*[@class='passage']/p/text()"))


def test_a_long_text_is_printed_only_where_it_is_asked_about(teacher, quiz, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_PASSAGE", 10)
    [passage] = teacher.see("quiz_print", quiz, passage="on").find_class("passage")
    assert words(passage) == FABLE.split("\n\n")[0]


def test_each_printed_key_marks_its_own_sheet(teacher, quiz):
    papers = teacher.see("quiz_print", quiz, versions="AB").find_class("paper")
    assert len(papers) == 4
    for sheet, key in (papers[::2], papers[1::2]):
        assert words(sheet.find("header/p")) == words(key.find("header/p"))
        for asked, answered in zip(sheet.find("ol"), key.find("ol"), strict=True):
            assert words(asked.find("p"))[:15] == words(answered.find("p"))[:15]
            lines = [words(line) for line in asked.iterfind(".//li")]
            marks = answered.xpath(".//strong/text()")
            if "Who stole" in words(asked):
                assert f"{marks[0][0]}the fox" in lines
            elif "Match" in words(asked):
                for left, mark in zip(lines[:3], marks, strict=True):
                    assert f"{mark}.{dict(PAIRS)[left]}" in lines


@pytest.mark.parametrize("name", DESTINATIONS)
def test_every_destination_shows_its_steps_and_gives_its_file(teacher, quiz, name):
    page, destination = teacher.see("quiz_export", quiz, to=name), DESTINATIONS[name]
    assert all(step in words(page) for step in destination.steps)
    reply = teacher.client.get(*page.xpath("//a[starts-with(., 'Download for')]/@href"))
    assert reply.filename == f"friday-{destination.format}{FORMATS[destination.format].suffix}"
    assert teacher.see("quiz_export", quiz).xpath("//input[@checked]/@value") == [name]


def test_losses_are_told_before_the_download(teacher, source, quiz):
    told = words(teacher.see("source_export", source, to="kahoot", passage="on"))
    assert "Left out:" in told and "no place for the passage" in told
    assert "Everything fits" in words(teacher.see("source_export", source, to="word"))


def test_an_export_with_nothing_in_it_explains_itself(teacher, course, source, make_question):
    for name in ("source_export", "source_print"):
        assert "no questions here yet" in words(teacher.see(name, source))
    make_question("Why?", "Because he could not open his mill.", type="open")
    assert teacher.get("course_file", course, to="kahoot").status_code == 302
    assert "can hold none of these questions" in words(teacher.see("course_export", course))


def test_the_whole_course_downloads(teacher, course, quiz):
    archive = zipfile.ZipFile(io.BytesIO(teacher.get("course_download", course).getvalue()))
    assert len(read_questions(archive.read("questions.csv"), "questions.csv")) == 6
