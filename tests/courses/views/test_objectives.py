"""Objectives, their coverage, and question templates."""

from django.core.files.base import ContentFile

from courses.services import objectives
from courses.views.templates import _pieces


def texts(course):
    return [objective.text for objective in course.objectives.all()]


def states(page):
    return page.xpath("//section//h3/following-sibling::span/text()")


def test_objectives_are_typed_pasted_and_imported(teacher, course):
    assert teacher.told("objectives_add", course, text="Name the thief") == "Added 1 objective."
    assert teacher.told("objectives_add", course, text="1. name the thief\n2. Explain why") == (
        "Added 1 objective. The course already had 1 of those you gave."
    )
    table = ContentFile(b"Code;Objective\n1.1;Compare two endings\n", "aims.csv")
    teacher.post("objectives_import", course, file=table)
    assert "one on each line" in teacher.told("objectives_add", course, text=" ")
    assert teacher.told("objectives_import", course) == "Choose a file first."
    assert texts(course) == ["Name the thief", "Explain why", "Compare two endings"]


def test_objectives_are_edited_reordered_and_deleted(teacher, course):
    a, b, c = objectives.objectives_add(course, texts=["A", "B", "C"])
    assert "already has" in teacher.told("objective", a, text="b")
    assert "Is a&lt;b?" in teacher.post("objective", a, text="Is a<b?").text
    teacher.post("objectives_reorder", course, order=f"{c.pk},{b.pk},{a.pk}")
    teacher.post("objective_delete", b)
    assert texts(course) == ["C", "Is a<b?"]


def test_coverage_finds_the_gaps_and_fills_one(teacher, course, source, scripted):
    taught, _ = objectives.objectives_add(course, texts=["Describe the fox", "Define osmosis"])
    assert states(teacher.see("coverage", course)) == ["Not checked yet"] * 2
    teacher.post("coverage_check", course)
    assert "Checking the objectives" in teacher.see("coverage", course).text_content()
    scripted()
    page = teacher.see("coverage", course)
    assert states(page) == ["Needs questions", "Not in your texts"]
    assert page.findtext(".//blockquote").strip() == "The fox stole the key from the miller."
    teacher.post("objective_write", taught, source=source.pk)
    assert "Writing questions" in teacher.see("coverage", course).text_content()
    scripted()
    assert taught.questions.count() == 3
    assert states(teacher.see("coverage", course, show="covered")) == ["Covered"]


def test_coverage_says_why_a_gap_stayed(teacher, course, source):
    [objective] = objectives.objectives_add(course, texts=["Describe the fox"])
    teacher.post("coverage_check", course)
    course.jobs.filter(kind="coverage").update(state="failed", error="The worker stopped.")
    teacher.post("objective_write", objective, source=source.pk)
    course.jobs.filter(kind="generate").update(state="done", shortfall="None passed the checks.")
    shown = teacher.see("coverage", course).text_content()
    assert "The worker stopped." in shown and "None passed the checks." in shown


def test_templates_are_learned_switched_off_and_deleted(teacher, course, scripted):
    def examples(**query):
        page = teacher.see("question_templates", course, **query)
        return [row.text_content().split("As in: ")[1] for row in page.xpath("//li//p[2]")]

    assert "no questions here" in teacher.told("templates_learn", course, text="A statement.")
    past = ContentFile(b"1. Why do zorks glow?\n2. How do zorks move?\n", "past.txt")
    teacher.post("templates_learn", course, file=past)
    scripted()
    assert "Learned 2 templates" in teacher.see("question_templates", course).text_content()
    assert examples(show="mine") == ["Why do zorks glow?", "How do zorks move?"]
    assert examples(search="Zorks HOW") == ["How do zorks move?"]
    teacher.post("template_switch", course, pattern="Why <rest>?")
    assert examples(show="off") == ["Why do zorks glow?"]
    teacher.post("template_switch", course, pattern="Why <rest>?", enabled="on")
    assert examples(show="off") == []
    teacher.post("learnedtemplate_delete", course.learned_templates.first())
    assert examples(show="mine") == ["How do zorks move?"]


def test_slots_are_shown_in_plain_words():
    slots = [text for text, is_slot in _pieces("Why <V> <ARG1> <ARGM-TMP>?") if is_slot]
    assert slots == ["verb", "thing", "time"]
