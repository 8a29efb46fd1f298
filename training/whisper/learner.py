"""Whisper in torch, from the converted model's own numbers. Only its adapter can learn."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from voice_host.hearing.engines.transcribing.whisper_adapter import Tensors

HEAD_WIDTH = 64
RANK = 8


class Learner:
    def __init__(self, tensors: Tensors, start: dict[str, np.ndarray]) -> None:
        self._fixed = {}
        for name, numbers in tensors.items():
            if name.endswith("/weight"):
                scales = tensors[f"{name}_scale"].reshape(-1, *[1] * (numbers.ndim - 1))
                self._fixed[name] = torch.from_numpy(numbers / scales).bfloat16()
            elif numbers.ndim:
                self._fixed[name] = torch.from_numpy(numbers.copy())
        layers = {name.rpartition("/")[0]: len(tensors[name]) for name in tensors if name.endswith(("/bias", "/beta"))}
        self.adapter = {
            layer: torch.tensor(start.get(layer, np.zeros((2, units))), dtype=torch.float32, requires_grad=True)
            for layer, units in layers.items()
        }
        for layer, units in layers.items():
            if "linear" in layer:
                inputs = self._fixed[f"{layer}/weight"].shape[1]
                fresh = {"down": torch.randn(RANK, inputs) * inputs**-0.5, "up": torch.zeros(units, RANK)}
                for part, rows in fresh.items():
                    rows = torch.as_tensor(start.get(f"{layer}/{part}", rows), dtype=torch.float32)
                    self.adapter[f"{layer}/{part}"] = rows.requires_grad_()
        self._depth = sum(layer.startswith("encoder") and layer.endswith("ffn/linear_0") for layer in layers)

    def scale(self, share: float, half: str = "") -> None:
        """Towards the published model, in the encoder, the decoder or both."""
        for name, rows in self.adapter.items():
            if name.startswith(half) and not name.endswith("/down"):
                rows.data *= share

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **{name: rows.detach().half().numpy() for name, rows in self.adapter.items()})

    def encode(self, spectrograms: Tensor) -> Tensor:
        rows = spectrograms.bfloat16()
        for name, stride in (("encoder/conv1", 1), ("encoder/conv2", 2)):
            rows = functional.conv1d(rows, self._fixed[f"{name}/weight"], stride=stride, padding=1)
            rows = functional.gelu(self._adapted(name, rows.mT)).mT
        rows = rows.mT + self._fixed["encoder/position_encodings/encodings"][: rows.shape[2]]
        for depth in range(self._depth):
            rows = rows + self._look_round(f"encoder/layer_{depth}/self_attention", rows, causal=False)
            rows = rows + self._think(f"encoder/layer_{depth}/ffn", rows)
        return self._norm("encoder/layer_norm", rows)

    def logits(self, encoded: Tensor, tokens: Tensor, wanted: Tensor) -> Tensor:
        """For what follows each token where `wanted` is true."""
        embeddings = self._fixed["decoder/embeddings/weight"]
        rows = embeddings[tokens] + self._fixed["decoder/position_encodings/encodings"][: tokens.shape[1]]
        for depth in range(self._depth):
            name = f"decoder/layer_{depth}"
            rows = rows + self._look_round(f"{name}/self_attention", rows, causal=True)
            query = self._linear(f"{name}/attention/linear_0", self._norm(f"{name}/attention/layer_norm", rows))
            heard = _attend(query, *self._linear(f"{name}/attention/linear_1", encoded).chunk(2, -1), causal=False)
            rows = rows + self._linear(f"{name}/attention/linear_2", heard)
            rows = rows + self._think(f"{name}/ffn", rows)
        return functional.linear(self._norm("decoder/layer_norm", rows[wanted]), embeddings).float()

    def _look_round(self, name: str, rows: Tensor, *, causal: bool) -> Tensor:
        parts = self._linear(f"{name}/linear_0", self._norm(f"{name}/layer_norm", rows)).chunk(3, -1)
        return self._linear(f"{name}/linear_1", _attend(*parts, causal=causal))

    def _think(self, name: str, rows: Tensor) -> Tensor:
        wide = self._linear(f"{name}/linear_0", self._norm(f"{name}/layer_norm", rows))
        return self._linear(f"{name}/linear_1", functional.gelu(wide))

    def _linear(self, name: str, rows: Tensor) -> Tensor:
        given = functional.linear(rows, self._fixed[f"{name}/weight"])
        if f"{name}/down" in self.adapter:
            narrow = functional.linear(rows, self.adapter[f"{name}/down"].bfloat16())
            given = given + functional.linear(narrow, self.adapter[f"{name}/up"].bfloat16())
        return self._adapted(name, given)

    def _adapted(self, name: str, rows: Tensor) -> Tensor:
        log_gain, offset = self.adapter[name]
        gain = log_gain.exp()
        return torch.addcmul((self._fixed[f"{name}/bias"] * gain + offset).to(rows.dtype), rows, gain.to(rows.dtype))

    def _norm(self, name: str, rows: Tensor) -> Tensor:
        log_gain, offset = self.adapter[name]
        gamma, beta = (self._fixed[f"{name}/{part}"] * log_gain.exp() for part in ("gamma", "beta"))
        return functional.layer_norm(rows, rows.shape[-1:], gamma, beta + offset).bfloat16()


def _attend(query: Tensor, key: Tensor, value: Tensor, *, causal: bool) -> Tensor:
    """Written out, since torch's own is several times slower to learn through on a processor."""
    query, key, value = (part.unflatten(-1, (-1, HEAD_WIDTH)).transpose(1, 2) for part in (query, key, value))
    scores = query * HEAD_WIDTH**-0.5 @ key.mT
    if causal:
        scores = scores + torch.full(scores.shape[-2:], -torch.inf, dtype=scores.dtype).triu(1)
    return (scores.softmax(-1) @ value).transpose(1, 2).flatten(2)
