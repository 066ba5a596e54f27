"""Convert a model to CTranslate2's int8 format: `python -m … SOURCE OUT [ADAPTER [LAYERS]]`."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import torch
from ctranslate2.converters import TransformersConverter
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from transformers import AutoTokenizer

# Only shows which channels run large, and those are the same for any English text.
_CALIBRATION = (
    (
        'Ask story: causal local explicit Text: Once there was a poor miller. "Who is there?" he '
        "cried, for it was late. ** Ben hid the letter because he feared that his aunt would sell "
        "the farm. ** Then she went home, and they lived happily.",
        "Why did Ben hide the letter from his aunt? he feared that his aunt would sell the farm",
    ),
    (
        "Ask courseware: definition local explicit Topic: Cells Text: In 1838, Schleiden studied "
        "plants (about 40 species). ** Osmosis, a passive process, is the diffusion of water "
        "across a selectively permeable membrane; it needs no ATP. **",
        "What is osmosis? the diffusion of water across a selectively permeable membrane",
    ),
    (
        "Ask lecture: term local explicit Answer: inflation Text: So what do we mean by that? ** "
        "Well, when prices rise across the whole economy, we call it inflation. **",
        "Which term names a rise in prices across the whole economy?",
    ),
)


class _Converter(TransformersConverter):
    def __init__(self, source: str, adapter: str | None, layers: str) -> None:
        super().__init__(source)
        self.source, self.adapter, self.layers = source, adapter, layers

    def load_model(self, model_class: Any, model_name_or_path: str, **kwargs: Any) -> Any:
        model = model_class.from_pretrained(model_name_or_path, dtype=torch.float32).eval()
        if self.layers:
            model.config.num_hidden_layers = int(self.layers)
            del model.encoder.layer[int(self.layers) :]
        if self.adapter:
            _merge(model, load_file(self.adapter))
            _smooth(model, AutoTokenizer.from_pretrained(self.source))
        return model


def _merge(model: Any, adapter: dict[str, Any]) -> None:
    """Add the LoRA products to the weights. Alpha equals the rank, so there is no scale."""
    for name, down in adapter.items():
        if name.endswith(".lora_A.weight"):
            layer = name.removeprefix("base_model.model.").removesuffix(".lora_A.weight")
            up = adapter[name.replace("lora_A", "lora_B")]
            if model.get_submodule(layer).weight.shape != (len(up), down.shape[1]):
                sys.exit("QUIZGEN_WRITER_ADAPTER was trained for another model, so train it again.")
            model.get_submodule(layer).weight += up.float() @ down.float()


def _links(model: Any) -> Iterator[tuple[Any, list[Any]]]:
    """Each T5 layer whose output channels feed linear layers unmixed, with those layers."""
    crossing = [block.layer[1].EncDecAttention for block in model.decoder.block]
    yield model.encoder.final_layer_norm, [part for a in crossing for part in (a.k, a.v)]
    yield model.decoder.final_layer_norm, [model.lm_head]
    for block in (*model.encoder.block, *model.decoder.block):
        attention, forward = block.layer[0].SelfAttention, block.layer[-1].DenseReluDense
        yield block.layer[0].layer_norm, [attention.q, attention.k, attention.v]
        yield block.layer[-1].layer_norm, [forward.wi_0, forward.wi_1]
        yield forward.wi_1, [forward.wo]
    for block, attention in zip(model.decoder.block, crossing, strict=True):
        yield block.layer[1].layer_norm, [attention.q]


def _smooth(model: Any, tokenizer: Any) -> None:
    """Move the scale of outsized channels from activations into weights (SmoothQuant).

    The function stays the same. Without it a few channels of FLAN-T5 use up int8's whole range.
    """
    links = list(_links(model))
    peaks: dict[Any, Any] = {}

    def record(source: Any, _: Any, inputs: Any) -> None:
        peak = inputs[0].abs().flatten(0, -2).amax(0)
        peaks[source] = torch.maximum(peak, peaks.get(source, peak))

    for source, readers in links:
        readers[0].register_forward_pre_hook(partial(record, source))
    for text, target in _CALIBRATION:
        model(**tokenizer(text, text_target=target, return_tensors="pt"))
    for source, readers in links:
        # Channels at or below the median are left alone: a short text says little about them.
        scale = (peaks[source] / peaks[source].median()).clamp(min=1).sqrt()
        source.weight /= scale if source.weight.dim() == 1 else scale[:, None]
        for reader in readers:
            reader.weight *= scale


def convert(source: str, out: str, adapter: str | None = None, layers: str = "") -> None:
    _Converter(source, adapter, layers).convert(out, quantization="int8")
    AutoTokenizer.from_pretrained(source).save_pretrained(out)
    with safe_open(Path(source) / "model.safetensors", "pt") as weights:
        names = [name for name in weights.keys() if name.startswith(("qa_outputs", "classifier"))]  # noqa: SIM118
        save_file({n: weights.get_tensor(n).float() for n in names}, Path(out) / "head.safetensors")


if __name__ == "__main__":
    convert(*sys.argv[1:])
