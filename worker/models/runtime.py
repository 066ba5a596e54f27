"""Run converted models on CTranslate2: int8 on a CPU, half precision on a GPU."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Encoding, Tokenizer

from quizgen.types import UserError

Array = NDArray[np.float32]
In = TypeVar("In")
Out = TypeVar("Out")


def device() -> str:
    chosen = os.environ.get("QUIZGEN_DEVICE") or "auto"
    if chosen not in ("auto", "cpu", "cuda"):
        raise UserError(f'QUIZGEN_DEVICE must be auto, cpu or cuda, not "{chosen}".')
    if chosen == "auto":
        return "cuda" if ctranslate2.get_cuda_device_count() else "cpu"
    return chosen


def options() -> dict[str, Any]:
    """The keyword arguments that put a CTranslate2 model on the right device."""
    if device() == "cpu":
        return {"device": "cpu", "compute_type": "int8", "intra_threads": threads()}
    # T5's activations overflow float16, so a GPU without bfloat16 runs in fp32.
    half = "bfloat16" in ctranslate2.get_supported_compute_types("cuda")
    return {"device": "cuda", "compute_type": "bfloat16" if half else "float32"}


def threads() -> int:
    if chosen := os.environ.get("OMP_NUM_THREADS"):
        return int(chosen)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 8)


def softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


class Batcher:
    """Runs items in batches of like length, and halves the batch for good when memory runs out."""

    def __init__(self, size: int) -> None:
        self.size = size

    def map(
        self, run: Callable[[list[In]], list[Out]], items: Sequence[In], length: Callable[[In], int]
    ) -> list[Out]:
        order = sorted(range(len(items)), key=lambda index: length(items[index]))
        results: dict[int, Out] = {}
        while len(results) < len(order):
            batch = order[len(results) : len(results) + self.size]
            try:
                results.update(zip(batch, run([items[index] for index in batch]), strict=True))
            except (MemoryError, RuntimeError) as error:
                starved = isinstance(error, MemoryError) or "out of memory" in str(error)
                if not starved or len(batch) == 1:
                    raise
                self.size = len(batch) // 2
        return [results[index] for index in range(len(items))]


def load_tokenizer(folder: Path, max_tokens: int) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    return tokenizer


class Encoder:
    """A BERT or RoBERTa encoder, with the weights of its task head if it has one."""

    def __init__(self, folder: Path) -> None:
        self.tokenizer = load_tokenizer(folder, 500)
        self.head: dict[str, Array] = load_file(folder / "head.safetensors")
        self._model = ctranslate2.Encoder(str(folder), **options())
        self._batcher = Batcher(8 if device() == "cpu" else 128)

    def states(self, encodings: Sequence[Encoding]) -> list[Array]:
        """The last layer's state of every token: one (tokens, width) array for each encoding."""
        return self._batcher.map(self._forward, [encoding.ids for encoding in encodings], len)

    def _forward(self, rows: list[list[int]]) -> list[Array]:
        array = _array(self._model.forward_batch(rows).last_hidden_state)
        return [array[index, : len(row)].copy() for index, row in enumerate(rows)]


@dataclass(frozen=True)
class Output:
    """A decoded text, and the mean log-probability of its tokens."""

    text: str
    confidence: float
    #: The log-odds that the model would have opened as it was made to. Beams do not tell.
    willing: float | None = None


class Seq2Seq:
    """An encoder-decoder model."""

    def __init__(self, folder: Path) -> None:
        self.tokenizer = load_tokenizer(folder, 400)
        self._model = ctranslate2.Translator(str(folder), **options())
        self._batcher = Batcher(24 if device() == "cpu" else 128)

    def generate(
        self, sources: Sequence[str], *, beams: int = 1, opening: tuple[str, str] | None = None
    ) -> list[list[Output]]:
        """The `beams` likeliest outputs for each source, best first. Cut-off ones are left out.

        `opening` is the word that each must start with, which is dropped, and its alternative.
        """
        forced = self._tokens(opening[0])[:1] if opening else []
        told = opening if beams == 1 else None

        def outputs(result: Any) -> list[Output]:
            willing = self._odds(result, told) if told else None
            return [
                Output(self.tokenizer.decoder.decode(tokens[len(forced) : -1]), score, willing)
                for tokens, score in zip(result.hypotheses, result.scores, strict=True)
                if tokens[-1] == "</s>"
            ]

        def run(rows: list[list[str]]) -> list[list[Output]]:
            results = self._model.translate_batch(
                rows,
                target_prefix=[forced] * len(rows) if forced else None,
                beam_size=beams,
                num_hypotheses=beams,
                max_decoding_length=64,
                disable_unk=True,
                return_scores=True,
                return_logits_vocab=bool(told),
                return_end_token=True,
            )
            return list(map(outputs, results))

        return self._batcher.map(run, [self._tokens(source) for source in sources], len)

    def willing(self, sources: Sequence[str], opening: tuple[str, str]) -> list[float]:
        """For each source, the log-odds that the output starts with one word and not the other."""

        def run(rows: list[list[str]]) -> list[float]:
            results = self._model.translate_batch(
                rows, beam_size=1, max_decoding_length=1, return_logits_vocab=True
            )
            return [self._odds(result, opening) for result in results]

        return self._batcher.map(run, [self._tokens(source) for source in sources], len)

    def _odds(self, result: Any, opening: tuple[str, str]) -> float:
        one, other = (self.tokenizer.encode(word).ids[0] for word in opening)
        logits = _array(result.logits[0][0])
        return float(logits[one] - logits[other])

    def _tokens(self, text: str) -> list[str]:
        # By id, so that a character outside the vocabulary reads as <unk>.
        return [str(self.tokenizer.id_to_token(id)) for id in self.tokenizer.encode(text).ids]


def _array(values: Any) -> Array:
    return np.asarray(values.to(ctranslate2.DataType.float32).to_device(ctranslate2.Device.cpu))
