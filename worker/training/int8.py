"""Frozen linear layers in int8, forwards and backwards: twice as fast on a CPU without bfloat16."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch


class _Product:
    """Multiplies rows by a fixed matrix. Each row is scaled on its own before it is rounded."""

    def __init__(self, weight: torch.Tensor, columns: torch.Tensor) -> None:
        self.shrink = 1 / columns
        weight = weight * columns
        # Seven bits, since AVX2 adds two products in sixteen.
        scales = (weight.abs().amax(1) / 63).clamp(min=1e-12).double()
        zeros = torch.zeros(len(weight), dtype=torch.long)
        rounded = torch.quantize_per_channel(weight.contiguous(), scales, zeros, 0, torch.qint8)
        self.packed = torch.ops.quantized.linear_prepack(rounded, None)

    def __call__(self, rows: torch.Tensor) -> torch.Tensor:
        rows = rows * self.shrink
        peaks = torch.maximum(rows.amax(-1, True), -rows.amin(-1, True)).clamp_(min=1e-20)
        product: torch.Tensor = torch.ops.quantized.linear_dynamic(rows.div_(peaks), self.packed)
        return product.mul_(peaks)


class _Linear(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: torch.Tensor, forth: _Product, back: _Product) -> torch.Tensor:
        context.back = back
        return forth(rows)

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> Any:
        return context.back(gradient), None, None


def quantize(model: torch.nn.Module, calibrate: Callable[[], torch.Tensor]) -> None:
    """Replace the work of each frozen linear layer. `calibrate` returns a typical loss.

    It shows which channels run large, and their scale is moved into the weights (SmoothQuant).
    """
    torch.backends.quantized.engine = "onednn"
    # The output layer's gradient is thousands of small numbers, and training diverges without them.
    layers = [
        layer
        for name, layer in model.named_modules()
        if isinstance(layer, torch.nn.Linear)
        and not layer.weight.requires_grad
        and not name.endswith("lm_head")
    ]
    inward: dict[Any, torch.Tensor] = {}
    outward: dict[Any, torch.Tensor] = {}

    def sizes(rows: torch.Tensor) -> torch.Tensor:
        peaks = rows.detach().abs().flatten(0, -2).amax(0)
        return (peaks / peaks.median().clamp(min=1e-20)).clamp(min=1).sqrt()

    def watch(layer: Any, inputs: Any, output: torch.Tensor) -> None:
        inward[layer] = sizes(inputs[0]).maximum(inward.get(layer, torch.ones(1)))
        if inputs[0].requires_grad:
            output.register_hook(lambda gradient: outward.update({layer: sizes(gradient)}))

    hooks = [layer.register_forward_hook(watch) for layer in layers]
    calibrate().backward()
    model.zero_grad()
    for layer, hook in zip(layers, hooks, strict=True):
        hook.remove()
        forth = _Product(layer.weight, inward[layer])
        back = _Product(layer.weight.T, outward[layer]) if layer in outward else None
        layer.forward = lambda rows, f=forth, b=back: _Linear.apply(rows, f, b)
        layer.weight.data = torch.empty(0)
