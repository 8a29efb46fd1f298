"""MiniLM, changed as it loads by the adapter that `training.intents.adapt` made, and a score for each label."""

import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voice_host.errors import HostError

ADAPTER = Path(__file__).parent / "fitted" / "minilm.npz"
MODEL_FILE = "model_quantized.onnx"
LARGEST_WEIGHT = 64  # as published: any larger, and sums overflow on processors without VNNI
_MOST_TOKENS = 96


class SentenceTokenizer:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        tokenizer: Any = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer  # from version 1.0

    def tokens(self, line: str) -> list[int]:
        tokens = self._tokenizer.encode(line)
        return list(tokens.ids[: min(sum(tokens.attention_mask), _MOST_TOKENS)])


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        with np.load(ADAPTER) as stored:
            adapter = dict(stored)
        self.labels: list[str] = adapter["labels"].tolist()
        self._weights, self._bias = adapter["weights"], adapter["bias"]
        try:
            self._tokenizer = SentenceTokenizer(folder)
            model = _adapted(bytearray((folder / MODEL_FILE).read_bytes()), adapter)
            self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
            self._session._model_bytes = None  # a second copy, kept only for a change of provider
        except Exception as error:  # neither library has an error class of its own to catch
            raise HostError(
                f"Cannot load the sentence model in {folder}: {error}. Delete it, and fetch it again."
            ) from error

    def scores(self, line: str) -> NDArray[np.float32]:
        ids = np.array([self._tokenizer.tokens(line)], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return np.asarray(self._session.run(None, inputs)[0][0].mean(axis=0) @ self._weights + self._bias, np.float32)


def _adapted(model: bytearray, adapter: Mapping[str, NDArray[Any]]) -> bytes:
    """Each matrix is known by its offset in the file, and has the product of two thin ones added to it (LoRA)."""
    if zlib.crc32(model) != adapter["checksum"]:
        raise ValueError(f"{MODEL_FILE} is not the published file")
    for offset in adapter["offsets"]:
        change = adapter[f"{offset}/down"].astype(np.float32) @ adapter[f"{offset}/up"].astype(np.float32)
        weights = np.frombuffer(model, np.int8, change.size, offset).reshape(change.shape)
        weights[:] = np.rint(weights + change).clip(-LARGEST_WEIGHT, LARGEST_WEIGHT)
    return bytes(model)
