import numpy as np
import pytest
import soundfile

from tests.cli.running import call
from tests.cli.test_judge import BO, ask
from tests.conftest import need
from tests.voices import silence, speak
from voice_host.models import find_speaker_model, find_vosk


def test_bad_voices_get_their_cause(tmp_path):
    missing = {"Ana": str(tmp_path / "missing.wav")}
    bad = [
        ({"voices": ["Ana"]}, "a sound file"),
        ({"voices": {"Ana": "a.wav", " ana": "b.wav"}}, "a name of their own"),
        ({"voices": missing, "holder": "Ben"}, "one of the voices: Ana"),
        ({"voices": missing, "holder": "ana!"}, "no file"),
    ]
    replies = ask(*(BO | {"text": "boss"} | fields for fields, _ in bad), by=call)
    for (_, cause), reply in zip(bad, replies, strict=True):
        assert cause in reply["error"]


@pytest.fixture
def bens_word(tmp_path):
    def saved(text, voice):
        path = tmp_path / f"{voice} {text}.wav"
        soundfile.write(path, np.concatenate([silence(1), speak(text, voice), silence(1)]), 16000)
        return str(path)

    line = "My llama plays the trombone on Mondays"
    return BO | {"audio": saved("bottle", 1), "voices": {"Ana": saved(line, 0), "Ben": saved(line, 1)}}


@pytest.mark.slow
def test_a_word_counts_only_for_whoever_said_it(bens_word):
    need(find_vosk() and find_speaker_model(), "Vosk and the speaker model")
    turns = ({"holder": "Ben"}, {"holder": "Ana"}, {"holder": "Ana", "rules": {"voices": "off"}})
    replies = ask(*(bens_word | turn for turn in turns), options=["--ears", "vosk"])
    assert [(each["verdict"], each["speaker"]) for each in replies] == [
        ("accept", "Ben"),
        ("ignore", "Ben"),
        ("accept", None),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("speaker_model", ["missing", "damaged"])
def test_without_a_speaker_model_anybodys_word_counts(bens_word, speaker_model, tmp_path, monkeypatch):
    need(find_vosk(), "Vosk")
    (tmp_path / "models" / "cam").mkdir(parents=True)
    (tmp_path / "models" / "vosk").symlink_to(find_vosk())
    if speaker_model == "damaged":
        (tmp_path / "models" / "cam" / "speaker.onnx").write_text("not a model")
    monkeypatch.setenv("VOICE_HOST_MODELS", str(tmp_path / "models"))
    [reply] = ask(bens_word | {"holder": "Ana"})
    assert (reply["verdict"], reply["speaker"]) == ("accept", None)
