"""Blackboard's tab-delimited upload: one question a line."""

from quizgen.exports.fitting import LeftOut, Note, box_below, markable
from quizgen.exports.markup import inline_html
from quizgen.exports.quiz import Quiz, accepted_answers, around_blanks, model_answer, one_line
from quizgen.types import Question

_BLANK_NAME = "blank1"


def fit(question: Question, note: Note) -> Question:
    question = markable(question, note)
    rights = [one_line(right) for _, right in question.pairs]
    if question.type == "matching" and len(set(rights)) < len(rights):
        raise LeftOut("Blackboard cannot match two items to the same answer")
    note("Blackboard's file has no points, so questions are worth 0 until you set them")
    if question.feedback:
        note("Blackboard's file has no feedback, so it is dropped")
    if question.type == "cloze" and "[" in question.question:
        return box_below(question, note, "Blackboard reads square brackets as blanks")
    return question


def write(quiz: Quiz) -> bytes:
    return "".join("\t".join(_fields(question)) + "\n" for question in quiz.questions).encode()


def _fields(question: Question) -> list[str]:
    stem = _shown(question.question)
    match question.type:
        case "multiple_choice":
            fields = ["MC", stem]
            for option in question.options:
                fields += [_shown(option), "correct" if option == question.answer else "incorrect"]
            return fields
        case "true_false":
            return ["TF", stem, question.answer.lower()]
        case "short_answer":
            return ["FIB", stem, *accepted_answers(question)]
        case "cloze":
            stem = _shown(f"[{_BLANK_NAME}]".join(around_blanks(question)))
            return ["FIB_PLUS", stem, _BLANK_NAME, *accepted_answers(question)]
        case "matching":
            return ["MAT", stem, *(_shown(side) for pair in question.pairs for side in pair)]
    model = _shown(model_answer(question))
    return ["ESS", stem, model] if model else ["ESS", stem]


def _shown(text: str) -> str:
    """Blackboard shows a field as HTML. Typed answers are compared as they are."""
    return one_line(inline_html(text))
