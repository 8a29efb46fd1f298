"""Texts made ready for the decoder, and the model of everyday talk that they are weighed against."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from voice_host.audio import Samples
from voice_host.hearing.engines.kaldi.acoustics import Acoustics
from voice_host.hearing.engines.kaldi.decoder import ARPABET, IMPOSSIBLE, SILENCE, Arc, Decoder, Trellis, phone_ids
from voice_host.hearing.engines.kaldi.network import FRAME_S
from voice_host.hearing.language.asides import lead_ins, table_talk
from voice_host.hearing.language.priors import COMMONEST_TALK_ZIPF, talk_prior
from voice_host.hearing.pronunciation.phones import pronunciations
from voice_host.hearing.spectra import Floats, levels_db
from voice_host.words.dictionary import dictionary

WIDE_BEAM = 2000
LOOSE_PHONE_PRIOR = -8.0
TABLE_TALK_PRIOR = -9.0
# Sound round a text may be somebody else's: at so many dB below the peak, the most that a frame left out costs.
OTHER_VOICE_COST = ((-24.0, -16.0, -8.0), (1.0, 3.0, 8.0))

Entry = tuple[str, bytes, float]  # text, phones, prior


@dataclass(frozen=True)
class Frames:
    scores: Floats  # a row a frame
    pause: Floats  # each frame's score as one

    def __len__(self) -> int:
        return len(self.scores)

    def between(self, start: int, end: int) -> "Frames":
        return Frames(self.scores[start:end], self.pause[start:end])


def analyse(acoustics: Acoustics, samples: Samples) -> Frames:
    scores = acoustics.scores(samples)
    silence = scores[:, acoustics.outputs[SILENCE, SILENCE]].max(axis=1)
    levels = levels_db(samples, FRAME_S)
    below_peak_db = np.resize(levels - levels.max(), len(scores))
    return Frames(scores, np.maximum(silence, -np.interp(below_peak_db, *OTHER_VOICE_COST)).astype(np.float32))


@dataclass(frozen=True)
class BestPath:
    trellis: Trellis
    arcs: list[Arc]
    words: list[str]  # one for each arc; empty for a loose phone

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.words))

    @property
    def score(self) -> float:
        return float(self.trellis.scores[-1])


class SearchGraph:
    def __init__(self, acoustics: Acoustics, entries: list[Entry]) -> None:
        self.texts = [text for text, _, _ in entries]
        self.lengths = np.array([len(phones) for _, phones, _ in entries], np.int16)
        self.decoder = Decoder([entry[1] for entry in entries], [entry[2] for entry in entries], acoustics.outputs)

    def transcribe(self, sound: Frames) -> BestPath:
        trellis = self.decoder.chain(sound.scores, sound.pause)
        return BestPath(trellis, trellis.arcs(), [self.texts[arc.index] for arc in trellis.arcs()])

    def likeliest(self, sound: Frames, count: int) -> dict[str, float]:
        """The score of each of the best texts as all that was said, best first."""
        paused = np.concatenate([[0], np.cumsum(sound.pause)]).astype(np.float32)
        indices, ends = self.decoder.each(sound.scores, sound.pause, paused, WIDE_BEAM)
        scores = np.full(len(self.texts), IMPOSSIBLE)
        scores[indices] = (ends + (paused[-1] - paused[1:])).max(axis=1, initial=IMPOSSIBLE)
        scores += self.decoder.priors
        found: dict[str, float] = {}
        for index in np.argsort(-scores):
            if len(found) == count:
                break
            found.setdefault(self.texts[index], float(scores[index]))
        return found


def entries(priors: Mapping[str, float], commands: Iterable[str] = ()) -> list[Entry]:
    """A command may have a long pause after its first word."""
    return [(text, phone_ids(*words), priors[text]) for text in priors for words in pronunciations(text)] + [
        (text, with_pauses(phone_ids(first), phone_ids(*rest)), priors[text])
        for text in commands
        for first, *rest in pronunciations(text)
        if rest
    ]


def with_pauses(*parts: bytes) -> bytes:
    """The decoder allows a pause between any two words, but not for how a phone sounds when it starts from silence."""
    return bytes([SILENCE]).join(parts)


@dataclass(frozen=True)
class TalkModel:
    """Ordinary speech, as any run of the commonest words."""

    words: int = 8000
    commonest_zipf: float = COMMONEST_TALK_ZIPF
    open_ended: bool = True  # it also has the stock remarks, and explains an unknown word a phone at a time


def talk_entries(model: TalkModel) -> list[Entry]:
    known = dictionary()
    priors = {word: talk_prior(word, model.commonest_zipf) for word in known.commonest(model.words)}
    found = [(word, phone_ids(sound), prior) for word, prior in priors.items() for sound in known.sounds(word)]
    if model.open_ended:
        found += entries({text: TABLE_TALK_PRIOR for text in (*lead_ins(), *table_talk()) if " " in text})
        found += [("", phone_ids(phone), LOOSE_PHONE_PRIOR) for phone in ARPABET.split()]
    return found


@lru_cache(maxsize=3)
def talk(acoustics: Acoustics, model: TalkModel) -> SearchGraph:
    return SearchGraph(acoustics, talk_entries(model))
