import json
import os
import subprocess

import numpy as np
import pytest
import soundfile
import soxr

from tests.cli.running import call, run
from tests.sound.rig import need_espeak
from tests.voices import silence, speak

BO = {"game": "bomb", "die": "tick", "letters": "BO"}


def ask(*questions, options=(), by=run):
    lines = [each if isinstance(each, str | bytes) else json.dumps(each) for each in questions]
    done = by("judge", *options, lines=lines)
    assert done.returncode == 0
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_typed_questions():
    played = {"letters": "PL", "used": ["Play"], "rules": {"derivatives": "ban"}, "text": "played"}
    assert ask(
        BO | {"id": 1, "text": "boss"},
        BO | {"id": "two"} | played,
        {"id": [3], "game": " Bomb ", "die": "TOCK!", "letters": " bo.", "text": '"Mambo!"'},
        BO | {"id": 4, "letters": "PA", "text": "Referee, pause"},
        BO | {"id": 5, "letters": "AN", "text": "Los Angeles"},
        BO | {"id": 6, "text": "Referee, boss"},
        BO | {"id": 7, "die": "boom", "rules": {"Boom": "Inside only", "family": True}, "text": "boss"},
        by=call,
    ) == [
        {"id": 1, "verdict": "accept", "words": ["boss"]},
        {"id": "two", "verdict": "refuse", "reason": "used"},
        {"id": [3], "verdict": "accept", "words": ["mambo"]},
        {"id": 4, "verdict": "ignore"},
        {"id": 5, "verdict": "accept", "words": ["angeles"]},
        {"id": 6, "verdict": "ignore"},
        {"id": 7, "verdict": "refuse", "reason": "wrong place"},
    ]


def test_every_bad_line_gets_its_cause_and_the_next_is_served(tmp_path):
    (tmp_path / "text.wav").write_text("not sound")
    os.mkfifo(tmp_path / "pipe.wav")
    soundfile.write(tmp_path / "hour.flac", np.zeros(3600 * 8000, np.int16), 8000)
    bad = [
        ("{broken", "not valid JSON"),
        (b"\xff\xfe", "not valid JSON"),
        ("[" * 50_000, "not valid JSON"),
        ('{"id": NaN}', "not valid JSON"),
        ("[1]", "must be a JSON object"),
        ("x" * 5_000_000, "too long"),
        ({"game": "chess"}, "bomb, atoz or tock"),
        (BO | {"die": 3, "text": "boss"}, '"die" must be text'),
        (BO | {"letters": "B", "text": "boss"}, "two or three letters"),
        (BO, '"text" or "audio"'),
        (BO | {"text": "boss", "used": "boss"}, "must be a list"),
        (BO | {"text": "boss", "rules": {"nope": 1}}, "Unknown house rule"),
        ({"game": "atoz", "category": "nope", "text": "x"}, "no such category"),
        (BO | {"audio": str(tmp_path / "missing.wav")}, "no file"),
        (BO | {"audio": str(tmp_path / "pipe.wav")}, "no file"),
        (BO | {"audio": str(tmp_path / "text.wav")}, "cannot be read as sound"),
        (BO | {"audio": str(tmp_path / "hour.flac")}, "limit is 120 s"),
    ]
    *errors, last = ask(*(question for question, _ in bad), BO | {"id": 9, "text": "boss"}, by=call)
    for (_, cause), reply in zip(bad, errors, strict=True):
        assert cause in reply["error"]
    assert last["verdict"] == "accept"


def test_naming_a_missing_recogniser_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICE_HOST_MODELS", str(tmp_path))
    done = call("judge", "--ears", "whisper")
    assert done.returncode == 1
    assert "models fetch" in done.stderr


@pytest.mark.usefixtures("vosk_model")
def test_sound_of_any_format_rate_and_channel_count(tmp_path):
    sound = np.concatenate([silence(0.6), speak("bottle"), silence(0.6)])
    shapes = [("wav", 44100, 2), ("flac", 48000, 1), ("ogg", 22050, 2), ("mp3", 32000, 1), ("aiff", 16000, 4)]
    for ending, rate, channels in shapes:
        samples = soxr.resample(sound, 16000, rate)
        soundfile.write(tmp_path / f"word.{ending}", np.repeat(samples[:, None], channels, axis=1), rate)
    soundfile.write(tmp_path / "word.empty.wav", np.zeros(0), 16000)
    files = [*(ending for ending, _, _ in shapes), "empty.wav"]
    replies = ask(*(BO | {"audio": str(tmp_path / f"word.{name}")} for name in files), options=["--ears", "vosk"])
    assert [reply.get("words") for reply in replies] == [["bottle"]] * len(shapes) + [None]
    assert replies[-1]["verdict"] == "ignore"


@pytest.mark.usefixtures("vosk_model")
def test_a_recording_that_begins_with_its_word(tmp_path):
    need_espeak()
    words = ["bottle", "boss", "border"]
    for word in words:
        subprocess.run(["espeak-ng", "-w", tmp_path / f"{word}.wav", word], check=True)
    replies = ask(*(BO | {"audio": str(tmp_path / f"{word}.wav")} for word in words), options=["--ears", "vosk"])
    assert [reply.get("words") for reply in replies] == [[word] for word in words]
