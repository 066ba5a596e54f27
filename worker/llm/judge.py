"""Have the operator's language model choose the better of two questions."""

from __future__ import annotations

from quizgen.types import Question, UserError
from worker import llm
from worker.llm import replies
from worker.llm.prompt import Prompt

_INSTRUCTION = (
    "You are a teacher who chooses between two quiz questions about a text. In the better one, "
    "the question and answer rest on the text, the answer fits the question, and the pair "
    "assesses understanding more than recall. Neither order nor length counts. "
    "Reply with one letter: A or B."
)


def judge_pair(passage: str, first: Question, second: Question) -> tuple[int, str] | None:
    """The better question (0 or 1) and the model's name. None if its choice turns on the order."""
    if not (model := llm.server()):
        raise UserError("No language model is set to judge: the operator sets QUIZGEN_LLM_URL.")
    # One call for each order, so that a fault in either is raised and not taken for a tie.
    forward, backward = (
        model.ask([_prompt(passage, *order)], replies.choice)[0]
        for order in ((first, second), (second, first))
    )
    return (forward[0], model.name) if forward and backward and forward != backward else None


def _prompt(passage: str, first: Question, second: Question) -> Prompt:
    ask = (
        f"Text: {passage}\n\nA\n{_shown(first)}\n\nB\n{_shown(second)}\n\nWhich is better, A or B?"
    )
    return Prompt(_INSTRUCTION, ask, most_tokens=64)


def _shown(question: Question) -> str:
    lines = [f"Question: {question.question}"]
    if question.options:
        lines.append(f"Options: {'; '.join(question.options)}")
    answer = "; ".join(f"{left} = {right}" for left, right in question.pairs) or question.answer
    return "\n".join([*lines, f"Answer: {answer}"])
