"""Have the writer pick among a term's rivals in the text, and name others where those are few."""

from __future__ import annotations

from dataclasses import replace

from worker.items.candidates import Candidate, fits, vectors
from worker.items.forms import Form
from worker.items.item import Item
from worker.items.phrases import Phrase
from worker.items.variants import same
from worker.items.wording import bare, indefinite, whole
from worker.plan.spans.mentions import key_of
from worker.write.prompt import OFFERED_TERMS
from worker.write.trained import wrong_options

#: What a score gains as one of the writer's first three picks, as a later one, and as none.
FIRST_PICK, LATER_PICK, NO_PICK = 0.25, 0.12, -0.08
#: The score of a term of its own, which must be among its first three.
OWN_SCORE = 0.2


def reranked(item: Item, form: Form, found: list[Candidate]) -> list[Candidate]:
    """`found` and the writer's own terms, best first."""
    analysis = item.analysis
    terms = tuple(bare(candidate.phrase.text) for candidate in found[:OFFERED_TERMS])
    picks = wrong_options(item.pair.question, form.text, analysis.text(item.sentences), terms)
    known = {key_of(c.phrase.text): replace(c, score=c.score + NO_PICK) for c in found}
    cores = {key_of(core): core for pick in picks if (core := pick.removeprefix(form.lead))}
    for place, (key, core) in enumerate(cores.items()):
        if key in known:
            gain = FIRST_PICK if place < 3 else LATER_PICK
            known[key] = replace(known[key], score=known[key].score - NO_PICK + gain)
        elif place < 3 and _will_do(item, form, core):
            core = indefinite(bare(core)) if core.startswith(("a ", "an ")) else core
            (vector,) = vectors(analysis, [bare(core)])
            known[key] = Candidate(Phrase(core, item.key, None), OWN_SCORE, vector)
    return sorted(known.values(), key=lambda candidate: -candidate.score)


def _will_do(item: Item, form: Form, core: str) -> bool:
    short = len(core.split()) <= form.words + 2
    return (
        short
        and whole(core)
        and fits(item, form, core)
        and not same(item.analysis, core, form.core)
    )
