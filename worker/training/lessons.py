"""What a writer is taught: each example as the text that it reads and the text that it writes."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from worker import models
from worker.check.labels import explicitness_of
from worker.items.wording import bare
from worker.text import overlap
from worker.training import graded
from worker.training.corpora import EXAMPLES, Pair, fairytale_pairs, own_pairs
from worker.write.prompt import (
    LARGE,
    OFFERED_TERMS,
    PLAIN,
    Ask,
    Style,
    options_source,
    options_target,
    window,
)
from worker.write.trained import context

SPOTS = EXAMPLES / "spots"
CAPTIONS = EXAMPLES / "captions"
_CLEAN = re.compile(r"(?:Wh|How|In |To |From )[^?]{12,}[^ ?]\?")


@dataclass(frozen=True)
class Mix:
    """Which of the shuffled examples of each set to take."""

    fairytales: slice
    own: slice
    #: How many of each set's later examples to add whose answers are not in their passages.
    inferences: int = 0
    spots: bool = False


@dataclass(frozen=True)
class Lesson:
    source: str
    target: str
    #: The verdict to learn in place of the target's first word, which says yes before any question.
    #: None where the set holds only good points, and so says nothing of it.
    verdict: str | None = None

    def first_weight(self, style: Style) -> float:
        """How much the target's first token counts. A verdict is worth more than one word."""
        return 3.0 if self.verdict else float(not self.target.startswith(f"{style.verdicts[0]} "))


def lessons(mix: Mix, data: Path) -> list[Lesson]:
    """The writer's."""
    rng = random.Random(0)
    tales = [
        p for p in fairytale_pairs(data / "fairytaleqa", "train") if _CLEAN.fullmatch(p.question)
    ]
    own = list(own_pairs())
    rng.shuffle(tales)
    rng.shuffle(own)
    pairs = tales[mix.fairytales] + own[mix.own]
    for rest in (tales[mix.fairytales.stop :], own[mix.own.stop :]):
        pairs += islice(filter(_is_inferred, rest), mix.inferences)
    found = [_asking(PLAIN, pair, rng) for pair in pairs]
    if mix.spots:
        found += [_asking(PLAIN, pair, rng, worth=worth) for pair, worth in _spots(data)]
    return found


def large_lessons(data: Path) -> list[Lesson]:
    """The large writer's: as many as two cores learn in an hour, with its own two jobs last."""
    rng = random.Random(0)
    own = list(own_pairs())
    inferences = [p for p in own if p.explicitness == "implicit" or p.scope == "summary"]
    options = rng.sample(list(_options(own, rng)), 220)
    first = [_asking(LARGE, pair, rng) for pair in rng.sample(inferences, 60)]
    first += [_asking(LARGE, p, rng, worth=worth) for p, worth in rng.sample(_spots(data), 240)]
    last = [_asking(LARGE, pair, rng, worth=bool(pair.question)) for pair in own_pairs(CAPTIONS)]
    stages = [*first, *options[:110]], [*last, *options[110:]]
    return [lesson for stage in stages for lesson in rng.sample(stage, len(stage))]


def _spots(data: Path) -> list[tuple[Pair, bool]]:
    return [*((pair, bool(pair.question)) for pair in own_pairs(SPOTS)), *_public(data)]


def _is_inferred(pair: Pair) -> bool:
    by_rule = explicitness_of(pair.answer, pair.passage)
    return pair.kind == "story" and pair.explicitness == by_rule == "implicit"


def _public(data: Path) -> Iterator[tuple[Pair, bool]]:
    """The planner's own points in public texts, and whether each is worth its question."""
    for analysis, rows in graded.analysed(SPOTS / "public.jsonl", data):
        for row in rows:
            key = analysis.sentences[analysis.at(row["point"])]
            shown = context(analysis, [key.index])
            answer = row["answer"]
            answer = answer if isinstance(answer, str) else analysis.document.text[slice(*answer)]
            pair = Pair(
                source=row["document"],
                kind=analysis.kind,
                sentences=tuple(analysis.sentences[index].text for index in shown),
                evidence=(shown.index(key.index),),
                question=row["question"],
                answer=answer,
                form=row["form"],
                scope="local",
                explicitness=row["explicitness"],
                heading=key.heading if analysis.kind == "courseware" else "",
            )
            yield pair, row["worth"]


def _options(pairs: list[Pair], rng: random.Random) -> Iterator[Lesson]:
    """A short answer comes with the passage's terms, among which are some of its distractors."""
    asked = {(pair.question, pair.answer): pair for pair in pairs}
    for line in (EXAMPLES / "distractors.psv").read_text(encoding="utf-8").splitlines():
        question, answer, *options = line.split(" | ")
        pair, terms = asked[question, answer], []
        if pair.kind != "story" and len(answer.split()) <= 4:
            hidden = [bare(option) for option in options if rng.random() < 0.7]
            nouns = {
                bare(chunk.text)
                for chunk in models.parser()(pair.passage).noun_chunks
                if chunk.root.pos_ != "PRON" and len(chunk) < 5 and not overlap(chunk.text, answer)
            }
            terms = list(dict.fromkeys([*hidden, *rng.sample(sorted(nouns), len(nouns))]))
            terms = rng.sample(terms[:OFFERED_TERMS], len(terms[:OFFERED_TERMS]))
            options.sort(key=lambda option: bare(option) not in terms)
        evidence = " ".join(pair.sentences[index] for index in sorted(pair.evidence))
        source = options_source(question, answer, evidence, terms)
        yield Lesson(source, options_target(options))


def _asking(style: Style, pair: Pair, rng: random.Random, *, worth: bool | None = None) -> Lesson:
    """Some examples give the answer, and a few go without plan or controls.

    The plan is fused with the key point: only the points that hold the gold answer stay marked.
    """
    shown = window(
        pair.evidence,
        pair.kind,
        lambda i: len(pair.sentences[i].split()),
        0,
        len(pair.sentences) - 1,
    )
    spot = worth is not None
    copied = bool(pair.answer) and pair.answer.lower() in pair.passage.lower()
    short = pair.kind != "story" and len(pair.answer.split()) < 5
    given = copied and rng.random() < (0.55 if short else 0.2) * (0.4 if spot else 1)
    planned = given or spot or rng.random() > 0.04
    form = None if rng.random() < (0.5 if given else 0.05) else pair.form
    labelled = planned or rng.random() < 0.5
    ask = Ask(
        [(pair.sentences[i], planned and i in pair.evidence) for i in shown],
        kind=pair.kind,
        controls=(form, pair.scope, pair.explicitness) if labelled else (),
        heading=pair.heading,
        answer=pair.answer if given else "",
    )
    target = style.target(pair.question, "" if given else pair.answer)
    verdict = style.verdicts[not worth] if spot and not given else None
    return Lesson(style.source(ask), target, verdict)
