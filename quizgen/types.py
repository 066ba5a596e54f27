"""The plain values that readers, the pipeline, the web app and exports pass to each other."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Literal, get_args

Kind = Literal["story", "lecture", "courseware"]
QuestionType = Literal["short_answer", "open", "multiple_choice", "true_false", "cloze", "matching"]
Attribute = Literal["character", "setting", "action", "feeling", "causal", "outcome", "prediction"]
Scope = Literal["local", "summary"]
Explicitness = Literal["explicit", "implicit"]
Method = Literal["auto", "plan", "few-shot", "spans", "objectives", "rules", "templates"]
Strategy = Literal["filtered", "spread", "sentences"]
Role = Literal[
    "paragraph", "item", "table", "note", "aside",
    "heading", "objective", "exercise", "reference", "code", "caption", "chatter",
]  # fmt: skip

KINDS: tuple[Kind, ...] = get_args(Kind)
QUESTION_TYPES: tuple[QuestionType, ...] = get_args(QuestionType)
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
SCOPES: tuple[Scope, ...] = get_args(Scope)
EXPLICITNESS: tuple[Explicitness, ...] = get_args(Explicitness)
METHODS: tuple[Method, ...] = get_args(Method)
STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)

#: Blocks that questions may be drawn from. The others are shown, and never asked about.
ASKABLE: frozenset[Role] = frozenset({"paragraph", "item", "table", "note", "aside"})

BLANK = "_____"
MAX_COUNT = 2000
#: A longer answer cannot be marked by exact match, so its question is `open`.
MAX_SHORT_ANSWER_WORDS = 4


class UserError(Exception):
    """A fault that the user can mend. Its message is one plain sentence that names the cause."""


@dataclass(frozen=True, order=True, slots=True)
class Span:
    """Characters `start` to `end` (exclusive) of a document's text."""

    start: int
    end: int

    def overlaps(self, other: Span | Block) -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, heading, list item or table row. `level` is a heading's or an item's depth."""

    start: int
    end: int
    role: Role = "paragraph"
    level: int = 0


@dataclass(frozen=True, slots=True)
class Locator:
    """From `start` on, the text comes from `label`: "page 3", "slide 7", "12:05"."""

    start: int
    label: str


@dataclass(frozen=True)
class Document:
    """A source as it was read. The text never changes; everything else is offsets into it."""

    text: str
    kind: Kind = "courseware"
    title: str = ""
    blocks: tuple[Block, ...] = ()
    bold: tuple[Span, ...] = ()
    locators: tuple[Locator, ...] = ()
    objectives: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def locate(self, offset: int) -> str:
        """The page, slide or time that holds `offset`, or "" where the source has none."""
        index = bisect_right(self.locators, offset, key=lambda locator: locator.start)
        return self.locators[index - 1].label if index else ""

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "kind": self.kind,
            "title": self.title,
            "blocks": [[b.start, b.end, b.role, b.level] for b in self.blocks],
            "bold": [[span.start, span.end] for span in self.bold],
            "locators": [[locator.start, locator.label] for locator in self.locators],
            "objectives": list(self.objectives),
            "warnings": list(self.warnings),
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Document:
        return cls(
            text=data["text"],
            kind=data["kind"],
            title=data["title"],
            blocks=tuple(Block(*block) for block in data["blocks"]),
            bold=tuple(Span(*span) for span in data["bold"]),
            locators=tuple(Locator(*locator) for locator in data["locators"]),
            objectives=tuple(data["objectives"]),
            warnings=tuple(data["warnings"]),
        )


@dataclass(frozen=True, slots=True)
class Evidence:
    """A stretch of the source that supports a question's answer."""

    start: int
    end: int
    text: str


@dataclass
class Question:
    """One question, with the fields of the JSON Lines format."""

    question: str
    answer: str = ""
    type: QuestionType = "short_answer"
    accepted: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    pairs: list[tuple[str, str]] = field(default_factory=list)
    feedback: str = ""
    points: float = 1
    evidence: list[Evidence] = field(default_factory=list)
    locator: str = ""
    attribute: Attribute | None = None
    scope: Scope | None = None
    explicitness: Explicitness | None = None
    objective: str | None = None
    plan: str = ""
    method: str = ""
    model: str = ""
    score: float | None = None
    rejected: str | None = None
    #: Stable across exports, so that a second import into an LMS can update the first.
    id: str = ""
    #: Which of a batch's requests it answers.
    request: Any = None

    def to_dict(self) -> dict[str, Any]:
        """The fields that apply. `rejected` is always present."""
        data = asdict(self)
        data["pairs"] = [list(pair) for pair in self.pairs]
        return {k: v for k, v in data.items() if v not in (None, "", []) or k == "rejected"}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Question:
        """The inverse of `to_dict`, for trusted data. Unknown keys are ignored."""
        known = {f.name: data[f.name] for f in fields(cls) if data.get(f.name) is not None}
        known["pairs"] = [tuple(pair) for pair in known.get("pairs", [])]
        known["evidence"] = [Evidence(**piece) for piece in known.get("evidence", [])]
        return cls(**known)


def pair_type(answer: str) -> QuestionType:
    """The type of a plain question and answer pair, by whether a machine could mark it."""
    return "short_answer" if len(answer.split()) <= MAX_SHORT_ANSWER_WORDS else "open"


@dataclass(frozen=True)
class Example:
    """A question with the text that it was asked about, shown to a language model as a pattern."""

    passage: str
    question: str
    answer: str
    attribute: Attribute | None = None
    explicitness: Explicitness | None = None


@dataclass(frozen=True)
class Request:
    """What to generate. The shell, the pages and the API share these names."""

    kind: Kind | None = None
    count: int = 10
    #: Several types make a mixed quiz; none makes plain question and answer pairs.
    types: tuple[QuestionType, ...] = ()
    attribute: Attribute | None = None
    scope: Scope | None = None
    explicitness: Explicitness | None = None
    objectives: tuple[str, ...] = ()
    method: Method = "auto"
    strategy: Strategy | None = None
    all: bool = False
    seed: int = 0
    #: Ask only about these parts of the text: chosen chapters, pages or a selected paragraph.
    within: tuple[Span, ...] = ()
    #: Ask questions that have these words of the text as their answer.
    answer: Span | None = None

    @classmethod
    def from_options(cls, options: dict[str, Any]) -> Request:
        """Build a request from untrusted options, as named in the manual. None means absent."""
        given = {key: value for key, value in options.items() if value not in (None, "", [], ())}
        values: dict[str, Any] = {}
        for name, value in given.items():
            if name in _CHOICES:
                values[name] = _choice(name, value, _CHOICES[name])
            elif name == "type":
                chosen = (_choice(name, one, QUESTION_TYPES) for one in _listed(value))
                values["types"] = tuple(dict.fromkeys(chosen))
            elif name == "count":
                values[name] = _whole(name, value, 1, MAX_COUNT)
            elif name == "seed":
                values[name] = _whole(name, value, 0, 2**32 - 1)
            elif name == "all":
                values[name] = bool(_choice(name, value, (True, False)))
            elif name == "objectives":
                if not all(isinstance(one, str) for one in _listed(value)):
                    raise UserError("objectives must be a list of texts.")
                texts = (" ".join(one.split()) for one in _listed(value))
                values[name] = tuple(dict.fromkeys(text for text in texts if text))
            elif name == "within":
                values[name] = tuple(_span(name, one) for one in _listed(value))
            elif name == "answer":
                values[name] = _span(name, value)
            else:
                raise UserError(f'"{name}" is not an option.')
        request = cls(**values)
        if request.method == "objectives" and request.answer:
            raise UserError("The objectives method chooses its own answers.")
        return request

    def to_options(self) -> dict[str, Any]:
        """The inverse of `from_options`, as JSON values."""
        options = {f.name: getattr(self, f.name) for f in fields(self)}
        options["type"] = list(options.pop("types"))
        options["objectives"] = list(self.objectives)
        options["within"] = [[span.start, span.end] for span in self.within]
        options["answer"] = self.answer and [self.answer.start, self.answer.end]
        return {key: value for key, value in options.items() if value not in (None, [])}


_CHOICES: dict[str, tuple[str, ...]] = {
    "kind": KINDS,
    "attribute": ATTRIBUTES,
    "scope": SCOPES,
    "explicitness": EXPLICITNESS,
    "method": METHODS,
    "strategy": STRATEGIES,
}


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _choice(name: str, value: Any, choices: tuple[Any, ...]) -> Any:
    if value not in choices:
        raise UserError(f"{name} must be one of {', '.join(map(str, choices))}, not {value!r}.")
    return value


def _whole(name: str, value: Any, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise UserError(f"{name} must be a whole number from {least} to {most}, not {value!r}.")
    return value


def _span(name: str, value: Any) -> Span:
    match value:
        case [int(start), int(end)] if 0 <= start < end:
            return Span(start, end)
    raise UserError(f"{name} takes offsets as [start, end], not {value!r}.")
