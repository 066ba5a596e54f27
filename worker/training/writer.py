"""Train the writer: LoRA on FLAN-T5-large, in stages, with checkpoints."""

from __future__ import annotations

import logging
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoTokenizer, T5ForConditionalGeneration

from worker.models.store import WRITER
from worker.training import int8
from worker.training.adapters import Checkpoint, hardware
from worker.training.lessons import Lesson, Mix, lessons
from worker.write.prompt import PLAIN

log = logging.getLogger(__name__)

RANK = 16
BATCH = 8
# All but the encoder's top six layers stay frozen, which spares their backward pass.
ADAPTED = r"(decoder\.block\.\d+|encoder\.block\.(1[89]|2\d))\..*\.(q|v|o|wi_0|wo)"
MOST_TOKENS = (185, 48)
#: Each stage's examples, and where its learning rate starts and ends.
STAGES = (
    (Mix(slice(0, 520), slice(0, 200)), (1e-3, 8e-4)),
    (Mix(slice(520, 640), slice(200, 300), inferences=110, spots=True), (8e-4, 0.0)),
)


@dataclass(frozen=True)
class _Row:
    source: list[int]
    target: list[int]
    #: What the first token should be, and how much that counts.
    first: int
    weight: float


def _row(lesson: Lesson, tokenizer: Any) -> _Row:
    source, target = tokenizer([lesson.source, lesson.target]).input_ids
    first = tokenizer(lesson.verdict).input_ids[0] if lesson.verdict else target[0]
    return _Row(source, target, first, lesson.first_weight(PLAIN))


def _batches(examples: Sequence[Lesson], tokenizer: Any) -> list[list[_Row]]:
    """Like lengths together, for less padding. A bare "no" goes among targets of any length."""
    rng = random.Random(0)
    rows = [_row(lesson, tokenizer) for lesson in examples]
    rows = [r for r in rows if len(r.source) <= MOST_TOKENS[0] and len(r.target) <= MOST_TOKENS[1]]
    rows.sort(
        key=lambda r: (len(r.source) // 8, len(r.target) if r.target[2:] else rng.gauss(24, 6))
    )
    batches = [rows[start : start + BATCH] for start in range(0, len(rows), BATCH)]
    rng.shuffle(batches)
    return batches


def _loss(model: Any, batch: Sequence[_Row]) -> torch.Tensor:
    def padded(rows: list[list[int]]) -> torch.Tensor:
        width = max(map(len, rows))
        return torch.tensor([row + [0] * (width - len(row)) for row in rows], device=model.device)

    sources, targets = padded([r.source for r in batch]), padded([r.target for r in batch])
    weights = (targets != 0).float()
    weights[:, 0] = torch.tensor([row.weight for row in batch])
    shifted = model.prepare_decoder_input_ids_from_labels(targets)
    targets[:, 0] = torch.tensor([row.first for row in batch])
    logits = model(sources, sources != 0, decoder_input_ids=shifted, use_cache=False).logits
    losses = torch.nn.functional.cross_entropy(
        logits.flatten(0, 1).float(), targets.flatten(), reduction="none"
    )
    return (losses * weights.flatten()).sum() / (20 * len(batch))


def _model(device: str, half: bool) -> Any:
    base: Any = T5ForConditionalGeneration.from_pretrained(WRITER, dropout_rate=0.0)
    for module in base.modules():
        if half and isinstance(module, torch.nn.Linear):
            module.bfloat16()
        if hasattr(module, "act"):
            module.act = torch.nn.GELU(approximate="tanh")  # The same function, in one kernel.
    config = LoraConfig(r=RANK, lora_alpha=RANK, target_modules=ADAPTED)
    return get_peft_model(base, config).to(device)


def train(data: Path, checkpoints: Path, out: Path, stages: int = len(STAGES)) -> None:
    """Run the stages, going on from the checkpoint if there is one, and write the adapter."""
    torch.manual_seed(0)
    device, half = hardware()
    tokenizer, model = AutoTokenizer.from_pretrained(WRITER), _model(device, half)
    checkpoint = Checkpoint(checkpoints / f"{Path(WRITER).name}.pt", model)
    done = checkpoint.restore() or (0, 0)
    if not half:
        typical = _batches(lessons(STAGES[0][0], data), tokenizer)[:4]
        int8.quantize(model, lambda: _loss(model, [batch[0] for batch in typical]))

    for number, (mix, (high, low)) in list(enumerate(STAGES))[done[0] : stages]:
        batches, losses, started = _batches(lessons(mix, data), tokenizer), [], time.monotonic()
        for step in range(done[1] if number == done[0] else 0, len(batches)):
            rate = high + (low - high) * step / len(batches)
            with torch.autocast(device, torch.bfloat16, enabled=half):
                loss = _loss(model, batches[step])
            losses.append(checkpoint.learn(loss, rate * (1 if number else min(1, (step + 1) / 8))))
            if len(losses) % 20 == 0:
                log.info(
                    "Stage %d: step %d of %d, loss %.3f, %.0f s",
                    number + 1, step + 1, len(batches), sum(losses[-20:]) / 20,
                    time.monotonic() - started,
                )  # fmt: skip
                checkpoint.save((number, step + 1), out)
        checkpoint.save((number + 1, 0), out)
