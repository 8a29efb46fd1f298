"""MiniLM in torch, from the ONNX file's own numbers. Only its adapter and a new last layer can learn."""

import zlib
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor
from torch.nn import functional

DEPTH, HEADS, WIDTH = 6, 12, 384
RANK = 16
DROPOUT = 0.1


class Learner:
    def __init__(self, path: Path, labels: list[str]) -> None:
        self._file, self._labels = path.read_bytes(), labels
        graph = onnx.load_from_string(self._file).graph
        self._stored = {each.name: onnx.numpy_helper.to_array(each).copy() for each in graph.initializer}
        self._matrices = {  # the export has lost their names, but not those of the nodes that use them
            node.name.removesuffix("/MatMul_quant").strip("/").replace("/", "."): node.input[1].removesuffix(
                "_quantized"
            )
            for node in graph.node
            if node.op_type == "MatMulInteger"
        }
        self._fixed = {name: torch.from_numpy(numbers) for name, numbers in self._stored.items()}
        for name in (name.removesuffix("_quantized") for name in self._stored if name.endswith("_quantized")):
            numbers, zero, scale = (self._fixed[f"{name}_{part}"] for part in ("quantized", "zero_point", "scale"))
            self._fixed[name] = (numbers.float() - zero) * scale
        self.adapter = {}
        for layer, name in self._matrices.items():
            inputs, units = self._fixed[name].shape
            self.adapter[f"{layer}/down"] = (torch.randn(inputs, RANK) * inputs**-0.5).requires_grad_()
            self.adapter[f"{layer}/up"] = torch.zeros(RANK, units, requires_grad=True)
        self.last_layer = torch.nn.Linear(WIDTH, len(labels))

    def save(self, path: Path) -> None:
        fitted, offsets = {"weights": self.last_layer.weight.T, "bias": self.last_layer.bias}, []
        for layer, name in self._matrices.items():
            offsets.append(self._file.index(self._stored[f"{name}_quantized"].tobytes()))
            fitted[f"{offsets[-1]}/down"] = self.adapter[f"{layer}/down"]
            fitted[f"{offsets[-1]}/up"] = self.adapter[f"{layer}/up"] / self._fixed[f"{name}_scale"]
        arrays = {name: numbers.detach().half().numpy() for name, numbers in fitted.items()}
        np.savez_compressed(path, labels=self._labels, checksum=zlib.crc32(self._file), offsets=offsets, **arrays)

    def scores(self, tokens: Tensor, *, learning: bool) -> Tensor:
        """For lines of one length."""
        tables = {
            kind: self._fixed[f"embeddings.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type")
        }
        rows = tables["word"][tokens] + tables["position"][: tokens.shape[1]] + tables["token_type"][0]
        rows = functional.dropout(self._norm("embeddings", rows), DROPOUT, learning)
        for layer in (f"encoder.layer.{depth}" for depth in range(DEPTH)):
            query, key, value = (
                self._linear(f"{layer}.attention.self.{part}", rows).unflatten(-1, (HEADS, -1)).transpose(1, 2)
                for part in ("query", "key", "value")
            )
            seen = ((query @ key.mT * query.shape[-1] ** -0.5).softmax(-1) @ value).transpose(1, 2).flatten(2)
            rows = self._added(f"{layer}.attention.output", seen, rows)
            wide = functional.gelu(self._linear(f"{layer}.intermediate.dense", rows))
            rows = self._added(f"{layer}.output", wide, rows)
        return self.last_layer(functional.dropout(rows.mean(dim=1), DROPOUT, learning))

    def _added(self, block: str, given: Tensor, rows: Tensor) -> Tensor:
        return self._norm(block, rows + self._linear(f"{block}.dense", given))

    def _linear(self, layer: str, rows: Tensor) -> Tensor:
        change = rows @ self.adapter[f"{layer}/down"] @ self.adapter[f"{layer}/up"]
        return rows @ self._fixed[self._matrices[layer]] + self._fixed[f"{layer}.bias"] + change

    def _norm(self, block: str, rows: Tensor) -> Tensor:
        gain, bias = (self._fixed[f"{block}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(rows, (WIDTH,), gain, bias, eps=1e-12)
