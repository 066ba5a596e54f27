"""Fill templates from a sentence's roles. Those of the cluster nearest to it are preferred."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from quizgen.question_templates import shipped
from quizgen.types import Request
from worker.analysis import Analysis
from worker.drafts import Context, Draft, Point
from worker.roles.tagger import CORE
from worker.write.clauses.clause import Part
from worker.write.clauses.gaps import Gap
from worker.write.clauses.wording import Wording, drafts, is_helpful, sentence
from worker.write.templates.template import AUX, BE, DO, HAPPENS, NOUN, PREP, VERB, Template

#: What a course's own template gains over one that ships, and one from the nearest cluster.
OWN_BONUS = 0.25
CLUSTER_BONUS = 0.03


@cache
def _shipped() -> list[Template]:
    return [Template(**data) for data in shipped()]


def write(
    analysis: Analysis, points: Sequence[Point], request: Request, context: Context
) -> list[Draft]:
    own = [Template(**data) for data in context.templates]
    patterns = {template.pattern for template in own}
    usable = defaultdict(list)
    for template in (*own, *_shipped()):
        if template.pattern not in context.disabled_templates:
            usable[template.asks, template.fronted].append(template)
    indices = [point.sentences[0] for point in points]
    vectors = dict(zip(indices, analysis.embed(indices), strict=True))

    def word(gap: Gap) -> Iterator[Wording]:
        fits = ((one, _slots(one, gap)) for one in usable[gap.asks, gap.fronted])
        fitting = [(template, slots) for template, slots in fits if slots is not None]
        nearness = [float(template.vector @ vectors[gap.clause.index]) for template, _ in fitting]
        for (template, slots), near in zip(fitting, nearness, strict=True):
            # A condition for which the template has no slot goes at its end.
            rest = [p for p in gap.clause.parts if p.needed and p not in slots.values()]
            bonus = OWN_BONUS * (template.pattern in patterns) + 0.01 * math.log(template.count)
            bonus += CLUSTER_BONUS * (near == max(nearness))
            bonus += 0.06 * sum(not part.needed for part in slots.values())
            bonus -= 0.03 * sum(part.role != role for role, part in slots.items())
            question = sentence(*_filled(template, gap, slots), *(p.phrase.text for p in rest))
            yield Wording(gap, question, [*slots.values(), *rest], bonus)

    return drafts(analysis, points, request, "templates", word)


def _slots(template: Template, gap: Gap) -> dict[str, Part] | None:
    """The part for each slot, if every slot has one and no object is left over."""
    clause, roles, words = gap.clause, template.roles, template.words
    if not template.fronted:
        if roles[0] != clause.subject.role or (BE in words) != (clause.verb.lemma == "be"):
            return None
        roles = roles[1:]
    if (PREP in words) != bool(gap.stranded) or (words[0] == PREP and not _can_lead(gap)):
        return None
    if "year" in words and not re.fullmatch(r"[Ii]n \d{4}", gap.answer.text):
        return None
    usable = [part for part in clause.parts if part.needed or is_helpful(part)]
    usable.sort(key=lambda part: part.needed)
    parts = {part.role: part for part in usable if part.role in roles}
    # A modifier's slot takes another modifier when the clause has none of its own kind.
    spare = [p for p in usable if p.role.startswith("ARGM") and p not in parts.values()]
    empty = [role for role in roles if role.startswith("ARGM") and role not in parts]
    parts |= zip(empty, reversed(spare), strict=False)
    left_out = any(p.role in CORE[:3] and p not in parts.values() for p in usable)
    fits = not left_out and len(parts) == len(roles) and _in_order(words, gap, parts)
    return parts if fits else None


def _can_lead(gap: Gap) -> bool:
    """ "From what does it come?" will do, and "To do what does it tend?" will not."""
    return gap.stranded in ("to", "from", "with", "into", "on", "in", "by", "through")


def _in_order(words: list[str], gap: Gap, parts: dict[str, Part]) -> bool:
    """Whether what follows the verb in the source keeps its order, and comes after the verb."""
    verb = gap.clause.token.i
    places = {f"<{role}>": part.span.start for role, part in parts.items()}
    places = {slot: start if start > verb else math.inf for slot, start in places.items()}
    places |= dict.fromkeys((VERB, DO), verb) | (
        {} if words[0] == PREP else {PREP: gap.answer.start}
    )
    order = [places[word] for word in words if word in places]
    return order == sorted(order)


def _filled(template: Template, gap: Gap, parts: dict[str, Part]) -> list[str]:
    clause = gap.clause
    values = {f"<{role}>": part.phrase.text for role, part in parts.items()}
    values |= {NOUN: gap.noun, PREP: gap.stranded}
    if template.fronted:
        values |= dict.fromkeys((VERB, HAPPENS), clause.verb.stated(gap.plural))
    else:
        before, after = clause.verb.inverted(clause.plural)
        subject = f"{clause.subject.phrase.text} {after if BE in template.words else ''}"
        values |= {
            AUX: before,
            BE: before,
            VERB: after,
            DO: after,
            f"<{template.roles[0]}>": subject,
        }
    return [values.get(word, word) for word in template.words]
