"""Write a Granite model and its adapter as a 4-bit ONNX graph: `python -m … SOURCE OUT ADAPTER`.

The graph reads one row of tokens, which may belong to several texts. They attend to the state of a
shared prefix, to the texts' own earlier tokens and to each other, as far as a mask allows. So a
batch holds one copy of the prefix, and no step copies any state. The adapter acts only on the
tokens that the input `adapted` marks.
"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from safetensors import safe_open
from safetensors.numpy import load_file
from transformers import AutoConfig, AutoTokenizer

#: So many weights share a scale. Fewer are slower, and more are less exact.
BLOCK = 64
_FLOAT, _INT = onnx.TensorProto.FLOAT, onnx.TensorProto.INT64
#: ONNX Runtime's own operators.
_EXTRA = "com.microsoft"


def quantise(weight: torch.Tensor, bits: int) -> list[Any]:
    """The codes, scales and zero points of a matrix, as MatMulNBits takes them."""
    top = 2**bits - 1
    blocks = weight.float().reshape(len(weight), -1, BLOCK)
    low, high = blocks.amin(-1, True).clamp(max=0), blocks.amax(-1, True).clamp(min=0)
    # At four bits, a finer step gains more than clipping the extremes loses.
    scales = ((high - low) / (top + (bits == 4) / 2)).clamp(min=1e-10)
    zeros = (top / 2 - (high + low) / 2 / scales).round().clamp(0, top)
    codes = (blocks / scales).add_(zeros).round_().clamp_(0, top)

    def packed(values: torch.Tensor) -> Any:
        if bits == 8:
            return values.byte().numpy()
        even = torch.nn.functional.pad(values.byte(), (0, values.shape[-1] % 2))
        return (even[..., ::2] | even[..., 1::2] << 4).numpy()

    return [packed(codes), scales[..., 0].numpy(), packed(zeros[..., 0])]


class Graph:
    """Reads and writes one matrix at a time, so that the whole model is never in memory."""

    def __init__(self, source: Path, out: Path, adapter: dict[str, Any]) -> None:
        self.config: Any = AutoConfig.from_pretrained(source)
        self.adapter = {name.removeprefix("base_model.model."): w for name, w in adapter.items()}
        self.out = out
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.files = {}
        for path in source.glob("model*.safetensors"):
            with safe_open(path, "pt") as file:
                self.files.update(dict.fromkeys(file.keys(), path))

    def weight(self, name: str) -> torch.Tensor:
        with safe_open(self.files[f"{name}.weight"], "pt") as file:
            return file.get_tensor(f"{name}.weight").clone()

    def constant(self, values: Any) -> str:
        array = np.ascontiguousarray(values)
        tensor = numpy_helper.from_array(array, f"c{len(self.constants)}")
        if array.nbytes > 1024:
            with (self.out / "weights.bin").open("ab") as file:
                file.write(bytes(-file.tell() % 4096))
                onnx.external_data_helper.set_external_data(
                    tensor, "weights.bin", file.tell(), array.nbytes
                )
                file.write(array.data)
            tensor.ClearField("raw_data")
        self.constants.append(tensor.SerializeToString())
        return tensor.name

    def op(self, kind: str, *inputs: str, name: str = "", **attributes: Any) -> str:
        name = name or f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def linear(self, x: str, name: str, scale: float = 1, bits: int = 4) -> str:
        weight = self.weight(name)
        pieces = zip(*(quantise(rows, bits) for rows in weight.split(256)), strict=True)
        codes, scales, zeros = map(np.concatenate, pieces)
        constants = map(self.constant, (codes, scales * np.float32(scale), zeros))
        shape = {"N": len(weight), "K": weight.shape[1], "bits": bits, "block_size": BLOCK}
        y = self.op("MatMulNBits", x, *constants, domain=_EXTRA, accuracy_level=4, **shape)
        if f"{name}.lora_A.weight" not in self.adapter:
            return y
        # Alpha equals the rank, so the adapter has no scale of its own.
        down, up = (self.adapter.pop(f"{name}.lora_{n}.weight").astype(np.float32) for n in "AB")
        narrow = self.op("Mul", self.op("MatMul", x, self.constant(down.T)), "adapted")
        return self.op("Add", y, self.op("MatMul", narrow, self.constant(up.T * np.float32(scale))))

    def norm(self, x: str, name: str) -> str:
        gain = self.constant(self.weight(name).float().numpy())
        return self.op("RMSNormalization", x, gain, epsilon=self.config.rms_norm_eps)

    def shaped(self, x: str, *shape: int) -> str:
        return self.op("Reshape", x, self.constant(np.array(shape, np.int64)))

    def swapped(self, x: str, *shape: int, name: str = "") -> str:
        """Reshaped, and then with its tokens and its groups of heads in each other's place."""
        return self.op("Transpose", self.shaped(x, *shape), perm=[1, 0, 2], name=name)

    def attention(self, x: str, layer: int) -> str:
        config, name = self.config, f"model.layers.{layer}.self_attn"
        size, heads = config.hidden_size, config.num_attention_heads
        groups, width = config.num_key_value_heads, size // heads
        q = self.linear(x, f"{name}.q_proj", config.attention_multiplier)
        # These two are small, and lose most at four bits.
        k, v = (self.linear(x, f"{name}.{part}_proj", bits=8) for part in "kv")
        q = self.op("RotaryEmbedding", q, "cos", "sin", num_heads=heads)
        k = self.op("RotaryEmbedding", k, "cos", "sin", num_heads=groups)
        q = self.shaped(self.swapped(q, -1, groups, size // groups), groups, -1, width)
        keys, values = (
            [f"shared{n}", f"own{n}", self.swapped(new, -1, groups, width, name=f"new{n}")]
            for n, new in enumerate((k, v), 2 * layer)
        )
        scores = (self.op("FusedMatMul", q, key, domain=_EXTRA, transB=1) for key in keys)
        weights = self.op("Softmax", self.op("Add", self.op("Concat", *scores, axis=2), "mask"))
        parts = [f"{weights}_{value}" for value in values]
        self.nodes.append(helper.make_node("Split", [weights, "lengths"], parts, axis=2))
        read = self.op("Sum", *(self.op("MatMul", *two) for two in zip(parts, values, strict=True)))
        return self.shaped(self.swapped(read, groups, -1, size // groups), 1, -1, size)

    def block(self, x: str, layer: int) -> str:
        name, damping = f"model.layers.{layer}", self.config.residual_multiplier
        read = self.attention(self.norm(x, f"{name}.input_layernorm"), layer)
        x = self.op("Add", x, self.linear(read, f"{name}.self_attn.o_proj", damping))
        normed = self.norm(x, f"{name}.post_attention_layernorm")
        gate, up = (self.linear(normed, f"{name}.mlp.{part}_proj") for part in ("gate", "up"))
        inner = self.op("Mul", self.op("Mul", gate, self.op("Sigmoid", gate)), up)
        return self.op("Add", x, self.linear(inner, f"{name}.mlp.down_proj", damping))

    def save(self) -> None:
        config, x, table = self.config, "embeddings", "model.embed_tokens"
        scaled = self.weight(table).half().mul_(config.embedding_multiplier)
        np.save(self.out / "embeddings.npy", scaled.numpy())
        for layer in range(config.num_hidden_layers):
            x = self.block(x, layer)
        last = self.norm(self.op("Gather", x, "picks", axis=1), "model.norm")
        self.op("Identity", self.linear(last, table, 1 / config.logits_scaling), name="logits")
        states = range(2 * config.num_hidden_layers)
        floats = ["embeddings", "adapted", "cos", "sin", "mask"]
        floats += (f"{past}{n}" for past in ("shared", "own") for n in states)
        graph = helper.make_graph(
            self.nodes,
            config.model_type,
            [helper.make_tensor_value_info(name, _FLOAT, None) for name in floats]
            + [helper.make_tensor_value_info(name, _INT, None) for name in ("lengths", "picks")],
            [
                helper.make_tensor_value_info(name, _FLOAT, None)
                for name in ("logits", *(f"new{n}" for n in states))
            ],
            list(map(onnx.TensorProto.FromString, self.constants)),
        )
        versions = [helper.make_opsetid("", 23), helper.make_opsetid(_EXTRA, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=10)
        (self.out / "model.onnx").write_bytes(model.SerializeToString())


def convert(source: str, out: str, adapter: str) -> None:
    graph = Graph(Path(source), Path(out), load_file(adapter))
    graph.config.save_pretrained(out)
    AutoTokenizer.from_pretrained(source).save_pretrained(out)
    graph.save()


if __name__ == "__main__":
    convert(*sys.argv[1:])
