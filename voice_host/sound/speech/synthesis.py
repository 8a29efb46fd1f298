"""The child processes that turn text into samples: Piper, and the system's own voice through pyttsx3."""

import contextlib
import ctypes
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from voice_host.audio import Samples
from voice_host.child import Channel, return_freed_memory

_NICENESS = 5
_WORDS_A_MINUTE = 170
_PIPER_PACE = 1.2  # its voices learnt from audiobooks, which are read more slowly than people talk
_SPEECH_RMS = 0.11
_SPEECH_PEAK = 0.7
_EDGE_S = 0.02
_USUAL_VOICES = ("Samantha", "Daniel")  # macOS lists its joke voices among the rest


def piper(channel: Channel, model: Path) -> None:
    _give_way()
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    # Optimising the graph triples the time to load, and renders no faster.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    voice = PiperVoice(
        session=onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"]),
        config=PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_text(encoding="utf-8"))),
    )

    def render(text: str, speed: float) -> tuple[Samples, int]:
        chunks = voice.synthesize(text, SynthesisConfig(length_scale=voice.config.length_scale / (_PIPER_PACE * speed)))
        parts = [np.zeros(0, np.float32), *(chunk.audio_float_array for chunk in chunks)]
        return np.concatenate(parts), voice.config.sample_rate

    _serve(channel, render)


def system(channel: Channel, folder: Path) -> None:
    _give_way()
    import pyttsx3
    import soundfile

    path = folder / ("line.aiff" if sys.platform == "darwin" else "line.wav")
    engine = pyttsx3.Engine()
    english = _english_voice(engine) if sys.platform in ("win32", "darwin") else None  # espeak starts in English

    def render(text: str, speed: float) -> tuple[Samples, int]:
        nonlocal engine
        if sys.platform == "win32":  # there an engine falls silent after its first line
            engine = pyttsx3.Engine()
        if english:
            engine.setProperty("voice", english)
        engine.setProperty("rate", round(_WORDS_A_MINUTE * speed))
        engine.save_to_file(text, str(path))
        if sys.platform in ("win32", "darwin"):
            engine.runAndWait()
        else:  # with espeak that returns before the file is written, and can cancel the change of rate
            engine.proxy.startLoop(True)
        samples, rate_hz = soundfile.read(path, dtype="float32", always_2d=True)
        path.unlink()
        return samples[:, 0], rate_hz

    _serve(channel, render)


def _english_voice(engine: Any) -> str | None:
    """The system's default voice speaks the system's language. It is kept if that is English, or if no other is."""
    with contextlib.suppress(Exception):  # pyttsx3 cannot list a Windows voice that names two languages
        default = engine.getProperty("voice")
        voices = [v for v in engine.getProperty("voices") if any(str(tag).startswith("en") for tag in v.languages)]
        return str(min(voices, key=lambda voice: (voice.id != default, voice.name not in _USUAL_VOICES)).id)
    return None


def _give_way() -> None:
    """Run below the recognisers: a late line is better than a late verdict."""
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        kernel.SetPriorityClass(ctypes.c_void_p(kernel.GetCurrentProcess()), 0x4000)  # BELOW_NORMAL_PRIORITY_CLASS
    else:
        os.nice(_NICENESS)


def _serve(channel: Channel, render: Callable[[str, float], tuple[Samples, int]]) -> None:
    channel.send("ready")
    while True:
        samples, rate_hz = render(*channel.receive())
        channel.send((_tidied(samples, rate_hz), rate_hz))
        return_freed_memory()


def _tidied(samples: Samples, rate_hz: int) -> Samples:
    """At an even loudness, without the silence at either end."""
    peak = float(np.abs(samples).max(initial=0))
    if not peak > 1e-4:
        return samples[:0]
    loud = np.flatnonzero(np.abs(samples) > 0.015 * peak)
    edge = round(_EDGE_S * rate_hz)
    samples = samples[max(0, loud[0] - edge) : loud[-1] + 2 * edge]
    steps = np.arange(len(samples), dtype=np.float32)
    ramps = np.minimum(1, np.minimum(steps, steps[::-1]) / (edge / 4))
    gain = min(_SPEECH_RMS / float(samples.std()), _SPEECH_PEAK / peak)
    return (samples * ramps * gain).astype(np.float32)
