"""A quiz on the fable with one question of each type."""

from courses.services import quizzes

OPTIONS = ["the fox", "the miller", "Mia", "a crow"]
PAIRS = [("The fox", "hid the key"), ("Mia", "found the key"), ("The miller", "felt sad")]
AWKWARD = "Is a<b when b>3 & a=1?"


def mixed_quiz(course, make):
    """`make` is the `make_question` fixture."""
    inferred = {"attribute": "causal", "explicitness": "implicit", "scope": "summary"}
    questions = [
        make(type="multiple_choice", options=OPTIONS, attribute="character"),
        make("Where was the key hidden?", "under a stone", accepted=["by the river"]),
        make("Why was the miller sad?", "He could not open his mill.", type="open", **inferred),
        make(AWKWARD, "True", type="true_false", feedback="One is less than three."),
        make("The miller’s daughter _____ found the key.", "Mia", type="cloze"),
        make("Match each character with what they did.", "", type="matching", pairs=PAIRS),
    ]
    return quizzes.quiz_create(course, title="Friday", questions=questions)
