"""Where models come from: downloaded and converted once, into the user's cache folder."""

from __future__ import annotations

import asyncio
import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from quizgen.types import UserError

WEIGHTS = Path(__file__).parents[1] / "weights"
WRITER = "google/flan-t5-large"
#: Slower, for lectures and for wrong options.
LARGE_WRITER = "ibm-granite/granite-3.3-2b-instruct"
EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
READER = "deepset/roberta-base-squad2"
#: The reader's first eight layers, which know more of syntax than its last.
SYNTAX = f"{READER}@8"
ENTAILMENT = "cross-encoder/nli-MiniLM2-L6-H768"
#: Larger and slower, for the few candidates that get as far as the last check.
JUDGE = "FacebookAI/roberta-large-mnli"
PARSER = "spacy-model-en_core_web_sm"
PARSER_VERSION = "3.8.0"


def adapter(name: str) -> Path | None:
    if name == WRITER:
        return Path(os.environ.get("QUIZGEN_WRITER_ADAPTER") or WEIGHTS / "writer.safetensors")
    return WEIGHTS / "large-writer.safetensors" if name == LARGE_WRITER else None


@cache
def version(name: str) -> str:
    """Names the model and its adapter, and so changes whenever that is retrained."""
    if path := adapter(name):
        return f"{Path(name).name}+{hashlib.sha256(path.read_bytes()).hexdigest()[:8]}"
    return name.replace("/", "--")


def converted(name: str) -> Path:
    """The folder that holds the hub model `name` in the format that it runs in."""

    def build(folder: Path) -> None:
        # In a process of its own, so that the worker never holds the fp32 weights.
        model, _, layers = name.partition("@")
        module = "worker.models.graph" if name == LARGE_WRITER else "worker.models.convert"
        arguments = [download(model), str(folder), str(adapter(name) or ""), *layers.split()]
        print(f"Preparing {name}. This happens once.", file=sys.stderr)
        result = subprocess.run(
            [sys.executable, "-m", module, *arguments],
            cwd=WEIGHTS.parents[1],
            capture_output=True,
            text=True,
        )
        if result.returncode:
            cause = (result.stderr.strip().splitlines() or ["it was stopped"])[-1]
            raise UserError(f"The model {name} could not be prepared: {cause}")

    return _cached(version(name), build)


def download(name: str) -> str:
    """The folder that holds the hub model `name` as it was published."""
    from huggingface_hub import snapshot_download

    print(f"Downloading {name}.", file=sys.stderr)
    files = ["*.json", "*.txt", "model.safetensors", "model-*.safetensors"]
    try:
        return str(snapshot_download(name, allow_patterns=files))
    except Exception as error:  # The hub's errors have no common base.
        raise _offline(name, "huggingface.co") from error


def parser() -> Path:
    """The folder of spaCy's English pipeline, which is published on conda-forge and not on PyPI."""

    async def fetch(folder: Path) -> None:
        import rattler
        from rattler.package_streaming import download_and_extract

        spec = f"{PARSER} =={PARSER_VERSION}"
        gateway = rattler.Gateway(show_progress=True)
        found = await gateway.query(["conda-forge"], ["noarch"], [spec], recursive=False)
        record = next(record for channel in found for record in channel)
        await download_and_extract(rattler.Client(), record.url, folder, record.sha256)

    def build(folder: Path) -> None:
        print("Downloading spaCy's English pipeline (13 MB).", file=sys.stderr)
        try:
            asyncio.run(fetch(folder))
        except Exception as error:
            raise _offline("en_core_web_sm", "conda-forge") from error

    root = _cached(f"{PARSER}-{PARSER_VERSION}", build)
    return root / "site-packages" / "en_core_web_sm" / f"en_core_web_sm-{PARSER_VERSION}"


def _offline(name: str, host: str) -> UserError:
    return UserError(
        f"The model {name} could not be downloaded from {host}: connect to the internet once "
        "and try again, and quizgen works offline from then on."
    )


def _cached(label: str, build: Callable[[Path], None]) -> Path:
    """Build a cache folder unless it exists. It appears whole or not at all."""
    root = Path(os.environ.get("QUIZGEN_CACHE") or user_cache_path("quizgen")).resolve()
    folder = root / label
    if not folder.exists():
        root.mkdir(parents=True, exist_ok=True)
        with FileLock(root / f"{label}.lock"), tempfile.TemporaryDirectory(dir=root) as scratch:
            if not folder.exists():
                build(Path(scratch) / label)
                (Path(scratch) / label).rename(folder)
    return folder
