"""Learn the question templates that ship, from the public question sets. It takes a minute."""

from __future__ import annotations

import json
import random
from pathlib import Path

from worker.training.corpora import fairytale_pairs, own_pairs, squad_pairs
from worker.training.passages import sections
from worker.write.templates import learn

#: At most this many questions are taken from each set.
SAMPLES = 800
#: A pattern that only one question has is too often a mistake of the tagger's.
LEAST_COUNT = 2


def train(data: Path, checkpoints: Path, out: Path) -> None:
    sets = (
        [stem for one in sections(data) if not one.held_out for stem, _ in one.questions],
        [pair.question for pair in fairytale_pairs(data / "fairytaleqa", "train")],
        [pair.question for pair in squad_pairs(data / "qa" / "squad-train-part.jsonl")],
        [pair.question for pair in own_pairs()],
    )
    rng = random.Random(0)
    questions = []
    for texts in sets:
        plain = [text for text in texts if text.endswith("?") and "following" not in text]
        questions += rng.sample(plain, min(len(plain), SAMPLES))
    kept = [template for template in learn(questions) if template["count"] >= LEAST_COUNT]
    lines = (json.dumps(template, ensure_ascii=False) for template in kept)
    out.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")
