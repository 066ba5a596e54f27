"""Train the writer: LoRA on FLAN-T5-base, reading a window in which the plan point is marked."""

from __future__ import annotations

import logging
import random
import re
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from safetensors.torch import save_file
from transformers import AutoTokenizer, T5ForConditionalGeneration

from worker.training.corpora import Pair, fairytale_pairs, own_pairs, squad_pairs
from worker.write.prompt import source_text, target_text, window

log = logging.getLogger(__name__)

BASE = "google/flan-t5-base"
RANK = 16
BATCH = 8
# The encoder's lowest six layers stay frozen, which spares their backward pass.
ADAPTED = r"(decoder\.block\.\d+|encoder\.block\.([6-9]|1[01]))\..*\.(q|k|v|o|wi_0|wi_1|wo)"
_CLEAN = re.compile(r"(?:Wh|How|In |To |From )[^?]{12,}[^ ?]\?")


@dataclass(frozen=True)
class Stage:
    """Which examples of each set a stage sees, and where its learning rate starts and ends."""

    name: str
    fairytales: slice
    squad: int
    own_epochs: int
    rates: tuple[float, float]


STAGES = (
    Stage("public", fairytales=slice(0, 1320), squad=80, own_epochs=0, rates=(1e-3, 8e-4)),
    Stage("mixed", fairytales=slice(1320, 3320), squad=0, own_epochs=1, rates=(8e-4, 0.0)),
)


def example(pair: Pair, rng: random.Random) -> tuple[str, str]:
    """A pair as input and target. Some give the answer; a few go without plan or controls.

    The plan is fused with the key point: only the points that hold the gold answer stay marked.
    """
    shown = window(
        pair.evidence,
        pair.kind,
        lambda i: len(pair.sentences[i].split()),
        0,
        len(pair.sentences) - 1,
    )
    copied = pair.answer.lower() in pair.passage.lower()
    given = copied and rng.random() < (0.7 if pair.heading and pair.form == "fact" else 0.25)
    planned = given or rng.random() > 0.04
    form = None if rng.random() < (0.5 if given else 0.05) else pair.form
    labelled = planned or rng.random() < 0.5
    source = source_text(
        [(pair.sentences[i], planned and i in pair.evidence) for i in shown],
        kind=pair.kind,
        controls=(form, pair.scope, pair.explicitness) if labelled else (),
        heading=pair.heading,
        answer=pair.answer if given else "",
    )
    return source, target_text(pair.question, "" if given else pair.answer)


def _batches(stage: Stage, data: Path, tokenizer: Any) -> list[list[tuple[list[int], list[int]]]]:
    rng = random.Random(stage.name)
    tales = [
        p for p in fairytale_pairs(data / "fairytaleqa", "train") if _CLEAN.fullmatch(p.question)
    ]
    squad = [
        pair
        for pair in squad_pairs(data / "qa" / "squad-train-part.jsonl")
        if _CLEAN.fullmatch(pair.question) and not re.search(r"\d", pair.answer)
    ]
    random.Random(0).shuffle(tales)
    pairs = tales[stage.fairytales] + rng.sample(squad, stage.squad)
    pairs += list(own_pairs()) * stage.own_epochs
    rng.shuffle(pairs)
    sources, targets = zip(*(example(pair, rng) for pair in pairs), strict=True)
    rows = list(
        zip(
            tokenizer(list(sources), truncation=True, max_length=256).input_ids,
            tokenizer(list(targets), truncation=True, max_length=60).input_ids,
            strict=True,
        )
    )
    batches = []
    for start in range(0, len(rows), 200 * BATCH):  # Like lengths together: less padding.
        pool = sorted(rows[start : start + 200 * BATCH], key=lambda r: (len(r[0]) // 10, len(r[1])))
        batches += [pool[i : i + BATCH] for i in range(0, len(pool), BATCH)]
    rng.shuffle(batches)
    return batches


def _padded(rows: list[list[int]], value: int, device: str) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [value] * (width - len(row)) for row in rows], device=device)


def _model(device: str, half: bool) -> Any:
    base: Any = T5ForConditionalGeneration.from_pretrained(BASE, dropout_rate=0.0)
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
    device = "cuda" if torch.cuda.is_available() else "cpu"
    # On a CPU without these instructions, bfloat16 is slower than fp32.
    half = device == "cuda" or torch.cpu._is_avx512_bf16_supported()
    tokenizer, model = AutoTokenizer.from_pretrained(BASE), _model(device, half)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, weight_decay=0.0, fused=True)
    checkpoint, done = checkpoints / "writer.pt", (0, 0)
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        set_peft_model_state_dict(model, saved["adapter"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["done"]

    def save(position: tuple[int, int]) -> None:
        adapter = get_peft_model_state_dict(model)
        state = {"adapter": adapter, "optimizer": optimizer.state_dict(), "done": position}
        torch.save(state, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)
        save_file({name: weight.half().cpu() for name, weight in adapter.items()}, out)

    checkpoints.mkdir(parents=True, exist_ok=True)
    for number, stage in list(enumerate(STAGES))[done[0] : stages]:
        batches, losses, started = _batches(stage, data, tokenizer), [], time.monotonic()
        for step in range(done[1] if number == done[0] else 0, len(batches)):
            high, low = stage.rates
            rate = (high + (low - high) * step / len(batches)) * min(1, (step + 1) / 15)
            optimizer.param_groups[0]["lr"] = rate
            sources = _padded([source for source, _ in batches[step]], 0, device)
            labels = _padded([target for _, target in batches[step]], -100, device)
            with torch.autocast(device, torch.bfloat16, enabled=half):
                loss = model(sources, sources != 0, labels=labels, use_cache=False).loss
            loss.backward()
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimizer.step()
            optimizer.zero_grad()
            losses.append(loss.item())
            if len(losses) % 25 == 0:
                log.info(
                    "%s: step %d of %d, loss %.3f, %.0f s",
                    stage.name, step + 1, len(batches), sum(losses[-25:]) / 25,
                    time.monotonic() - started,
                )  # fmt: skip
                save((number, step + 1))
        save((number + 1, 0))
