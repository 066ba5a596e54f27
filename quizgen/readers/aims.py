"""How learning objectives, and the lines that announce them, are worded."""

from __future__ import annotations

import re

from quizgen.readers.builder import squeeze
from quizgen.readers.lines import without_marker

VERBS = frozenset(
    """analyse analyze apply appreciate argue articulate assess calculate categorize characterize
    choose cite classify compare compute construct contrast convert create critique define
    demonstrate derive describe design determine develop diagram differentiate discuss distinguish
    draw enumerate estimate evaluate examine explain explore express formulate give graph identify
    illustrate implement indicate infer interpret investigate justify know label learn list locate
    match measure name outline perform predict provide recall recognise recognize relate select show
    sketch solve specify state summarise summarize trace understand use write""".split()  # noqa: SIM905
)
TITLE = re.compile(
    r"[\d.\s]*(?:(?:key|main|student|intended|course|chapter|section|lesson|unit|module|learning"
    r"|our|today['’]s) )*(?:objectives?|outcomes?|goals?|aims?|targets|intentions?)"
    r"(?: (?:and|&) \w+| for .*)?\W*|what you(?: will|['’]ll) learn.*",
    re.I,
)
_PART = r"(?:section|chapter|lesson|unit|module|course|lecture|session|class|week|workshop|topic)"
LEAD_IN = re.compile(
    r"(?:(?:by|at) the end of|after|(?:up)?on (?:successful )?complet\w+|when you|once you|in this)"
    rf"\b[^.:]{{0,50}}{_PART}\b[^.:]{{0,60}}?\b(?:be able to"
    r"|(?:will|should|['’]ll) (?:learn(?: how| about)?(?: to)?|(?=know|understand))"
    r"|(?:you|students) (?:will|should|can)(?=\W*$))"
    r"|^(?:[\w ]{4,20}: )?(?:the )?(?:students?|learners?|participants?|pupils|you)"
    r" (?:will|should) be able to"
    r"|^SWBAT|^(?:learning )?(?:objectives?|outcomes?):(?: students will)?(?= \S)",
    re.I,
)


def is_objective(text: str) -> bool:
    """Whether `text` starts as objectives do."""
    first = re.match(r"(?:to |be able to |I can )?([a-z]+)[ ,]", text, re.I)
    return bool(first and first[1].lower() in VERBS and len(text) < 400)


def split_lead_in(text: str) -> list[str]:
    """The objectives that follow "…you will be able to" in the same sentence."""
    lead = LEAD_IN.search(text)
    rest = squeeze(text[lead.end() :]).strip(" :….") if lead and lead.start() < 30 else ""
    verbs = "|".join(VERBS)
    parts = re.split(
        rf"\s*•\s*|[;.]\s+(?:and )?|(?<=\w\w\w\w),? ?(?:, | and )(?=(?:{verbs}) \w+ )", rest
    )
    parts = [without_marker(part) for part in parts if part]
    if not parts or not is_objective(parts[0]):
        return []
    return [part[0].upper() + part[1:] for part in parts if is_objective(part)]
