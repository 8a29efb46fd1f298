"""Changes a known Whisper model, as it loads, by the adapter that `training.whisper.adapt` made for it."""

import mmap
import shutil
import struct
import tempfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voice_host.hearing.spectra import Floats

_FORMAT = 6
_LARGEST_INT8 = 127
_TYPES = ("<f4", "i1", "<i2", "<i4", "<f2", "<u2")

Tensors = dict[str, NDArray[Any]]


def private_copy(folder: Path) -> mmap.mmap:
    """Of the model. It is read only as far as it is looked at, and no change reaches the disk."""
    with (folder / "model.bin").open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)


def tensors_in(model: mmap.mmap) -> Tensors:
    """Views on the bytes of a CTranslate2 `model.bin`. None are found in a format that we do not know."""
    at = 0

    def take(layout: str) -> tuple[Any, ...]:
        nonlocal at
        values = struct.unpack_from(f"<{layout}", model, at)
        at += struct.calcsize(f"<{layout}")
        return values

    def text() -> str:
        return str(take(f"{take('H')[0]}s")[0][:-1].decode())

    if take("I") != (_FORMAT,):
        return {}
    text()
    found = {}
    for _ in range(take("II")[1]):
        name, shape = text(), take(f"{take('B')[0]}I")
        kind, size = take("BI")
        found[name] = np.frombuffer(model, np.uint8, size, at).view(_TYPES[kind]).reshape(shape)
        at += size
    return found


def adapter_file(tensors: Tensors, folder: Path) -> Path:
    """A model is known by two tensors that converting leaves as they were published."""
    known = b"".join(tensors[f"{half}/layer_norm/gamma"].tobytes() for half in ("encoder", "decoder"))
    return folder / f"whisper-{zlib.crc32(known):08x}.npz"


def adapt(tensors: Tensors, adapter: Mapping[str, Floats]) -> None:
    """For each layer, two rows: the log gain of its units, and what to add after that (LHUC).

    A layer may also have "down" and "up", whose product is first added to its weights (LoRA).
    """
    for layer in (name for name in adapter if not name.endswith(("/down", "/up"))):
        if f"{layer}/up" in adapter:
            numbers, scales = tensors[f"{layer}/weight"], tensors[f"{layer}/weight_scale"]
            weights = numbers / scales[:, None] + adapter[f"{layer}/up"].astype(np.float32) @ adapter[f"{layer}/down"]
            scales[:] = _LARGEST_INT8 / np.abs(weights).max(axis=1)
            numbers[:] = np.rint(weights * scales[:, None])
        log_gain, offset = adapter[layer]
        gain = np.exp(log_gain.astype(np.float32))
        if f"{layer}/gamma" in tensors:
            tensors[f"{layer}/gamma"] *= gain
        else:
            tensors[f"{layer}/weight_scale"] /= gain
        bias = tensors[f"{layer}/beta" if f"{layer}/gamma" in tensors else f"{layer}/bias"]
        bias *= gain
        bias += offset


def adapter_for(folder: Path, fitted: Path) -> Path | None:
    tensors = tensors_in(private_copy(folder))
    if "encoder/conv1/weight_scale" not in tensors:  # an adapter goes into the scales of int8 weights
        return None
    return path if (path := adapter_file(tensors, fitted)).is_file() else None


@contextmanager
def adapted_folder(folder: Path, path: Path) -> Iterator[Path]:
    """A temporary copy of the model, changed by the adapter at `path`.

    CTranslate2 can load from memory too, but it then keeps the file as well as the weights, which doubles their size.
    """
    model = private_copy(folder)
    with np.load(path) as adapter:
        adapt(tensors_in(model), adapter)
    with tempfile.TemporaryDirectory(prefix="voice-host-", ignore_cleanup_errors=True) as scratch:
        Path(scratch, "model.bin").write_bytes(model)
        del model
        for other in (folder / "config.json", *folder.glob("vocab*")):
            shutil.copy(other, scratch)
        yield Path(scratch)
