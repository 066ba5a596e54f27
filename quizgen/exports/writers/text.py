"""What a teacher reads in a shell."""

from collections.abc import Iterator

from quizgen.exports.markup import printable
from quizgen.exports.quiz import Quiz, decimal, letter, one_line
from quizgen.types import Question


def write(quiz: Quiz) -> bytes:
    blocks = [quiz.passage.strip()] if quiz.passage.strip() else []
    for number, question in enumerate(quiz.questions, 1):
        label = f"{number}. "
        body = printable("\n".join(_lines(question)))
        blocks.append(label + body.replace("\n", "\n" + " " * len(label)))
    return printable("\n".join(f"{block}\n" for block in blocks)).encode()


def _lines(question: Question) -> Iterator[str]:
    yield ("True or false: " if question.type == "true_false" else "") + question.question
    for index, option in enumerate(question.options):
        yield f"  {letter(index)}) {option}"
    for left, right in question.pairs:
        yield f"  {left} → {right}"
    if question.answer in question.options:
        yield f"Answer: {letter(question.options.index(question.answer))}) {question.answer}"
    elif question.answer:
        yield f"{'Model answer' if question.type == 'open' else 'Answer'}: {question.answer}"
    if variants := [answer for answer in question.accepted if answer != question.answer]:
        yield f"Also accepted: {'; '.join(variants)}"
    quotes = [one_line(piece.text) for piece in question.evidence]
    if question.feedback and one_line(question.feedback) not in quotes:
        yield f"Feedback: {question.feedback}"
    if quotes:
        place = f" ({question.locator})" if question.locator else ""
        yield f"Evidence{place}: " + " … ".join(f"“{quote}”" for quote in quotes)
    if question.objective:
        yield f"Objective: {question.objective}"
    if question.points != 1:
        yield f"Points: {decimal(question.points)}"
    if question.rejected:
        yield f"Set aside: {question.rejected}"
