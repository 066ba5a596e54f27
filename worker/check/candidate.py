"""A draft on its way through the checks."""

from __future__ import annotations

from dataclasses import dataclass, field

from quizgen.types import Attribute, Explicitness, Scope
from worker.check.reading import Reading, Verdict
from worker.drafts import Draft
from worker.models.runtime import Array


@dataclass(eq=False)
class Candidate:
    draft: Draft
    question: str
    answer: str
    #: The sentences that it rests on, and the wider stretch that its writer may have drawn on.
    evidence: tuple[int, ...]
    context: tuple[int, ...]
    #: Whether the answer stands in the evidence word for word.
    quoted: bool = False
    attribute: Attribute | None = None
    scope: Scope = "local"
    explicitness: Explicitness = "explicit"
    reading: Reading | None = None
    verdict: Verdict | None = None
    vector: Array | None = field(default=None, repr=False)
    features: dict[str, float] = field(default_factory=dict, repr=False)
    #: The chance that a teacher keeps it.
    keep: float = 0.0
    rejected: str | None = None
    #: It did not fit the type that was due, and waits in case nothing better comes.
    unfit: bool = False

    @property
    def score(self) -> float:
        """What it is ranked by: its estimate, less where its plan point was a minor one."""
        return self.keep * (0.4 + 0.6 * min(self.draft.point.weight, 1) ** 0.7)

    @property
    def pair(self) -> str:
        return f"{self.question} {self.answer}"
