"""Questions by rule: a question word takes the place of one role, and the clause is inverted.

The paper's eight rules are the gaps for purpose and cause (why), the object beside either (what),
extent, manner and adverbial (how) and time (when). They need no modal verb here.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from quizgen.types import Request
from worker.analysis import Analysis
from worker.drafts import Context, Draft, Point
from worker.write.clauses.clause import Part
from worker.write.clauses.gaps import Asks, Gap
from worker.write.clauses.wording import Wording, drafts, is_helpful, sentence

OPENINGS: dict[Asks, str] = {
    "reason": "why",
    "thing": "what",
    "extent": "to what extent",
    "manner": "how",
    "time": "when",
    "duration": "how long",
    "place": "where",
    "person": "who",
    "which": "which",
    "kind": "what kind of",
    "count": "how many",
    "action": "what",
    "event": "what",
}
#: Parts that could be left out are added while the clause has no more words than this.
_ROOM = 15


def write(
    analysis: Analysis, points: Sequence[Point], request: Request, context: Context
) -> list[Draft]:
    return drafts(analysis, points, request, "rules", _word)


def _word(gap: Gap) -> Iterator[Wording]:
    if gap.asks not in OPENINGS:
        return
    clause, parts = gap.clause, _parts(gap)
    opening = f"{OPENINGS[gap.asks]} {gap.noun}"
    if gap.fronted:
        middle = clause.verb.stated(gap.plural)
    else:
        before, after = clause.verb.inverted(clause.plural)
        middle = f"{before} {clause.subject.phrase.text} {after}"
    # What stays behind keeps its place: "What does heat turn ice into when it melts?"
    early = [part.phrase.text for part in parts if gap.follows(part)]
    late = [part.phrase.text for part in parts if not gap.follows(part)]
    yield Wording(gap, sentence(opening, middle, *early, gap.stranded, *late), parts)


def _parts(gap: Gap) -> list[Part]:
    parts = gap.clause.parts
    chosen = [part for part in parts if part.needed]
    length = sum(len(part.span) for part in chosen) + len(gap.clause.subject.span) * (
        not gap.fronted
    )
    for part in parts:
        if not part.needed and is_helpful(part) and length + len(part.span) <= _ROOM:
            chosen.append(part)
            length += len(part.span)
    return [part for part in parts if part in chosen]
