"""The real command, in a process of its own or, where that proves no more, in this one."""

import io
import json
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext

import pytest

from voice_host.cli.main import main
from voice_host.understanding import ngram_classifier

COMMAND = [sys.executable, "-m", "voice_host"]
BOMB = ["play", "bomb", "--players", "Ana,Ben,Cy", "--seed", "4", "--rule", "cards=BO"]


def _piped(lines):
    return b"".join((line if isinstance(line, bytes) else line.encode()) + b"\n" for line in lines)


def run(*arguments, lines=()):
    done = subprocess.run([*COMMAND, *map(str, arguments)], input=_piped(lines), capture_output=True, timeout=120)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def call(*arguments, lines=()):
    """As `run`, without the second that a start takes. It leaves out the sentence model, and all that outlasts it."""
    out, err = io.StringIO(), io.StringIO()
    with tempfile.TemporaryFile() as piped, pytest.MonkeyPatch.context() as patch:
        piped.write(_piped(lines))
        piped.seek(0)
        patch.setattr(sys, "argv", ["voice-host", *map(str, arguments)])
        patch.setattr(sys, "stdin", io.TextIOWrapper(piped))
        patch.setattr(sys, "stdout", out)
        patch.setattr(sys, "stderr", err)
        patch.setattr("voice_host.terminal.keyboard.take_standard_input", piped.fileno)
        patch.setattr("voice_host.app.wiring.installed_classifier", ngram_classifier)
        patch.setattr("voice_host.app.wiring.start_log", lambda: None)
        patch.setattr("voice_host.app.wiring._awake", nullcontext)
        patch.setattr("signal.signal", lambda *_: None)
        with pytest.raises(SystemExit) as ending:
            main()
    return subprocess.CompletedProcess(arguments, ending.value.code, out.getvalue(), err.getvalue())


def read_events(path, name=None):
    lines = path.read_text().splitlines(keepends=True) if path.exists() else []
    events = [json.loads(line) for line in lines if line.endswith("\n")]
    return [event for event in events if name in (None, event["event"])]


class Running:
    def __init__(self, process, log):
        self.process, self.log = process, log

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self.process.stdin.flush()

    def wait_for(self, name, count=1, **fields):
        deadline = time.monotonic() + 60
        while True:
            events = [event for event in read_events(self.log, name) if fields.items() <= event.items()]
            if len(events) >= count:
                return events[count - 1]
            assert self.process.poll() is None and time.monotonic() < deadline, read_events(self.log)[-5:]
            time.sleep(0.02)


@contextmanager
def started(log, *arguments):
    command = [*COMMAND, *arguments, "--events", str(log)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        try:
            yield Running(process, log)
        finally:
            process.kill()
