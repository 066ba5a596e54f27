"""The writers' input and output. Training and generation both build them here."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from quizgen.types import Kind
from worker.text import squeeze

#: What a question about a lecture or courseware can ask for. Stories use the seven attributes.
FORMS = ("definition", "term", "list", "why", "how", "effect", "compare", "fact")

_INSTRUCTION = (
    "You are an expert teacher who writes a quiz. Ask one short, clear question about the Focus, "
    "and give its short answer. Use only what the text says. Students will not see the text, so "
    "name who or what you mean. If asked for wrong options, give three that are plausible, "
    "of the same kind as the answer, and surely wrong."
)
#: The turns before every ask of the large writer.
SHARED = ({"role": "system", "content": _INSTRUCTION},)

#: How many of the text's terms it is shown, to choose distractors from.
OFFERED_TERMS = 8

_NAMES: dict[Kind, str] = {"story": "Story", "lecture": "Lecture", "courseware": "Text"}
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


@dataclass(frozen=True)
class Ask:
    """A point as a writer sees it. Each sentence comes with whether it is part of the point."""

    sentences: Sequence[tuple[str, bool]]
    kind: Kind
    controls: Sequence[str | None]
    heading: str = ""
    answer: str = ""


@dataclass(frozen=True)
class Style:
    """How one of the writers is asked, and how it replies."""

    source: Callable[[Ask], str]
    #: Its first token, which says whether the point is worth a question at all: yes, or no.
    verdicts: tuple[str, str]

    def target(self, question: str, answer: str = "") -> str:
        """The verdict, the question, and the answer unless that was given."""
        return f"{self.verdicts[0]} {question} {answer}".strip() if question else self.verdicts[1]


def _marked(ask: Ask) -> str:
    parts = [f"Ask {ask.kind}:", *filter(None, ask.controls)]
    if ask.answer:
        parts.append(f"Answer: {ask.answer}")
    if ask.heading:
        parts.append(f"Topic: {ask.heading}")
    parts.append("Text:")
    parts.extend(f"** {text} **" if marked else text for text, marked in ask.sentences)
    return squeeze(" ".join(parts))


def _labelled(ask: Ask) -> str:
    lines = [f"Topic: {ask.heading}"] if ask.heading else []
    for marked, run in groupby(ask.sentences, key=lambda sentence: sentence[1]):
        label = "Focus" if marked else _NAMES[ask.kind]
        lines.append(f"{label}: {' '.join(text for text, _ in run)}")
    if ask.answer:
        lines.append(f"The answer must be: {ask.answer}")
    lines.append(f"Ask: {' '.join(c for c in ask.controls if c and c != 'local')}")
    return "\n".join(map(squeeze, lines))


PLAIN = Style(_marked, ("yes", "no"))
LARGE = Style(_labelled, ("Q", "No"))


def parse_target(text: str) -> tuple[str, str]:
    question, mark, answer = text.partition("?")
    return squeeze(question) + mark, squeeze(answer)


def options_source(question: str, answer: str, evidence: str, terms: Sequence[str]) -> str:
    """Asks the large writer for distractors. `terms` are the text's own, to be chosen first."""
    offered = [f"Terms: {'; '.join(terms)}"] if terms else []
    lines = [f"Text: {evidence}", *offered, f"Question: {question}", f"Right answer: {answer}"]
    return "\n".join([*map(squeeze, lines), "Give three wrong options."])


def options_target(options: Sequence[str]) -> str:
    return " | ".join(options)


def parse_options(text: str) -> list[str]:
    return [option for part in text.split("|") if (option := squeeze(part))]
