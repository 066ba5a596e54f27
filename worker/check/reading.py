"""Two independent readers of a text: one finds answers, the other judges statements."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from worker import models
from worker.models.runtime import Array
from worker.text import WORD, lemmas

MAX_ANSWER_TOKENS = 48


@dataclass(frozen=True)
class Reading:
    """What the QA model makes of a question.

    `probability` is that of `text` among the context's spans, `answerable` is the chance that the
    context answers at all, and `state` is the model's summary of the pair.
    """

    text: str
    start: int
    end: int
    probability: float
    answerable: float
    state: Array
    #: For each content lemma of the context, the chance that it is part of the answer.
    beliefs: dict[str, float]

    def agreement(self, words: frozenset[str]) -> tuple[float, float]:
        """How much of `words` the model takes as the answer, and how much of that they are."""
        shared = sum(self.beliefs.get(word, 0.0) for word in sorted(words))
        return shared / max(len(words), 1), shared / max(sum(self.beliefs.values()), 0.5)


def read(pairs: Sequence[tuple[str, str]]) -> list[Reading]:
    """Answer each (question, context) pair with a span of its context."""
    model = models.encoder(models.store.READER)
    encodings = model.tokenizer.encode_batch(list(pairs))
    readings = []
    for (_, context), encoding, states in zip(
        pairs, encodings, model.states(encodings), strict=True
    ):
        logits = (states @ model.head["qa_outputs.weight"].T + model.head["qa_outputs.bias"]).T
        parts = np.array([-1 if part is None else part for part in encoding.sequence_ids])
        inside = np.flatnonzero(parts == 1)
        starts, ends = models.softmax(logits[:, inside])
        spans = np.tril(np.triu(np.outer(starts, ends)), MAX_ANSWER_TOKENS)
        first, last = np.unravel_index(spans.argmax(), spans.shape)
        margin = logits[0, inside[first]] + logits[1, inside[last]] - logits[:, 0].sum()
        start, end = encoding.offsets[inside[first]][0], encoding.offsets[inside[last]][1]
        covered = np.cumsum(starts) * np.cumsum(ends[::-1])[::-1]
        token_ends = [encoding.offsets[token][1] for token in inside]
        beliefs: dict[str, float] = {}
        for word in WORD.finditer(context, 0, token_ends[-1]):
            for key in lemmas(word[0]):
                belief = float(covered[bisect_right(token_ends, word.start())])
                beliefs[key] = max(belief, beliefs.get(key, 0.0))
        readings.append(
            Reading(
                text=context[start:end].strip(),
                start=start,
                end=end,
                probability=float(spans[first, last]),
                answerable=float(1 / (1 + np.exp(-margin))),
                state=np.concatenate([states[0], states[parts == 0].mean(axis=0)]),
                beliefs=beliefs,
            )
        )
    return readings


@dataclass(frozen=True)
class Verdict:
    """How a premise bears on a statement. The three chances add up to 1."""

    contradicts: float
    entails: float
    neutral: float


def entail(pairs: Sequence[tuple[str, str]], *, careful: bool = False) -> list[Verdict]:
    """Judge each (premise, statement) pair, if `careful` with the larger model."""
    if not pairs:
        return []
    model = models.encoder(models.store.JUDGE if careful else models.store.ENTAILMENT)
    head = model.head
    firsts = np.array(
        [states[0] for states in model.states(model.tokenizer.encode_batch(list(pairs)))]
    )
    hidden = np.tanh(firsts @ head["classifier.dense.weight"].T + head["classifier.dense.bias"])
    logits = hidden @ head["classifier.out_proj.weight"].T + head["classifier.out_proj.bias"]
    order = [0, 2, 1] if careful else [0, 1, 2]  # The two models number their labels differently.
    return [Verdict(*map(float, row[order])) for row in models.softmax(logits)]
