"""Our features and network against the libraries whose work they redo."""

import json

import kaldi_native_fbank as knf
import numpy as np
import pytest

from tests.voices import silence, speak
from voice_host.audio import RATE_HZ
from voice_host.hearing import FITTED
from voice_host.hearing.engines.kaldi import features
from voice_host.hearing.engines.kaldi.acoustics import Acoustics
from voice_host.hearing.engines.kaldi.decoder import SILENCE
from voice_host.hearing.engines.kaldi.graph import Frames, SearchGraph, entries
from voice_host.hearing.engines.kaldi.network import FRAME_S
from voice_host.hearing.engines.transcribing.whisper import mel_filters, spectrogram

RIVALS = "fellow hello towers floors glow go decide inside liver driver heaven eleven chicken paid prayed footfall"


def buzz(seed):
    """A second of a gliding tone with its harmonics, in noise that is loud enough to hide any dither."""
    rng, time_s = np.random.default_rng(seed), np.arange(RATE_HZ) / RATE_HZ
    phase = 2 * np.pi * rng.uniform(100, 250) * (time_s + time_s**2 / 4)
    sound = sum(np.sin(n * phase) / n for n in range(1, 20)) + rng.normal(0, 0.5, RATE_HZ)
    return (sound / sound.std()).astype(np.float32)


def rows_of(extractor, samples):
    extractor.accept_waveform(RATE_HZ, samples.tolist())
    extractor.input_finished()
    return np.array([extractor.get_frame(at) for at in range(extractor.num_frames_ready)])


@pytest.mark.parametrize(("seed", "level"), [(0, 0.003), (1, 0.2)])
def test_mfccs_are_kaldis_at_one_level_whatever_the_voices_own(seed, level):
    options = knf.MfccOptions()  # as in the model's conf/mfcc.conf
    options.frame_opts.dither, options.use_energy, options.num_ceps = 0, False, 40
    options.mel_opts.num_bins, options.mel_opts.low_freq, options.mel_opts.high_freq = 40, 20, 7600
    expected = rows_of(knf.OnlineMfcc(options), features.SPEECH_RMS * buzz(seed))
    np.testing.assert_allclose(features.mfcc(level * buzz(seed)), expected, atol=0.1)


def test_the_spectrogram_is_whispers():
    sound = buzz(0) * 0.5 / np.abs(buzz(0)).max()
    options = knf.WhisperFeatureOptions()
    expected = (np.log10(rows_of(knf.OnlineWhisperFbank(options), sound)) + 4) / 4
    # That library centres its frames half a hop later, and pads the ends in another way.
    ours = spectrogram(sound[80:], mel_filters(80), 100).T
    np.testing.assert_allclose(ours[2:96], expected[2:96], atol=0.01)


@pytest.mark.slow
@pytest.mark.parametrize("voice", [0, 1])
@pytest.mark.parametrize("text", ["Yellow flowers grow beside the river", "Seven children played football yesterday"])
def test_with_no_adapter_the_network_gives_the_words_and_times_that_vosk_does(vosk_model, tmp_path, text, voice):
    """Both choose among the same words, so that only the acoustic scores tell them apart."""
    import vosk

    words = text.lower().split() + RIVALS.split()
    sound = np.concatenate([silence(0.5), speak(text, voice), silence(0.5)])
    recogniser = vosk.KaldiRecognizer(vosk.Model(str(vosk_model)), RATE_HZ, json.dumps(words))
    recogniser.SetWords(True)
    recogniser.AcceptWaveform((sound * 32767).astype("<i2").tobytes())
    expected = json.loads(recogniser.FinalResult())["result"]

    with np.load(FITTED / "network.npz") as fitted:
        np.savez(tmp_path / "published.npz", outputs=fitted["outputs"])
    acoustics = Acoustics(vosk_model, tmp_path / "published.npz")
    scores = acoustics.scores(sound)
    frames = Frames(scores, pause=scores[:, acoustics.outputs[SILENCE, SILENCE]].max(axis=1))
    path = SearchGraph(acoustics, entries(dict.fromkeys(words, -np.log(len(words))))).transcribe(frames)

    assert path.words == [word["word"] for word in expected] == text.lower().split()
    assert [arc.start * FRAME_S for arc in path.arcs] == pytest.approx([word["start"] for word in expected], abs=0.04)
