"""The question templates that ship with quizgen. `quizgen train templates` learns them again."""

import json
from functools import cache
from pathlib import Path
from typing import Any

PATH = Path(__file__).with_suffix(".json")


@cache
def shipped() -> list[dict[str, Any]]:
    return json.loads(PATH.read_bytes())
