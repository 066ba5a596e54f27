"""The writer's input and output. Training and generation both build them here."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from quizgen.types import Kind
from worker.text import squeeze

#: What a question about a lecture or courseware can ask for. Stories use the seven attributes.
FORMS = ("definition", "term", "list", "why", "how", "effect", "compare", "fact")

#: The writer's first token says whether the point is worth a question at all.
WORTH, NOT_WORTH = "yes", "no"

#: How many of the text's terms it is shown, to choose distractors from.
OFFERED_TERMS = 12

# Words of context before and after the plan point. Stories need more, to put names to pronouns.
_CONTEXT: dict[Kind, tuple[int, int]] = {
    "story": (55, 15),
    "lecture": (45, 15),
    "courseware": (45, 0),
}


def window(
    marked: Sequence[int], kind: Kind, length: Callable[[int], int], first: int, last: int
) -> list[int]:
    """What the writer reads: `marked` and their neighbours, from `first` to `last`."""
    chosen = set(marked)
    before, after = _CONTEXT[kind]
    for index, step, budget in ((min(marked), -1, before), (max(marked), 1, after)):
        index += step
        while budget > 0 and first <= index <= last and length(index) <= budget + 25:
            chosen.add(index)
            budget -= length(index)
            index += step
    chosen.update(index + 1 for index in marked if index + 2 in marked)
    return sorted(chosen)


def source_text(
    sentences: Sequence[tuple[str, bool]],
    *,
    kind: Kind,
    controls: Sequence[str | None],
    heading: str = "",
    answer: str = "",
) -> str:
    """The encoder's input. Each sentence comes with whether it is part of the plan point."""
    parts = [f"Ask {kind}:", *filter(None, controls)]
    if answer:
        parts.append(f"Answer: {answer}")
    if heading:
        parts.append(f"Topic: {heading}")
    parts.append("Text:")
    parts.extend(f"** {text} **" if marked else text for text, marked in sentences)
    return squeeze(" ".join(parts))


def target_text(question: str, answer: str = "") -> str:
    """The decoder's output: its verdict, the question, and the answer unless that was given."""
    return f"{WORTH} {question} {answer}".strip() if question else NOT_WORTH


def parse_target(text: str) -> tuple[str, str]:
    question, mark, answer = text.partition("?")
    return squeeze(question) + mark, squeeze(answer)


def options_source(question: str, answer: str, evidence: str, terms: Sequence[str]) -> str:
    """The input that asks for distractors. `terms` are the text's own, to be chosen from first."""
    offered = f"Terms: {'; '.join(terms)}" if terms else ""
    return squeeze(f"Wrong options: {question} Answer: {answer} {offered} Text: {evidence}")


def options_target(options: Sequence[str]) -> str:
    return " | ".join(options)


def parse_options(text: str) -> list[str]:
    return [option for part in text.split("|") if (option := squeeze(part))]
