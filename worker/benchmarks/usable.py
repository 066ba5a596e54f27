"""The usable share of graded sheets. `--data` is their folder, with the grades in *.grades."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from quizgen.types import UserError
from worker.benchmarks._figures import mean


def grades(folder: Path) -> dict[str, list[str]]:
    """The rubric lines that each question fails, from lines such as `3.1 ok` and `3.2 2 7:3.1`."""
    lines = (
        line for path in folder.glob("*.grades") for line in path.read_text("utf-8").splitlines()
    )
    rows = (line.partition("#")[0].split() for line in lines)
    return {row[0]: [mark for mark in row[1:] if mark != "ok"] for row in rows if row}


def run(data: Path, limit: int | None) -> dict[str, Any]:
    marks = grades(data)
    failures: dict[str, list[list[str]]] = defaultdict(list)
    asked: Counter[str] = Counter()
    for sheet in json.loads((data / "key.json").read_text("utf-8")).values():
        asked[sheet["set"]] += sheet["asked"]
        own = {id: "method" in question for id, question in sheet["questions"].items()}
        for id, generated in own.items():
            if id not in marks:
                raise UserError(f"Question {id} has no grade.")
            # A repeat between a generated question and a control is the fault of neither.
            parts = (mark.partition(":") for mark in marks[id])
            lines = [line for line, _, other in parts if own.get(other, generated) == generated]
            failures[sheet["set"] if generated else f"{sheet['set']}_by_people"].append(lines)
    return {
        name: {
            "questions": len(rows),
            "usable": mean(not lines for lines in rows),
            **({"delivered": round(len(rows) / asked[name], 3)} if asked[name] else {}),
            "failures_by_line": dict(
                sorted(Counter(line for lines in rows for line in lines).items())
            ),
        }
        for name, rows in sorted(failures.items())
    }
