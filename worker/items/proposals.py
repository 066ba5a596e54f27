"""Have the large writer propose wrong options, and check each one."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence

from worker.check.reading import entail
from worker.items.candidates import gather, vectors
from worker.items.forms import Form
from worker.items.frames import Frame
from worker.items.item import Item
from worker.items.phrases import Phrase
from worker.items.wording import POINTER, bare, indefinite
from worker.items.wrongness import is_wrong
from worker.plan.spans.mentions import Key, key_of
from worker.text import lemmas, overlap, whole
from worker.write.prompt import OFFERED_TERMS
from worker.write.trained import wrong_options

#: A term's likeness to the answer gains by its standing in the text, and loses where only one of
#: the two is a single word.
FROM_TEXT, UNLIKE = 0.15, 0.1


def proposals(item: Item, form: Form, frame: Frame | None) -> Iterator[str]:
    """Whole options, likeliest first. Each is checked when it is taken."""
    found = [c.phrase for c in gather(item, form)] if form.is_term else []
    known = {key_of(phrase.text): phrase for phrase in found}
    terms = [bare(p.text) for p in found if not item.avoids(form.lead + p.text)][:OFFERED_TERMS]
    evidence, beams = item.analysis.text(item.sentences), 2 if item.avoid else 1
    picks = wrong_options(item.pair.question, form.text, evidence, tuple(terms), beams)
    for pick in _likest(item, form, picks, known) if form.is_term else picks:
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


def _likest(item: Item, form: Form, picks: Sequence[str], known: Container[Key]) -> list[str]:
    """The terms that are nearest to the answer in meaning first, with a lead for the text's own."""
    cores = [bare(pick.removeprefix(form.lead)) for pick in picks]
    answer, *rows = vectors(item.analysis, [bare(form.core), *cores])
    scores = {
        pick: float(row @ answer)
        + FROM_TEXT * (key_of(core) in known)
        - UNLIKE * ((" " in core) != (" " in bare(form.core)))
        for pick, core, row in zip(picks, cores, rows, strict=True)
    }
    return sorted(scores, key=lambda pick: -scores[pick])


def _will_do(item: Item, form: Form, option: str) -> bool:
    """Whether it could stand beside the answer, by its wording alone."""
    words = lemmas(option)
    echo = form.is_term and words and words <= lemmas(item.pair.question)
    # A long answer with a word changed is mostly nonsense, or as true.
    echo = echo or (form.words > 6 and overlap(option, form.text) > 0.7)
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
