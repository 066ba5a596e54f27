"""Have the writer propose wrong options, from the text's own terms first, and check each one."""

from __future__ import annotations

from collections.abc import Iterator

from worker.check.reading import entail
from worker.items.candidates import gather
from worker.items.forms import Form
from worker.items.frames import Frame
from worker.items.item import Item
from worker.items.phrases import Phrase
from worker.items.wording import POINTER, bare, indefinite
from worker.items.wrongness import is_wrong
from worker.plan.spans.mentions import key_of
from worker.text import lemmas, whole
from worker.write.prompt import OFFERED_TERMS
from worker.write.trained import WIDE_BEAMS, wrong_options


def proposals(item: Item, form: Form, frame: Frame | None) -> Iterator[str]:
    """Whole options, likeliest first. Each is checked when it is taken."""
    found = [c.phrase for c in gather(item, form)] if form.is_term else []
    known = {key_of(phrase.text): phrase for phrase in found}
    terms = [bare(p.text) for p in found if not item.avoids(form.lead + p.text)][:OFFERED_TERMS]
    evidence, beams = item.analysis.text(item.sentences), WIDE_BEAMS if item.avoid else 1
    for pick in wrong_options(item.pair.question, form.text, evidence, tuple(terms), beams):
        option = indefinite(bare(pick)) if pick.startswith(("a ", "an ")) else pick
        if item.avoids(option) or not _will_do(item, form, option):
            continue
        core = option.removeprefix(form.lead)
        if form.is_term and option.startswith(form.lead):
            phrase = known.get(key_of(core)) or Phrase(core, item.key, None)
            if is_wrong(item, form, frame, phrase):
                yield option
        elif _differs(item, form, frame, option):
            yield option


def _will_do(item: Item, form: Form, option: str) -> bool:
    """Whether it could stand beside the answer, by its wording alone."""
    words = lemmas(option)
    echo = form.is_term and words and words <= lemmas(item.pair.question)
    fitting = 0.4 < (len(option) + 8) / (len(form.text) + 8) < 2.2
    return fitting and whole(option) and not echo and not POINTER.search(option)


def _differs(item: Item, form: Form, frame: Frame | None, option: str) -> bool:
    """Whether neither the evidence nor the right answer bears it out."""
    true, said = (
        frame.fill(text) if frame else f"{item.pair.question} {text}"
        for text in (form.text, option)
    )
    premises = (item.analysis.text(item.sentences), true)
    return all(verdict.entails < 0.6 for verdict in entail([(one, said) for one in premises]))
