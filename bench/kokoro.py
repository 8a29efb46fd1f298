"""Kokoro's 28 American and British voices. They stress a line as a person would, but take a second to say it.

The model comes from Hugging Face. Put its `voices/*.bin` in `kokoro-voices/` in the host's cache folder: they are
in the same repository, and in the makers' npm package, `kokoro-js`.
"""

import hashlib
import json
import re
import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
import soxr
from huggingface_hub import hf_hub_download

from bench.hearing.rooms import RATE, without_silence
from voice_host.paths import cache_folder

REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
MODEL_RATE = 24000
STYLE_SIZE = 256
PACE = 1.1  # of somebody with a bomb in their hands
ACCENTS = {"a": "en-us", "b": "en-gb"}  # by the first letter of a voice's name
FOLDER = cache_folder() / "kokoro-voices"


@cache
def voices() -> list[str]:
    if not (found := sorted(path.stem for path in FOLDER.glob("[ab][fm]_*.bin"))):
        raise SystemExit(f"There are no Kokoro voices in {FOLDER}. See bench/kokoro.py.")
    return found


def say(voice: str, text: str) -> np.ndarray:
    """At unit loudness, with no silence round it. The punctuation gives it its tune."""
    file = FOLDER / "said" / f"{hashlib.sha256(f'{voice}:{text}'.encode()).hexdigest()[:24]}.npy"
    if not file.exists():
        sound = _synthesise(voice, text).astype(np.float16)
        file.parent.mkdir(exist_ok=True)
        np.save(file, sound)
    return np.load(file).astype(np.float32)


@cache
def _model() -> tuple[onnxruntime.InferenceSession, dict[str, int]]:
    model, tokenizer = (hf_hub_download(REPOSITORY, file) for file in ("onnx/model_quantized.onnx", "tokenizer.json"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options), json.loads(Path(tokenizer).read_bytes())["model"]["vocab"]


def _phonemes(text: str, accent: str) -> str:
    def read(clause: re.Match[str]) -> str:
        command = ["espeak-ng", "-q", "--ipa", "-v", accent]
        return " ".join(subprocess.check_output(command, input=clause[0], encoding="utf-8").split())

    return re.sub(r"\w[^.,!?]*", read, text)


def _synthesise(voice: str, text: str) -> np.ndarray:
    session, numbers = _model()
    tokens = [numbers[symbol] for symbol in _phonemes(text, ACCENTS[voice[0]]) if symbol in numbers]
    style = np.fromfile(FOLDER / f"{voice}.bin", np.float32).reshape(-1, 1, STYLE_SIZE)[len(tokens)]
    inputs = {"input_ids": np.array([[0, *tokens, 0]]), "style": style, "speed": np.array([PACE], np.float32)}
    return without_silence(soxr.resample(session.run(None, inputs)[0][0], MODEL_RATE, RATE))
