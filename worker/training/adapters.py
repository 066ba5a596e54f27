"""What the training of both writers' adapters shares."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import torch
from peft import get_peft_model_state_dict, set_peft_model_state_dict
from safetensors.torch import save_file


def hardware() -> tuple[str, bool]:
    """The device, and whether to use bfloat16, which is slower than fp32 on a CPU without it."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    return device, device == "cuda" or torch.cpu._is_avx512_bf16_supported()


class Checkpoint:
    """An adapter and its optimizer, with the file that lets a run go on where it stopped."""

    def __init__(self, path: Path, model: Any) -> None:
        self._path, self._model = path, model
        self._weights = [weight for weight in model.parameters() if weight.requires_grad]
        self._optimizer = torch.optim.AdamW(
            self._weights, betas=(0.9, 0.99), weight_decay=0.0, fused=True
        )

    def restore(self) -> Any:
        """The position that was last saved, or None."""
        if not self._path.exists():
            return None
        saved = torch.load(self._path)
        set_peft_model_state_dict(self._model, saved["adapter"])
        self._optimizer.load_state_dict(saved["optimizer"])
        return saved["done"]

    def learn(self, loss: torch.Tensor, rate: float) -> float:
        self._optimizer.param_groups[0]["lr"] = rate
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._weights, 1.0)
        self._optimizer.step()
        self._optimizer.zero_grad()
        return float(loss.item())

    def save(self, position: Any, out: Path) -> None:
        """Also writes the adapter alone to `out`."""
        adapter = get_peft_model_state_dict(self._model)
        state = {"adapter": adapter, "optimizer": self._optimizer.state_dict(), "done": position}
        self._path.parent.mkdir(parents=True, exist_ok=True)
        torch.save(state, self._path.with_suffix(".part"))
        self._path.with_suffix(".part").replace(self._path)
        save_file({name: weight.half().cpu() for name, weight in adapter.items()}, out)
