"""Decode several texts at once after one shared prefix, on the graph that `graph` writes."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from worker.models.runtime import Array, device, softmax, threads

#: A long text is read so many tokens at a time, which bounds the memory that attention takes.
CHUNK = 128


@dataclass(frozen=True)
class Reply:
    tokens: tuple[int, ...]
    #: The sum of the tokens' log-probabilities.
    score: float
    #: Which of the batch's earlier tokens it sees.
    seen: Any


class Decoder:
    """A state is an array of keys and values: (2 × layers, groups, tokens, width)."""

    def __init__(self, folder: Path) -> None:
        # Unless this is set before the import, ONNX Runtime reports its use to its makers.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        heads, groups = config["num_attention_heads"], config["num_key_value_heads"]
        self._shape = (2 * config["num_hidden_layers"], groups, config["hidden_size"] // heads)
        self._heads_in_group = heads // groups
        steps = np.arange(0, 1, 2 / self._shape[2])
        self._frequencies = float(config["rope_parameters"]["rope_theta"]) ** -steps
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads()
        # Idle threads would otherwise spin while the other models need the cores.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.enable_mem_pattern = False
        options.log_severity_level = 3
        usable = onnxruntime.get_available_providers()
        wanted = ["CUDAExecutionProvider"] * (device() == "cuda") + ["CPUExecutionProvider"]
        if "CUDAExecutionProvider" in usable:
            onnxruntime.preload_dlls()
        self._session = onnxruntime.InferenceSession(
            folder / "model.onnx", options, providers=[one for one in wanted if one in usable]
        )

    def _empty(self, tokens: int) -> Array:
        layers, groups, width = self._shape
        return np.zeros((layers, groups, tokens, width), np.float32)

    def _step(
        self,
        tokens: Sequence[int],
        places: Any,
        adapted: Any,
        pasts: tuple[Array, Array],
        seen: Any,
        picks: Any,
    ) -> tuple[Array, Array]:
        """The logits at `picks`, and the tokens' state. `seen` masks all but the prefix."""
        shared, own = pasts
        lengths = [shared.shape[2], own.shape[2], len(tokens)]
        mask = np.pad(np.where(seen, 0, -1e9), ((0, 0), (lengths[0], 0)))
        angles = np.outer(np.add(places, lengths[0]), self._frequencies)[None]
        floats = {
            "embeddings": self._embeddings[list(tokens)][None],
            "adapted": np.reshape(adapted, (-1, 1)),
            "cos": np.cos(angles),
            "sin": np.sin(angles),
            "mask": mask.repeat(self._heads_in_group, axis=0),
        }
        logits, *state = self._session.run(
            None,
            {
                **{name: values.astype(np.float32) for name, values in floats.items()},
                "lengths": np.array(lengths, np.int64),
                "picks": np.array(picks, np.int64),
                **{f"shared{n}": part for n, part in enumerate(shared)},
                **{f"own{n}": part for n, part in enumerate(own)},
            },
        )
        return logits[0], np.stack(state)

    def read(
        self, tokens: Sequence[int], shared: Array | None = None, adapted: int = 0
    ) -> tuple[Array, Array]:
        """The logits after each of the last two tokens, and the state of them all.

        The adapter acts on the last `adapted` tokens.
        """
        state = self._empty(0)
        shared = state if shared is None else shared
        for places in np.array_split(np.arange(len(tokens)), -(-len(tokens) // CHUNK)):
            chunk, start = [tokens[place] for place in places], places[0]
            seen = np.tri(len(chunk), start + len(chunk), start, bool)
            own = places >= len(tokens) - adapted
            logits, new = self._step(chunk, places, own, (shared, state), seen, [-2, -1])
            state = np.concatenate([state, new], axis=2)
        return logits, state

    def decode(
        self,
        shared: Array,
        rows: Sequence[Sequence[int]],
        *,
        end: int,
        most: int,
        beams: int = 1,
        adapted: int = 0,
    ) -> list[tuple[list[Reply], Array]]:
        """For each row, its `beams` likeliest replies, and the logits that its last token had.

        A reply stops at the token `end`, or after `most`. The adapter acts on each row's last
        `adapted` tokens and, if there are any, on its replies.
        """
        own = self._empty(sum(map(len, rows)) + len(rows) * beams * most)
        places, used, read = np.arange(own.shape[2]), 0, []
        live: list[tuple[int, Reply]] = []
        for number, row in enumerate(rows):
            logits, own[:, :, used : used + len(row)] = self.read(row, shared, adapted)
            live.append((number, Reply((), 0, (used <= places) & (places < used + len(row)))))
            used += len(row)
            read.append(logits)
        logits = np.array([two[1] for two in read])
        done: list[list[Reply]] = [[] for _ in rows]
        while True:
            grown = _grown(live, logits, [beams - len(replies) for replies in done])
            live = []
            for number, reply in grown:
                if reply.tokens[-1] == end or len(reply.tokens) == most:
                    done[number].append(reply)
                else:
                    live.append((number, reply))
            if not live:
                return [(replies, two[0]) for replies, two in zip(done, read, strict=True)]
            logits, own[:, :, used : used + len(live)] = self._step(
                [reply.tokens[-1] for _, reply in live],
                [len(rows[number]) + len(reply.tokens) - 1 for number, reply in live],
                [bool(adapted)] * len(live),
                (shared, own),
                np.hstack([[reply.seen for _, reply in live], np.eye(len(live), dtype=bool)]),
                range(len(live)),
            )
            for place, (_, reply) in enumerate(live, used):
                reply.seen[place] = True
            used += len(live)


def _grown(
    live: Sequence[tuple[int, Reply]], logits: Array, room: Sequence[int]
) -> list[tuple[int, Reply]]:
    """The likeliest replies that are a token longer: for each row, as many as it has `room` for."""
    longer: list[list[Reply]] = [[] for _ in room]
    for (number, reply), chances in zip(live, softmax(logits), strict=True):
        for token in np.argpartition(-chances, room[number])[: room[number]].tolist():
            score = reply.score + float(np.log(chances[token] + 1e-20))
            longer[number].append(Reply((*reply.tokens, token), score, reply.seen.copy()))
    return [
        (number, reply)
        for number, replies in enumerate(longer)
        for reply in sorted(replies, key=lambda reply: -reply.score)[: room[number]]
    ]
