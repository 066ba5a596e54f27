"""How long the pages take, and how many queries, with 500 questions on a 100,000-word text.

It measures in a data folder of its own, through all the middleware but no socket. Each page is
also counted with a tenth of the text and questions, to show that its queries are fixed.
"""

import json
import tempfile
from pathlib import Path
from typing import Any

from courses.benchmarks._site import Site

QUESTIONS = 500


def run(data: Path, limit: int | None) -> dict[str, Any]:
    """It needs no data. `limit` is the number of questions."""
    script = f"from courses.benchmarks._pages import measure; measure({limit or QUESTIONS})"
    with tempfile.TemporaryDirectory() as home:
        printed = Site(Path(home), {}).run("shell", "-v0", "-c", script)
    figures = json.loads(printed.splitlines()[-1])
    pages = figures["pages"].values()
    return {
        "slowest_median_ms": max(page["median_ms"] for page in pages),
        "fixed_queries": all(page["queries"] == page["queries_at_a_tenth"] for page in pages),
        **figures,
    }
