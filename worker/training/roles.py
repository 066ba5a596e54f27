"""Train the PropBank tagger over a frozen encoder. It takes about twenty minutes on one core."""

from __future__ import annotations

import logging
import pickle
import random
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import save_file
from torch import nn

from worker.models.runtime import Array
from worker.roles import propbank
from worker.roles.features import Indices, feature_keys, feature_rows, word_vectors
from worker.roles.tagger import LAYERS, ROLES, Frame, decode

log = logging.getLogger(__name__)

WIDTH, HIDDEN = 128, 128
EPOCHS, RATE = 9, 3e-3
#: A step reads about this many words, counting a sentence once for each of its predicates.
STEP_WORDS = 1200
#: A feature gets a vector when at least this many frames have it.
LEAST_FRAMES = 4
#: One in this many runs of 20 sentences is held out, to choose the epoch.
HELD_OUT = 25
#: Auxiliaries have no arguments and are soon learned, so an epoch reads only this share of them.
EMPTY_SHARE = 0.25


@dataclass(frozen=True)
class Example:
    vectors: Array
    rows: Indices
    frames: list[Frame]


class Network(nn.Module):
    """What `tagger.tag` runs."""

    def __init__(self, sample: Array, features: int) -> None:
        super().__init__()
        self.mean = nn.Buffer(torch.from_numpy(sample.mean(0)))
        self.spread = nn.Buffer(torch.from_numpy(sample.std(0)))
        self.word = nn.Linear(sample.shape[1], 2 * WIDTH)
        self.verb = nn.Linear(sample.shape[1], 2 * WIDTH)
        self.table = nn.EmbeddingBag(features + 1, WIDTH, mode="sum")
        nn.init.normal_(self.table.weight, std=0.05)
        self.lstm = nn.LSTM(WIDTH, HIDDEN, LAYERS, bidirectional=True, batch_first=True)
        self.head = nn.Linear(2 * HIDDEN + WIDTH, 2 * len(ROLES) + 1)

    def forward(self, batch: Sequence[Example]) -> torch.Tensor:
        vectors = torch.from_numpy(np.stack([one.vectors for one in batch])).float()
        vectors = self._drop((vectors - self.mean) / self.spread, 0.25)
        rows = torch.from_numpy(np.concatenate([one.rows for one in batch]))
        if self.training:
            rows = rows * (torch.rand(len(rows), 1, rows.shape[2]) > 0.15)
        sentences = torch.tensor([n for n, one in enumerate(batch) for _ in one.frames])
        predicates = torch.tensor([frame.predicate for one in batch for frame in one.frames])
        # Scaled down, so that one learning rate suits these wide layers and the rest.
        word, word_gate = (self.word(vectors) / 4).index_select(0, sentences).chunk(2, -1)
        verb, verb_gate = (self.verb(vectors[sentences, predicates]) / 4)[:, None].chunk(2, -1)
        features = self.table(rows.flatten(0, 1)).view_as(word)
        inputs = self._drop(word + verb + word_gate * verb_gate.tanh() + features, 0.1)
        return self.head(torch.cat([self._drop(self.lstm(inputs)[0], 0.2), inputs], -1))

    def _drop(self, states: torch.Tensor, share: float) -> torch.Tensor:
        """Dropout with one mask for a whole sentence, which is far quicker to draw."""
        mask = states.new_ones(len(states), 1, states.shape[2])
        return states * nn.functional.dropout(mask, share, self.training)

    def arrays(self) -> dict[str, NDArray[Any]]:
        """In half precision, and the table of features, which is most of it, in eight bits."""
        state = self.state_dict()
        table = state.pop("table.weight")
        state["table.scale"] = table.abs().amax(1, keepdim=True) / 127
        arrays = {
            name: (value / 4 if name.startswith(("word", "verb")) else value).half().numpy()
            for name, value in state.items()
        }
        return {**arrays, "table.weight": (table / state["table.scale"]).round().char().numpy()}


def _inputs(sentences: list[propbank.Labelled], cache: Path) -> list[tuple[Array, Indices]]:
    if not cache.exists():
        inputs = []
        for start in range(0, len(sentences), 500):
            part = sentences[start : start + 500]
            parses = propbank.parse(part)
            for sentence, parse, vectors in zip(part, parses, word_vectors(parses), strict=True):
                inputs.append((vectors.astype("float16"), feature_keys(parse, sentence.predicates)))
            log.info("Encoded %d of %d sentences.", len(inputs), len(sentences))
        cache.parent.mkdir(parents=True, exist_ok=True)
        cache.with_suffix(".part").write_bytes(pickle.dumps(inputs))
        cache.with_suffix(".part").replace(cache)
    return pickle.loads(cache.read_bytes())


def _batches(examples: Sequence[Example]) -> list[list[Example]]:
    """Sentences of one length go together, so that nothing is padded."""
    by_length: dict[int, list[list[Example]]] = defaultdict(lambda: [[]])
    for example in examples:
        batches = by_length[len(example.vectors)]
        if sum(len(one.frames) for one in batches[-1]) * len(example.vectors) > STEP_WORDS:
            batches.append([])
        batches[-1].append(example)
    return [batch for batches in by_length.values() for batch in batches]


def _epoch(examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
    thinned = []
    for one in rng.sample(examples, len(examples)):
        kept = [n for n, f in enumerate(one.frames) if f.arguments or rng.random() < EMPTY_SHARE]
        if kept:
            thinned.append(Example(one.vectors, one.rows[kept], [one.frames[n] for n in kept]))
    batches = _batches(thinned)
    return rng.sample(batches, len(batches))


def _tags(batch: Sequence[Example]) -> torch.Tensor:
    frames = [frame for one in batch for frame in one.frames]
    tags = np.zeros((len(frames), len(batch[0].vectors)), np.int64)
    for row, frame in zip(tags, frames, strict=True):
        for argument in frame.arguments:
            if argument.role in ROLES:
                row[argument.start : argument.end] = 2 * ROLES.index(argument.role) + 2
                row[argument.start] -= 1
    return torch.from_numpy(tags)


@torch.no_grad()
def _measure(network: Network, examples: Sequence[Example]) -> dict[str, float]:
    found, gold = [], []
    for batch in _batches(examples):
        frames = [frame for one in batch for frame in one.frames]
        for frame, chances in zip(frames, network(batch).softmax(-1).numpy(), strict=True):
            found.append([decode(frame.predicate, chances)])
            gold.append([frame])
    return propbank.score(found, gold)


def _examples(data: Path, checkpoints: Path) -> tuple[list[Example], list[Example], Indices]:
    """The examples to learn from, those held out, and the feature keys that get a vector."""
    path = data / "srl" / "train.jsonl"
    sentences = [one for one in propbank.read(path) if one.frames]
    # The checksum keeps a run on other data from reading these inputs.
    inputs = _inputs(sentences, checkpoints / f"roles-{zlib.crc32(path.read_bytes()):08x}.pickle")
    seen = np.concatenate([np.unique(frame) for _, keys in inputs for frame in keys])
    distinct, counts = np.unique(seen, return_counts=True)
    known = distinct[counts >= LEAST_FRAMES]
    learned: list[Example] = []
    held: list[Example] = []
    for number, (sentence, (vectors, keys)) in enumerate(zip(sentences, inputs, strict=True)):
        part = learned if number // 20 % HELD_OUT else held
        part.append(Example(vectors, feature_rows(keys, known), sentence.frames))
    return learned, held, known


def train(data: Path, checkpoints: Path, out: Path) -> None:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    rng = random.Random(0)
    learned, held, known = _examples(data, checkpoints)
    sample = np.concatenate([one.vectors for one in learned[::10]]).astype(np.float32)
    network = Network(sample, len(known))
    optimizer = torch.optim.AdamW(network.parameters(), RATE, (0.9, 0.98), 1e-8, 0.05, fused=True)
    best = 0.0
    for epoch in range(EPOCHS):
        batches = _epoch(learned, rng)
        network.train()
        for step, batch in enumerate(batches):
            progress = (epoch + (step + 1) / len(batches)) / EPOCHS
            optimizer.param_groups[0]["lr"] = RATE * min(progress * 50, 1, (1 - progress) * 1.5)
            logits, tags = network(batch).flatten(0, 1), _tags(batch).flatten()
            (nn.functional.cross_entropy(logits, tags, reduction="sum") / STEP_WORDS).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
        figures = _measure(network.eval(), held)
        log.info("Epoch %d, on the held-out sentences: %s", epoch + 1, figures)
        if figures["f1"] > best:
            best = figures["f1"]
            save_file({**network.arrays(), "keys": known.astype(np.float32)}, out)
