"""Train the large writer: a LoRA adapter that acts only on an instruction model's reply.

The model reads the ask unadapted, so the backward pass runs over a fifth of the tokens.
"""

from __future__ import annotations

import logging
import time
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

from worker.models.store import LARGE_WRITER
from worker.models.template import Template
from worker.training import int8
from worker.training.adapters import Checkpoint, hardware
from worker.training.lessons import Lesson, large_lessons
from worker.write.prompt import LARGE, SHARED

log = logging.getLogger(__name__)

RANK = 8
BATCH = 4
RATE = 6e-4
ADAPTED = ["q_proj", "v_proj", "o_proj", "up_proj", "down_proj"]
MOST_TOKENS = (230, 60)


@dataclass(frozen=True)
class _Row:
    #: The ask's last token opens the reply, and so is in `reply`.
    ask: list[int]
    reply: list[int]
    #: What should follow each token of `reply`, and how much the first of them counts.
    targets: list[int]
    weight: float


def _row(lesson: Lesson, template: Template) -> _Row:
    _, (ask,) = template.split(SHARED, [lesson.source])
    target = template.encode(lesson.target)
    first = template.encode(lesson.verdict)[0] if lesson.verdict else target[0]
    targets = [first, *target[1:], template.end]
    return _Row(ask[:-1], [ask[-1], *target], targets, lesson.first_weight(LARGE))


def _read(model: Any, tokens: list[int]) -> Any:
    """The model's state after these tokens."""
    cache = DynamicCache(config=model.config)
    with torch.no_grad():
        model(torch.tensor([tokens], device=model.device), cache=cache)
    return cache


def _loss(model: Any, prefix: Any, batch: Sequence[_Row]) -> torch.Tensor:
    """The examples run as one row after the `prefix`, and a mask keeps them apart."""
    cache, start = deepcopy(prefix), prefix.get_seq_length()
    owners = torch.full((start,), -1)

    def run(parts: list[list[int]], before: list[int], keep: int) -> torch.Tensor:
        nonlocal owners
        new = torch.tensor([number for number, part in enumerate(parts) for _ in part])
        places = [
            start + b + n for b, part in zip(before, parts, strict=True) for n in range(len(part))
        ]
        past, owners = len(owners), torch.cat([owners, new])
        seen = ((owners == new[:, None]) | (owners < 0)).tril(past)
        logits: torch.Tensor = model(
            torch.tensor([[token for part in parts for token in part]], device=model.device),
            attention_mask=seen[None, None].to(model.device),
            position_ids=torch.tensor([places], device=model.device),
            cache=cache,
            logits_to_keep=keep,
        ).logits
        return logits[0].float().cpu()

    with torch.no_grad(), model.disable_adapter():
        run([row.ask for row in batch], [0] * len(batch), 1)
    logits = run([row.reply for row in batch], [len(row.ask) for row in batch], 0)
    targets = torch.tensor([token for row in batch for token in row.targets])
    weights = torch.tensor([w for r in batch for w in (r.weight, *[1.0] * len(r.targets[1:]))])
    losses = torch.nn.functional.cross_entropy(logits, targets, reduction="none")
    return (losses * weights).sum() / (25 * len(batch))


def _template() -> Template:
    with TemporaryDirectory() as folder:
        AutoTokenizer.from_pretrained(LARGE_WRITER).save_pretrained(folder)
        return Template(Path(folder))


def train(data: Path, checkpoints: Path, out: Path) -> None:
    """Go through the lessons once, from the checkpoint if there is one, and write the adapter."""
    torch.manual_seed(0)
    template = _template()
    rows = [_row(lesson, template) for lesson in large_lessons(data)]
    rows = [r for r in rows if len(r.ask) <= MOST_TOKENS[0] and len(r.reply) <= MOST_TOKENS[1]]
    batches = [rows[start : start + BATCH] for start in range(0, len(rows), BATCH)]
    device, half = hardware()
    base: Any = AutoModelForCausalLM.from_pretrained(
        LARGE_WRITER, dtype=torch.bfloat16 if half else torch.float32
    )
    shared, _ = template.split(SHARED, [])
    prefix = _read(base.to(device), shared)
    model = get_peft_model(base, LoraConfig(r=RANK, lora_alpha=RANK, target_modules=ADAPTED))
    checkpoint = Checkpoint(checkpoints / f"{Path(LARGE_WRITER).name}.pt", model)
    done = checkpoint.restore() or 0
    if not half:
        int8.quantize(model, lambda: _loss(model, prefix, batches[0][:2]))
    losses, started = [], time.monotonic()
    for step, batch in list(enumerate(batches, 1))[done:]:
        share = min(step / 6, 1, 1.5 * (1 - (step - 1) / len(batches)))
        losses.append(checkpoint.learn(_loss(model, prefix, batch), RATE * share))
        if step % 5 == 0 or step == len(batches):
            mean, seconds = sum(losses[-5:]) / len(losses[-5:]), time.monotonic() - started
            log.info("Step %d of %d: loss %.3f, %.0f s", step, len(batches), mean, seconds)
            checkpoint.save(step, out)
