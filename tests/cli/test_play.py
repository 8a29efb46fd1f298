import os
import pty
import select
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.cli.running import BOMB, COMMAND, call, read_events, run, started
from tests.conftest import need
from tests.sound.rig import Card, replace_library


def test_typed_play_needs_no_model_and_ends_with_its_input(tmp_path, no_models):
    log = tmp_path / "events.jsonl"
    done = run(*BOMB, "--typed", "--events", log, lines=["boss", "mambo", b"\xff\xfe", "boat\r"])
    assert done.returncode == 0
    assert "Boss. Ben." in done.stdout
    events = [event["event"] for event in read_events(log)]
    assert events[events.index("round") :][:4] == ["round", "say", "fuse", "verdict"]
    accepted = [event["words"] for event in read_events(log, "verdict") if event["verdict"] == "accept"]
    assert accepted == [["boss"], ["boat"]]


def test_a_whole_typed_game_names_its_winner(tmp_path):
    log = tmp_path / "events.jsonl"
    lines = ["referee I give up", "ready"] * 13
    call("play", "bomb", "--players", "Zoë,小明", "--typed", "--events", log, lines=lines)
    assert read_events(log, "winner")[0]["players"] == ["小明"]
    assert "no unfinished game" in call("resume", "--typed").stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--players", ",".join("ABCDEFGHIJKLM")], "at most 12"),
        (["--players", "Ana,ana"], "same name"),
        (["--players", "Ana,,Ben"], "name is empty"),
        (["--players", "Ana,Ben", "--rule", "derivative=ban"], "Did you mean derivatives?"),
        (["--rule", "fuse=90-20"], "shortest first"),
        (["--rule", "cards=B"], "two or three letters"),
        (["--rule", "judge=mean"], "normal, kind or strict"),
        (["--rule", "family"], "NAME=VALUE"),
        (["--players", "Ana,Ben", "--rule", "extra_time.Cy=2"], "names nobody"),
        (["--players", "Ana,Ben", "--events", "/no/such/folder/events"], "Cannot write events"),
    ],
)
def test_bad_arguments_get_one_clear_message(arguments, cause):
    done = call("play", "bomb", "--typed", *arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert cause in done.stderr


def test_with_no_model_it_says_how_to_get_one(no_models):
    done = call(*BOMB)
    assert done.returncode == 1
    assert "models fetch" in done.stderr
    assert "--typed" in done.stderr


def test_names_stay_text_in_the_terminal():
    done = call("play", "bomb", "--players", "[/red]{x}\x1b[2J,:smile:", "--typed", lines=["referee score"])
    assert "[/red]{x}[2J and :smile:, no cards" in done.stdout
    assert "\x1b" not in done.stdout


def test_at_a_terminal_it_offers_typed_play_shows_the_board_and_takes_the_space_bar(monkeypatch, no_models):
    monkeypatch.setenv("TERM", "xterm")
    ours, theirs = pty.openpty()

    def expect(text):
        shown, deadline = b"", time.monotonic() + 60
        while text.encode() not in shown:
            assert time.monotonic() < deadline, shown
            shown += os.read(ours, 65536) if select.select([ours], [], [], 0.1)[0] else b""

    with subprocess.Popen([*COMMAND, *BOMB], stdin=theirs, stdout=theirs, stderr=theirs) as process:
        try:
            expect("Play by typing instead?")
            os.write(ours, b"y\n")
            expect("has the bomb")
            os.write(ours, b"bosx\x7fs\n")
            expect("Boss. Ben.")
            os.write(ours, b" ")
            expect("Press space for: Say it my own way")
        finally:
            process.kill()


def test_a_second_copy_is_refused_and_a_kill_leaves_no_lock_and_loses_nothing_that_was_announced(tmp_path, no_models):
    with started(tmp_path / "first", *BOMB, "--typed") as host:
        host.type("referee I give up", "ready", "bobo", "kabob")
        before = host.wait_for("round", 2)
        word = {"tick": "boss", "tock": "mambo", "boom": "about"}[before["die"]]
        host.type(word)
        host.wait_for("verdict", words=[word])
        assert "already running" in call(*BOMB, "--typed").stderr
    announced = [event["words"][0] for event in read_events(host.log, "verdict") if event["words"]]
    assert call("resume", "--typed", "--events", tmp_path / "second").returncode == 0
    after = read_events(tmp_path / "second", "round")[0]
    assert (after["die"], after["used"], after["cards"]) == (before["die"], announced, {"Ana": 1, "Ben": 0, "Cy": 0})


def test_sleeping_mid_fuse_loses_nobody_the_round(tmp_path, no_models):
    with started(tmp_path / "events", *BOMB, "--typed", "--rule", "fuse=2-2") as host:
        host.wait_for("fuse")
        host.process.send_signal(signal.SIGSTOP)
        time.sleep(2.2)
        host.type("boss")
        host.process.send_signal(signal.SIGCONT)
        host.wait_for("explosion")
    assert [event["event"] for event in read_events(host.log) if event["event"] != "say"][2:4] == [
        "verdict",
        "explosion",
    ]


def test_a_full_disk_under_the_event_log_does_not_end_the_game():
    need(Path("/dev/full").exists(), "/dev/full")
    assert "Boss. Ben." in call(*BOMB, "--typed", "--events", "/dev/full", lines=["boss"]).stdout


def test_box_install_writes_a_unit_that_systemd_accepts(tmp_path, monkeypatch):
    need(shutil.which("systemd-analyze"), "systemd-analyze")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("VOICE_HOST_HOME", str(tmp_path / '100% "ours"'))
    unit = tmp_path / "systemd/user/voice-host.service"
    unit.parent.mkdir(parents=True)
    unit.write_text("my own unit")
    assert "enable-linger" in call("box", "install", "--web", "--lan").stdout
    checked = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (checked.returncode, "voice-host" in checked.stderr) == (0, False)
    assert {"Restart=always", "WantedBy=default.target"} <= set(unit.read_text().splitlines())
    assert "box --web --lan" in (unit.parent / "default.target.wants" / unit.name).read_text()
    assert (unit.parent / "voice-host.service.old-1").read_text() == "my own unit"


def test_the_box_plays_on_with_a_bad_settings_file_and_leaves_it_alone(home):
    home.mkdir()
    (home / "settings.toml").write_text("speed = = 1")
    assert "line 1" in call(*BOMB, "--typed").stderr
    done = call("box", "--typed", lines=["Referee, let's play", "referee louder"])
    assert "standard settings" in done.stdout
    assert "Tick Tock Boom" in done.stdout
    assert (home / "settings.toml").read_text() == "speed = = 1"


def test_typed_play_still_refuses_a_recogniser_that_is_missing(no_models):
    done = call(*BOMB, "--typed", "--ears", "whisper")
    assert (done.returncode, "Whisper speech model is not installed" in done.stderr) == (1, True)


@pytest.mark.usefixtures("vosk_model")
@pytest.mark.parametrize(("fault", "cause"), [("no card", "can't find a microphone"), ("no library", "libportaudio2")])
def test_with_no_sound_it_says_why_and_points_to_typed_play(tmp_path, monkeypatch, fault, cause):
    if fault == "no card":
        Card(tmp_path, monkeypatch).set(microphone=False, loudspeaker=False)
    else:
        replace_library(monkeypatch, "no_portaudio")
    done = run(*BOMB, "--ears", "vosk")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert cause in done.stderr
    assert "--typed" in done.stderr


def test_phones_are_not_offered_without_the_pages():
    shown = call("play", "tock", "--typed", lines=["Ana, Ben", "done", "yes", "no"]).stdout
    assert shown.rstrip().endswith("Open, where I read them out, or real cards?")
    assert (
        "no phone can join" in call("play", "tock", "--typed", "--players", "Ana,Ben", "--rule", "hands=phones").stdout
    )


def test_the_tock_board_fits_80_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    shown = call("play", "tock", "--typed", "--players", "Ana", "--rule", "teams=on").stdout
    assert "H4" in shown
    assert "team 2, computer" in shown
    assert "…" not in shown
