"""Every hearing figure, beside the peers: python -m bench.hearing

It takes about two hours and wants a quiet machine. The peers need `pip install faster-whisper`.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.hearing.cost import HOST
from bench.hearing.rooms import RECORDINGS
from voice_host.models import find_vosk, find_whisper

PEERS = ("vosk-stock", "whisper-stock", "two-pass-whisper")


def runs(recordings: Path, every: int) -> dict[str, list[list[str]]]:
    score, table = [str(recordings / "score.py"), "--every", str(every)], str(recordings / "table.py")
    party = [str(recordings / "party.py"), "--every", str(every)]
    judge, play = shlex.join([HOST[0], "judge"]), shlex.join(HOST)
    alone = [[*score, f"{judge} --ears {ears}", "--condition", "table"] for ears in ("vosk", "whisper")]
    peers = {peer: shlex.join([sys.executable, str(recordings / "peers.py"), peer]) for peer in PEERS}
    rooms = [f"--condition={name}" for name in ("living", "party", "loud", "television")]
    return {
        "score": [[*score, judge], *alone],
        "atoz": [[*score, judge, "--game", "atoz"]],
        "party": [[*party, judge], [*party, judge, "--game", "atoz", "--condition=party", "--condition=television"]],
        "phrases": [["-m", "bench.phrases", "--condition", "table", "--every", str(every)]],
        "guesses": [["-m", "bench.hearing.guesses"]],
        "peers": [*([*score, peer] for peer in peers.values()), [*party, peers["whisper-stock"], *rooms]],
        "conditions": [["-m", "bench.hearing.conditions", "--recordings", str(recordings)]],
        "live": [[table, play], [table, f"taskset -c 0 {play}"]],
        "cost": [["-m", "bench.hearing.cost", "--recordings", str(recordings)]],
        "memory": [["-m", "bench.hearing.memory"]],
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, nargs="?", default=RECORDINGS)
    parser.add_argument("--only", choices=runs(RECORDINGS, 1), action="append")
    parser.add_argument("--every", type=int, default=1, help="take every Nth trial, for a quick look")
    args = parser.parse_args()
    vosk, whisper = find_vosk(), find_whisper()
    if not vosk or not whisper:
        parser.error("both speech models are needed: run `voice-host models fetch`")
    failed = 0
    for part, commands in runs(args.recordings, args.every).items():
        for command in commands if part in (args.only or [part]) else ():
            print("#", shlex.join(command), flush=True)
            with tempfile.TemporaryDirectory() as home:
                places = {"VOICE_HOST_HOME": home, "VOSK_MODEL": str(vosk), "WHISPER_MODEL": str(whisper)}
                failed += (
                    subprocess.run([sys.executable, *command], env=os.environ | places, check=False).returncode != 0
                )
    return failed


if __name__ == "__main__":
    sys.exit(main())
