"""The objectives benchmark for the plan alone, before any question is written or checked."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from worker.benchmarks.objectives import measure, planned, texts


def run(data: Path, limit: int | None) -> dict[str, Any]:
    """`limit` caps the texts, each of three sections."""
    return measure(*texts(data, limit), planned)
