"""The one place that loads models. Each loads on first use, in the process that uses it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from worker.models import store
from worker.models.instruct import ChatModel
from worker.models.large import LargeWriter
from worker.models.runtime import Array, Encoder, Seq2Seq
from worker.models.runtime import softmax as softmax

EMBEDDING_WIDTH = 384


@cache
def writer() -> Seq2Seq:
    return Seq2Seq(store.converted(store.WRITER))


@cache
def large_writer() -> LargeWriter:
    return LargeWriter(store.converted(store.LARGE_WRITER))


@cache
def encoder(name: str) -> Encoder:
    return Encoder(store.converted(name))


@cache
def chat(name: str) -> ChatModel | LargeWriter:
    return large_writer() if name == store.LARGE_WRITER else ChatModel(store.converted(name))


@cache
def parser() -> Any:
    """spaCy's English pipeline."""
    import spacy

    return spacy.load(store.parser())


@cache
def weights(name: str) -> dict[str, Array]:
    """A small model that the project trained, from `worker/weights/`."""
    arrays = load_file(store.WEIGHTS / f"{name}.safetensors")
    return {key: array.astype(np.float32) for key, array in arrays.items()}


def spelled(names: Sequence[str]) -> Any:
    """A model's feature names as an array, to be saved beside its weights."""
    return np.frombuffer("\n".join(names).encode(), np.uint8)


def names(array: Array) -> list[str]:
    """The inverse of `spelled`."""
    return array.astype(np.uint8).tobytes().decode().split("\n")


def embed(texts: Sequence[str]) -> Array:
    """A unit vector for each text. The dot product of two says how alike they are in meaning."""
    model = encoder(store.EMBEDDER)
    vectors = np.zeros((len(texts), EMBEDDING_WIDTH), np.float32)
    for start in range(0, len(texts), 512):
        states = model.states(model.tokenizer.encode_batch(list(texts[start : start + 512])))
        vectors[start : start + 512] = [state.mean(axis=0) for state in states]
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def fetch() -> None:
    """Download and convert the default models, without loading them."""
    store.parser()
    for name in (
        store.EMBEDDER,
        store.WRITER,
        store.READER,
        store.SYNTAX,
        store.ENTAILMENT,
        store.JUDGE,
        store.LARGE_WRITER,
    ):
        store.converted(name)
