import pytest
from django.core.files.base import ContentFile

from courses.benchmarks import _pages as pages
from courses.services import objectives, questions, ratings
from courses.views import bank
from tests.mixed import AWKWARD

QUERIES = {
    "bank": 10,
    "objectives": 4,
    "coverage": 10,
    "quiz": 6,
    "quiz_preview": 5,
    "quiz_print": 4,
    "source_export": 6,
}


@pytest.mark.parametrize("count", [2, 60])
def test_pages_take_a_fixed_number_of_queries(teacher, owner, count):
    addresses = pages.fill(owner, count)
    assert {name: pages.queries(teacher.client, addresses[name]) for name in QUERIES} == QUERIES


def listed(page):
    return page.xpath("//ul[@id='questions']//a/text()")


def test_search_and_filters_narrow_the_list(teacher, course, quiz, make_question):
    make_question("What?", rejected="Too vague.")
    assert len(listed(teacher.see("bank", course))) == 6
    assert listed(teacher.see("bank", course, search="STONE where")) == [
        "Where was the key hidden?"
    ]
    assert listed(teacher.see("bank", course, type="true_false")) == [AWKWARD]
    assert listed(teacher.see("bank", course, attribute="causal")) == ["Why was the miller sad?"]
    assert "Too vague." in teacher.see("bank", course, status="set_aside").text_content()
    assert "No questions match" in teacher.see("bank", course, search="zebra").text_content()
    odd = {"type": "\0", "source": "x", "page": "-4", "status": "?", "quiz": "9" * 30, "order": "!"}
    assert len(listed(teacher.see("bank", course, **odd))) == 6


def test_the_best_rated_come_first_when_asked(teacher, course, owner, make_question):
    _, poor, good = (make_question(text) for text in ("Unrated?", "Poor?", "Good?"))
    ratings.rating_set(poor.wording, user=owner, overall=2)
    ratings.rating_set(good.wording, user=owner, overall=5)
    assert listed(teacher.see("bank", course, order="rated")) == ["Good?", "Poor?", "Unrated?"]


def test_paging_keeps_the_filters_and_a_bulk_action_reaches_every_page(
    teacher, course, make_question, monkeypatch
):
    monkeypatch.setattr(bank, "PAGE_SIZE", 2)
    for text in ("Why 1?", "Who 2?", "Why 3?", "Why 4?"):
        make_question(text)
    assert teacher.see("bank", course, search="why").xpath("//a[@rel='next']/@href") == [
        "?search=why&page=2"
    ]
    assert listed(teacher.see("bank", course, search="why", page=2)) == ["Why 4?"]
    said = teacher.told("bank_bulk", course, {"search": "why"}, do="keep", everything="3")
    assert said == "Kept 3 questions."
    assert [q.status for q in course.questions.all()] == ["kept", "new", "kept", "kept"]


def test_bulk_actions_touch_only_what_is_ticked(teacher, course, question, make_question):
    other = make_question("Who found it?")
    [objective] = objectives.objectives_add(course, texts=["Retell"])
    assert teacher.told("bank_bulk", course, do="delete") == "Tick some questions first."
    teacher.post("bank_bulk", course, do="set_objective", id=other.pk, objective=objective.pk)
    teacher.post("bank_bulk", course, do="discard", id=other.pk)
    stored = course.questions.values_list("status", "objective")
    assert list(stored) == [("new", None), ("discarded", objective.pk)]
    assert teacher.told("bank_bulk", course, do="delete", id=other.pk) == "Deleted 1 question."
    assert course.questions.get() == question


def test_adding_to_a_quiz_says_what_was_left_out(teacher, course, question, make_question):
    other, discarded = make_question("Who?"), questions.question_discard(make_question("Eh?"))
    add = {"do": "add_to_quiz", "id": question.pk}
    assert teacher.told("bank_bulk", course, **add, title=" ") == "The quiz's title is empty."
    assert (
        teacher.told("bank_bulk", course, **add, title="Monday") == "Added 1 question to “Monday”."
    )
    quiz, ids = course.quizzes.get(), [question.pk, other.pk, discarded.pk]
    assert teacher.told("bank_bulk", course, do="add_to_quiz", id=ids, quiz=quiz.pk) == (
        "Added 1 question to “Monday”. It already had 1 of those you chose. "
        "Left out 1 discarded question."
    )
    assert [item.question for item in quiz.items.all()] == [question, other]


def test_a_spreadsheet_comes_back_with_its_edits_and_undoes_none(teacher, course, owner, quiz):
    exported = teacher.get("course_file", course, to="spreadsheet").getvalue()
    first, second = course.questions.all()[:2]
    questions.question_edit(first, user=owner, version=1, text="Edited since the export?")
    edited = exported.replace(b"Where was the key hidden?", b"Where did he hide it?")
    assert teacher.told("bank_import", course, file=ContentFile(edited, "q.csv")) == (
        "Read q.csv: 0 questions added, 1 changed and 5 left as before."
    )
    assert listed(teacher.see("bank", course))[:2] == [first.wording.text, "Where did he hide it?"]
    assert second.revisions.count() == 2


def test_new_rows_are_added_once_and_a_bad_row_adds_none(teacher, course):
    rows = b"Question;Answer;Objective;Attribute\nWho ran?;Mia;Retell;character\n"
    bad = ContentFile(rows + b";no question;;\n", "q.csv")
    assert teacher.told("bank_import", course, file=bad).startswith("q.csv: Row 3")
    assert not course.questions.exists()
    for _ in range(2):
        teacher.post("bank_import", course, file=ContentFile(rows, "q.csv"))
    added = course.questions.get()
    assert (added.wording.answer, added.objective.text, added.attribute) == (
        ("Mia", "Retell", "character")
    )
