"""The values that pass between the pipeline's stages, and between it and its callers."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from quizgen.types import Example, Explicitness, Method, Question, Span


@dataclass(frozen=True)
class Point:
    """One thing to ask about: a point of the plan."""

    #: Indices into the analysis's sentences, the key sentence first. Several make it a summary.
    sentences: tuple[int, ...]
    #: How much it deserves a question, from 0 to 1.
    weight: float
    #: A story's attribute, or one of the writer's forms for other kinds. None leaves it open.
    form: str | None = None
    explicitness: Explicitness = "explicit"
    #: Where the answer stands in the document, when the plan chooses it.
    answer: Span | None = None
    objective: str | None = None
    #: Which part of the objective it serves. Each part gets a question before any gets two.
    part: str = ""
    #: A language model's wording of the point, which the writer reads in place of the sentences.
    paraphrase: str = ""
    method: Method = "plan"
    #: An answer that the question must have, where it is not a stretch of the document.
    given: str = ""
    #: Whether to write several drafts of it, and not only the likeliest.
    wide: bool = False
    #: Whether it goes to the large writer, whose drafts take five times as long.
    large: bool = False

    @property
    def key(self) -> str:
        """Tells this point from every other of its plan, in any process."""
        answer = self.answer and (self.answer.start, self.answer.end)
        how = " wide" * self.wide + " large" * self.large
        return f"{self.method} {self.sentences} {self.form} {self.explicitness} {answer}{how}"


@dataclass(frozen=True)
class Draft:
    """A question and answer that a method wrote, before any check."""

    point: Point
    question: str
    answer: str
    #: The mean log-probability of the trained writer's tokens. Other methods have none.
    confidence: float | None = None
    model: str = ""
    #: Why its own writer would set it aside.
    fault: str | None = None
    #: The trained writer's log-odds that the point is worth a question.
    worth: float | None = None


@dataclass(frozen=True)
class Answer:
    """A span worth asking about."""

    text: str
    start: int
    end: int
    score: float
    objective: str | None = None


@dataclass(frozen=True)
class Context:
    """What a run should know beyond its document and request."""

    #: The source's other questions, which must not be repeated.
    existing: Sequence[Question] = ()
    #: To resume a run: the questions that it has yielded, and the keys from its `Progress` events.
    written: Sequence[Question] = ()
    tried: Collection[str] = ()
    #: The teacher's kept questions, best first.
    examples: Sequence[Example] = ()
    #: The course's learned templates, and the patterns that it has switched off.
    templates: Sequence[dict[str, Any]] = ()
    disabled_templates: Collection[str] = ()
    #: Also yield what the checks set aside, for a teacher to look through.
    set_aside: bool = False


@dataclass(frozen=True)
class Progress:
    """Follows each batch: `done` of `total` questions have passed, and the batch used `tried`."""

    done: int
    total: int
    tried: tuple[str, ...] = ()


@dataclass(frozen=True)
class Shortfall:
    """Ends a run that found fewer good questions than were asked for, with the number and why."""

    message: str
