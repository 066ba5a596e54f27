"""Questions from three methods, for the tests of studies and results."""

from courses.models import SCALES
from courses.services import blind, questions, studies

#: A word that only each method's questions hold, and how good they are.
MARKS = {"plan": "fox", "rules": "mill", "teacher": "river"}
WORTH = {"fox": 4, "mill": 2, "river": 4}


def write_questions(make_question, source, owner, each=6):
    for number in range(each):
        for method in ("plan", "rules"):
            text = f"What happened to the {MARKS[method]} on day {number}?"
            make_question(text, "it was locked out", method=method, feedback="See page one.")
        text = f"What lay by the river on day {number}?"
        questions.question_write(
            source.course, user=owner, source=source, text=text, answer="a key"
        )


def start(course, owner, mode):
    ids = [wording.pk for wording in studies.candidates(course)]
    return studies.study_create(course, user=owner, name="Spring", mode=mode, revisions=ids)


def worth(wording):
    mark = next(mark for mark in WORTH if mark in wording.text)
    return WORTH[mark] + int(wording.text[-2]) % 2


def take_part(study, user):
    """Judges every task by its worth."""
    for task in blind.tasks(study, user):
        scores = list(map(worth, task.wordings))
        if study.mode == "rate":
            blind.task_rate(study, task, user=user, comment="", **dict.fromkeys(SCALES, scores[0]))
        else:
            choice = "tie" if scores[0] == scores[1] else "AB"[scores[0] < scores[1]]
            blind.task_choose(study, task, user=user, choice=choice)
