"""Whisper, through CTranslate2."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import numpy as np

from voice_host.audio import RATE_HZ, Samples
from voice_host.hearing import FITTED
from voice_host.hearing.engines.probe import Probe
from voice_host.hearing.engines.results import TextScore
from voice_host.hearing.engines.transcribing.greedy import GreedyPath
from voice_host.hearing.engines.transcribing.transcriber import BRIEF_TOKENS, Transcriber
from voice_host.hearing.engines.transcribing.whisper_adapter import adapted_folder, adapter_for
from voice_host.hearing.spectra import Floats, frames, power, triangles

TIGHT_PADDING = 16  # columns
WINDOW_S = 8  # Whisper's own 30 s cost seven times as much; much shorter, and without an adapter it repeats itself
BRIEF_PADDING_S = 3  # enough, without an adapter, for choosing among given texts
# Without an adapter, Whisper goes on in the manner of its prompt, and is apt to read it back, so it should hold few
# answers. Every token of one is paid for again with each text that is scored.
WORD_LIST = "Window. Marble."
SHORT_TEXTS = "Whatever. Captain come here. Twenty one. Meanwhile. Bens over there."  # written as our texts are
_FFT, HOP = 400, 160


def mel_filters(count: int) -> Floats:
    """Slaney's mel scale: linear up to 1 kHz, logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE_HZ / 2000) / step, count + 2)
    edges_hz = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step))
    filters = triangles(np.fft.rfftfreq(_FFT, 1 / RATE_HZ), edges_hz)
    return np.asarray(filters * (2 / (edges_hz[2:] - edges_hz[:-2]))[:, None], np.float32)


def spectrogram(samples: Samples, filters: Floats, columns: int) -> Floats:
    """What Whisper takes in: a column every 10 ms."""
    samples = samples[-columns * HOP :]
    padded = np.pad(samples * (0.5 / (np.abs(samples).max() + 1e-6)), (_FFT // 2, _FFT))
    heard = filters @ power(frames(padded, _FFT, HOP) * np.hanning(_FFT + 1)[:-1].astype(np.float32)).T
    logs = np.full((len(heard), columns), -10, np.float32)
    logs[:, : heard.shape[1]] = np.log10(np.maximum(heard, 1e-10))[:, :columns]
    return np.asarray((np.maximum(logs, logs.max() - 8) + 4) / 4, np.float32)


def tight_columns(length: int) -> int:
    """An adapted model has learnt to do with almost no padding."""
    return (length // HOP + 2 * TIGHT_PADDING) // TIGHT_PADDING * TIGHT_PADDING


def task_of(*, multilingual: bool) -> str:
    return "<|startoftranscript|>" + ("<|en|><|transcribe|>" if multilingual else "")


class WhisperTokenizer:
    def __init__(self, folder: Path) -> None:
        import tokenizers

        tokenizer: Any = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer  # new in tokenizers 1.0

    def tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def text(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens)).strip()

    def sentence(self, text: str) -> list[int]:
        """As the published models write."""
        return self.tokens(f" {text[:1].upper()}{text[1:]}.")

    def bare_words(self, text: str) -> list[int]:
        """As an adapted model writes. Whisper knows "deficiency" as one token far better than "Def" and "iciency"."""
        words = (min(self.tokens(f" {word}"), self.tokens(f" {word.capitalize()}"), key=len) for word in text.split())
        return [token for word in words for token in word] + self.tokens(".")


class Whisper(Transcriber):
    def __init__(self, folder: Path, adapters: Path = FITTED) -> None:
        import ctranslate2

        adapter = adapter_for(folder, adapters)
        self.adapted = adapter is not None
        self.probe_file = adapter.with_stem(f"probe-{adapter.stem}") if adapter else None
        self._probe = Probe(self.probe_file) if self.probe_file and self.probe_file.is_file() else None
        with adapted_folder(folder, adapter) if adapter else nullcontext(folder) as loaded:
            self._model = ctranslate2.models.Whisper(str(loaded), compute_type="int8", intra_threads=1)
        self._tokenizer = WhisperTokenizer(folder)
        self._view = ctranslate2.StorageView.from_array
        self._filters = mel_filters(self._model.n_mels)
        self._task = task_of(multilingual=self._model.is_multilingual)
        self._last: tuple[Samples, bool, Floats] | None = None
        self._last_path: tuple[Floats, GreedyPath] | None = None
        self._spell = self._tokenizer.bare_words if self.adapted else self._tokenizer.sentence

    def transcribe(
        self,
        samples: Samples,
        *,
        count: int = 1,
        most_tokens: int = 24,
        lone_word: bool = False,
        brief: bool = False,
        prompt: str = "",
    ) -> list[tuple[str, float]]:
        encoded, start = self._encode(samples, brief), self._start(lone_word, prompt)
        result = self._generate(encoded, start, most_tokens, beam_size=count, num_hypotheses=count)
        texts = (self._tokenizer.text(ids) for ids in result.sequences_ids)
        return list(zip(texts, result.scores, strict=True))

    def text_scores(
        self, samples: Samples, texts: Sequence[str], *, lone_word: bool = False, brief: bool = False, prompt: str = ""
    ) -> list[TextScore]:
        if not texts:
            return []
        encoded = self._encode(samples, brief)
        spelled = list(map(self._spell, texts))
        batch = self._view(np.repeat(encoded, len(texts), axis=0))
        results = self._model.align(
            batch, self._start(lone_word, prompt), spelled, 2 * encoded.shape[1], median_filter_width=1
        )
        logs = (np.log(np.array(result.text_token_probs) + 1e-12) for result in results)
        return [TextScore(float(each[:-1].sum()), float(each[-1]), len(each) - 1) for each in logs]

    def transcribe_briefly(self, samples: Samples) -> tuple[str, float]:
        path = self._greedy(samples)
        text = self._tokenizer.text(path.tokens)
        return (text, path.score) if text[:1].isalnum() else super().transcribe_briefly(samples)

    def rescore(self, samples: Samples, texts: Sequence[str], beam: float) -> list[TextScore]:
        """Each text that has to be aligned costs half as much as the transcript did."""
        path = self._greedy(samples)
        known = {text: score for text in texts if (score := path.score_of(self._spell(text), beam))}
        rest = [text for text in texts if text not in known]
        known |= zip(rest, super().rescore(samples, rest, beam), strict=True)
        return [known[text] for text in texts]

    def is_noise(self, samples: Samples, *, brief: bool = False) -> bool:
        """Left to itself, Whisper writes a noise as subtitles do: "(coughing)"."""
        start = self._tokenizer.tokens(f"{self._task}<|notimestamps|>")
        encoded = self._view(self._encode(samples, brief))
        [result] = self._model.generate(encoded, [start], beam_size=1, max_length=len(start) + 1, suppress_tokens=[])
        return self._tokenizer.text(result.sequences_ids[0]).startswith(("(", "[", "*", "♪"))

    def one_word_odds(self, samples: Samples) -> float | None:
        return self._probe.odds(self.hidden(samples)) if self._probe else None

    def hidden(self, samples: Samples) -> Floats:
        """The encoder's last layer: a row every 20 ms."""
        return np.asarray(self._encode(samples, brief=True)[0])

    def _greedy(self, samples: Samples) -> GreedyPath:
        """With no token suppressed, so that the chances are those that `align` gives."""
        encoded = self._encode(samples, brief=True)
        if self._last_path is None or self._last_path[0] is not encoded:
            flags = {"beam_size": 1, "suppress_tokens": [], "return_logits_vocab": True}
            result = self._generate(encoded, self._start(True, ""), BRIEF_TOKENS, **flags)
            [end] = self._tokenizer.tokens("<|endoftext|>")
            logits = np.array([np.array(step).ravel()[:end] for step in result.logits[0]])
            self._last_path = encoded, GreedyPath(result.sequences_ids[0], result.scores[0], logits)
        return self._last_path[1]

    def _generate(self, encoded: Floats, start: list[int], most_tokens: int, **flags: object) -> Any:
        start = [*start, *self._tokenizer.tokens("<|notimestamps|>")]
        length = max(len(start) + most_tokens, 2 * most_tokens)
        return self._model.generate(
            self._view(encoded), [start], length_penalty=0, max_length=length, return_scores=True, **flags
        )[0]

    def _encode(self, samples: Samples, brief: bool) -> Floats:
        """Kept for the next call, which is often about the same sound."""
        if self._last is None or self._last[1] != brief or not np.array_equal(self._last[0], samples):
            heard = spectrogram(samples, self._filters, self._columns(len(samples), brief))
            self._last = samples, brief, np.array(self._model.encode(self._view(heard[None])))
        return self._last[2]

    def _columns(self, length: int, brief: bool) -> int:
        if self.adapted:
            columns = min(tight_columns(length), WINDOW_S * RATE_HZ // HOP)
            # CTranslate2 would take an encoding with as many rows as there are filters for a spectrogram.
            return columns + TIGHT_PADDING * (columns // 2 == len(self._filters))
        return (min(length // RATE_HZ + BRIEF_PADDING_S, WINDOW_S) if brief else WINDOW_S) * RATE_HZ // HOP

    def _start(self, lone_word: bool, prompt: str) -> list[int]:
        prompt = prompt or ("" if self.adapted else WORD_LIST if lone_word else SHORT_TEXTS)
        return self._tokenizer.tokens((prompt and f"<|startofprev|> {prompt}") + self._task)
