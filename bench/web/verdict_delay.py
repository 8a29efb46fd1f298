"""From a verdict's chime to its being on every screen: python -m bench.web.verdict_delay [--words 48]

Runs `voice-host play bomb --typed --web` with a table screen and 12 seated phones, all in Chromium over loopback. The
chime's time is that of the `verdict` event, and each figure is for the last screen to get there.

A real phone draws with its own processor, while these share the host's. So there are two runs. In one, all 12 receive
each verdict together and take turns to be the one that draws it at once, beside the table screen; the rest draw it
later. In the other, all 12 draw at once.
"""

import argparse
import contextlib
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from bench.web.unwatched import Page, chromium
from tests.web.browsing import PHONE, TV
from tests.web.hosting import until
from voice_host.games.letters import Card, Face
from voice_host.words.matcher import Matcher, WordRules

TARGET_MS = 100
LOADING_S = 5.0  # Chromium is still busy with its new windows after their pages have loaded
BETWEEN_WORDS_S = 1.5
OTHERS_WAIT_MS = 600  # by then, those whose turn it is have drawn
NAMES = ["Ana", "Ben", "Cy", "Dara", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]
# A message posted from an animation frame's callback runs once that frame has been laid out and painted.
STOPWATCH = """
    window.times = { received: {}, drawn: {} };
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            this.addEventListener("message", (event) => {
                const word = /"verdict":"accept","word":"(\\w+)"/.exec(event.data)?.[1];
                times.received[word] ??= Date.now();
                if (!window.lateByMs) return;
                event.stopImmediatePropagation();
                setTimeout(() => this.onmessage(event), lateByMs);
            });
        }
    };
    new MutationObserver(() => {
        const word = document.querySelector(".verdict.accept .name")?.textContent;
        if (!word || word in times.drawn) return;
        requestAnimationFrame(() => {
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => (times.drawn[word] ??= Date.now());
            port2.postMessage(null);
        });
    }).observe(document, { childList: true, subtree: true });
"""


class Game:
    def __init__(self, process, log):
        self._process, self._log = process, log

    def events(self, name):
        whole_lines = self._log.read_text().split("\n")[:-1] if self._log.exists() else []
        return [event for event in map(json.loads, whole_lines) if event["event"] == name]

    def play(self, word):
        """The verdict's event."""
        before = len(self.events("verdict"))
        print(word, file=self._process.stdin, flush=True)
        time.sleep(BETWEEN_WORDS_S)  # polling any sooner would take processor time from the screens
        return until(lambda: self.events("verdict")[before:])[0]


@contextlib.contextmanager
def running_game():
    with tempfile.TemporaryDirectory() as home:
        log = Path(home, "events.jsonl")
        command = [sys.executable, "-c", "from voice_host.cli.main import main; main()", "play", "bomb", "--seed", "1"]
        command += ["--players", ",".join(NAMES), "--rule", "cards=RE", "--rule", "fuse=3600"]
        command += ["--typed", "--web", "--port", "0", "--events", str(log)]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        environment = os.environ | {"VOICE_HOST_HOME": home}
        with subprocess.Popen(command, stdin=subprocess.PIPE, text=True, env=environment, **quiet) as process:
            yield Game(process, log)


def open_screens(game, browser):
    """The table screen and the phones."""
    tv, phones = Page(browser, until(lambda: game.events("web"))[0]["url"], TV, STOPWATCH), []
    tv.click("Phones")
    join_url = tv.wait_for("document.querySelector('.invitation a')?.href")
    tv.click("Close")
    for name in NAMES:
        phones.append(phone := Page(browser, join_url, PHONE, STOPWATCH))
        phone.click(name)
        phone.wait_for("Boolean(document.querySelector('.verdict'))")
    time.sleep(LOADING_S)
    return tv, phones


def chimes(game):
    """Each step plays until a word is accepted, and gives that word with the time of its chime."""
    drawn, matcher, rng = game.events("round")[0], Matcher(), random.Random(1)
    card, words = Card(drawn["letters"].lower(), Face(drawn["die"])), []
    while word := matcher.example(card, words, WordRules(), rng):
        words.append(word)
        if (verdict := game.play(word))["verdict"] == "accept":
            yield word, verdict["time"] * 1000
    sys.exit(f"The card has only {len(words)} common words. Ask for fewer.")


def delays_ms(count, at_once):
    """For each word, how long until the last screen had it, and until the last of those that were to draw it had."""
    with running_game() as game, chromium() as browser:
        tv, phones = open_screens(game, browser)
        words, played = chimes(game), []
        for turn in range(count):
            drawing = [phones[(turn * at_once + place) % len(phones)] for place in range(at_once)]
            for phone in phones if at_once < len(phones) else ():
                phone.evaluate(f"window.lateByMs = {0 if phone in drawing else OTHERS_WAIT_MS}")
            played.append((*next(words), [tv, *drawing]))
        noted = {page: page.evaluate("times") for page in (tv, *phones)}

    def last(stage, word, pages):
        return max(noted[page][stage].get(word, np.inf) for page in pages)

    received = [last("received", word, noted) - at for word, at, _ in played]
    return received, [last("drawn", word, pages) - at for word, at, pages in played]


def print_row(title, delays):
    figures = " | ".join(f"{ms:.0f} ms" for ms in np.percentile(delays, [50, 95, 100], method="higher"))
    print(f"| {title} | {figures} | {sum(ms <= TARGET_MS for ms in delays)} of {len(delays)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=48)
    parser.add_argument("--at-once", type=int, action="append", choices=range(1, len(NAMES) + 1), metavar="PHONES")
    args = parser.parse_args()
    print(
        f"| Phones drawing at once | From the chime until | Median | 95th percentile | Worst | Within {TARGET_MS} ms |"
    )
    print("|---|---|---|---|---|---|")
    for at_once in args.at_once or (1, len(NAMES)):
        received, drawn = delays_ms(args.words, at_once)
        print_row(f"{at_once} | all {len(NAMES) + 1} screens have the message", received)
        print_row(f"{at_once} | those and the table screen have drawn it", drawn)


if __name__ == "__main__":
    main()
