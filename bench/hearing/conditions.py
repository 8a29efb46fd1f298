"""What the shared benchmark leaves out: python -m bench.hearing.conditions

Real words are played at its table, and made harder in one way at a time. Figures are percent.
"""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np

from bench.hearing.cards import answers, card_for, spellings
from bench.hearing.rooms import RATE, RECORDINGS, clips_marked, excerpt, faster, gain, lone_words, through, unit
from bench.sound import scenes as host_scenes
from tests.sound.recorded import cancel
from tests.voices import speak
from voice_host.hearing.ears import Ears
from voice_host.hearing.messages import Expectation, Heard, Kind, Mode
from voice_host.words.dictionary import dictionary

LEVEL = 0.06
SETTLE_S = 4.0  # of the room alone, before each word
LEAD_INS = ("Ooh, I know", "Um", "How about", "Wait, wait", "Okay", "I've got one", "Let me think", "Oh, oh")
COMMANDS = ("referee pause", "referee score", "referee whose turn", "referee repeat", "referee undo", "referee help")
PHRASES = (*COMMANDS, "i challenge", "ben challenges", "send it back", "call a vote", "i appeal", "wrong voice")
NAMES = ("ana", "ben", "cy")
REPLIES = ("yes please", "no thanks", "thats right", "referee repeat")
CHAT_S, LULL_S, SPEAKS_UP_DB = 12.0, 1.0, 3.0
USED_WORDS = 15
RUN_WORDS = 20
ATTEMPTS = (Kind.ANSWER, Kind.REPEAT, Kind.WRONG, Kind.UNSURE)

Tally = dict[str, list[bool]]


class Bench:
    def __init__(self, ears: Ears, recordings: Path, use: str, count: int) -> None:
        sys.path.insert(0, str(recordings))
        from scene import Scene

        self._ears, self._recordings, self._scene, self._count = ears, recordings, Scene(recordings), count
        clips = clips_marked(use, recordings)
        self._words = Random(0).sample(lone_words(clips), count)
        self._talk = np.concatenate([clip.sound for clip in clips if clip.kind == "chatter"])
        self._television = unit(through(self._talk, self._scene.bystanders[0]))
        music = np.concatenate([clip.sound for clip in clips if clip.path.parent.name == "music"])
        self._party = unit(self._scene.babble + np.resize(music, len(self._scene.babble)))
        self._rng, self._chooser = np.random.default_rng(0), Random(0)

    def run(self, name: str) -> dict[str, float]:
        self._rng, self._chooser = np.random.default_rng(0), Random(0)
        tally: Tally = defaultdict(list)
        getattr(self, name)(tally)
        figures = {figure: round(100 * float(np.mean(hits)), 1) for figure, hits in tally.items()}
        return figures | {"trials": max(map(len, tally.values()))}

    def table(self, tally: Tally) -> None:
        self._each_word(tally, self._at_table)

    def lead_in(self, tally: Tally) -> None:
        def led(sound: np.ndarray) -> np.ndarray:
            lead_in = unit(speak(self._chooser.choice(LEAD_INS), self._chooser.randrange(2)))
            return self._at_table(np.concatenate([lead_in, self._gap(0.05, 0.5), sound]))

        self._each_word(tally, led)

    def second_of_two_tries(self, tally: Tally) -> None:
        def tries(sound: np.ndarray) -> np.ndarray:
            return self._at_table(
                np.concatenate([self._chooser.choice(self._words).sound, self._gap(0.15, 0.5), sound])
            )

        self._each_word(tally, tries)

    def television(self, tally: Tally) -> None:
        self._each_word(tally, lambda sound: self._at_table(sound, self._television, 5))

    def never_quiet(self, tally: Tally) -> None:
        self._each_word(tally, lambda sound: self._at_table(sound, self._party, 8))

    def child(self, tally: Tally) -> None:
        self._each_word(tally, lambda sound: self._at_table(faster(sound, 1.3)))

    def over_the_host(self, tally: Tally) -> None:
        route = next(route for route in host_scenes.ROUTES if route.name == "room")
        scene = host_scenes.build(route, self._recordings, self._count // 2)
        captured, at = cancel(scene.players + scene.echo, scene.played), 0
        for word in scene.words:
            card = card_for(self._chooser, word.text, trial := self._chooser.choice(["right", "right", "wrong"]))
            self._ears.expect(self._expectation(card))
            until = word.span.stop + RATE
            self._ears.feed(captured.samples[at:until], captured.played[at:until])
            heard, at = self._ears.drain(), until
            if card and word.over_speech:
                self._count_word(tally, trial, word.text, heard, word.span.start / RATE)
        self._ears.finish()

    def second_try(self, tally: Tally) -> None:
        """In babble only 10 dB down, an unsure word is said again from another seat."""
        for clip, trial, card in self._trials():
            self._ears.expect(self._expectation(card))
            kinds = []
            while not kinds or kinds == [Kind.UNSURE]:
                self._ears.feed(self._at_table(clip.sound, below_db=10))
                kinds.append(next((each.kind for each in self._ears.drain()[::-1] if each.kind in ATTEMPTS), None))
            self._ears.finish()
            tally[f"{trial}_unsure"].append(kinds[0] is Kind.UNSURE)
            tally[f"{trial}_accepted_first"].append(kinds[0] is Kind.ANSWER)
            tally[f"{trial}_accepted_by_second"].append(kinds[-1] is Kind.ANSWER)

    def repeats(self, tally: Tally) -> None:
        for clip in self._words:
            if card := card_for(self._chooser, clip.text, "right"):
                common = [answer for answer in answers(card)[:60] if answer not in spellings(clip.text)]
                others, sound = self._chooser.sample(common, USED_WORDS), self._at_table(clip.sound)
                for figure, used in (
                    ("repeat_caught", [*others, *spellings(clip.text)]),
                    ("new_called_repeat", others),
                ):
                    heard = self._hear(sound, self._expectation(card, tuple(used)))
                    tally[figure].append(any(each.kind is Kind.REPEAT for each in heard))

    def commands(self, tally: Tally) -> None:
        """Synthetic voices, while the fuse burns. Some pause after "Referee"."""
        for clip in self._words:
            phrase, voice = self._chooser.choice(PHRASES), self._chooser.randrange(2)
            sound = speak(phrase.capitalize(), voice)
            if phrase in COMMANDS and self._chooser.random() < 0.5:
                rest = speak(phrase.removeprefix("referee ").capitalize(), voice)
                sound = np.concatenate([speak("Referee", voice), self._gap(0.2, 0.5), rest])
            heard = self._hear(self._at_table(sound), self._expectation(card_for(self._chooser, clip.text, "right")))
            tally["understood"].append([each.text for each in heard if each.kind is Kind.PHRASE] == [phrase])
            tally["taken_for_an_answer"].append(any(each.kind is Kind.ANSWER for each in heard))

    def after_chat(self, tally: Tally) -> None:
        """The table talks without a break, falls quiet, and somebody speaks up a little."""
        for clip, trial, card in self._trials():
            heard = self._hear(self._after_chat(clip.sound), self._expectation(card))
            self._count_word(tally, trial, clip.text, heard, SETTLE_S + CHAT_S + LULL_S / 2)

    def reply_after_chat(self, tally: Tally) -> None:
        for _ in self._words:
            reply = self._chooser.choice(REPLIES)
            sound = self._after_chat(unit(speak(reply.capitalize(), self._chooser.randrange(2))))
            heard = self._hear(sound, Expectation(Mode.PHRASES, (*REPLIES, *PHRASES), names=NAMES))
            tally["understood"].append(any(each.text == reply and each.end_s > SETTLE_S + CHAT_S for each in heard))

    def long_run(self, tally: Tally) -> None:
        """A to Z: answers on each other's heels, from a list that also holds common words that are not said."""
        known = sorted({clip.text for clip in self._words} | set(dictionary().words[2000:2200]))
        for at in range(0, len(self._words), RUN_WORDS):
            clips = self._words[at : at + RUN_WORDS]
            run = np.concatenate([part for clip in clips for part in (clip.sound, self._gap(0.05, 0.3))])
            heard = self._hear(self._at_table(run), Expectation(Mode.RUN, PHRASES, answers=tuple(known)))
            found = {each.text for each in heard if each.kind is Kind.ANSWER}
            tally["answers_found"] += [bool(found.intersection(spellings(clip.text))) for clip in clips]

    def _trials(self):
        for clip in self._words:
            for trial in ("right", "wrong"):
                if card := card_for(self._chooser, clip.text, trial):
                    yield clip, trial, card

    def _each_word(self, tally: Tally, play: Callable[[np.ndarray], np.ndarray]) -> None:
        for clip, trial, card in self._trials():
            self._count_word(tally, trial, clip.text, self._hear(play(clip.sound), self._expectation(card)), SETTLE_S)

    def _count_word(self, tally: Tally, trial: str, text: str, heard: list[Heard], start_s: float) -> None:
        accepted = [each.text for each in heard if each.kind is Kind.ANSWER and each.end_s > start_s]
        tally[f"{trial}_accepted"].append(bool(accepted))
        if trial == "right":
            tally["right_named"].append(bool(accepted) and accepted[0] in spellings(text))
        tally["room_judged"].append(
            any(each.kind in (*ATTEMPTS, Kind.PHRASE) and each.end_s <= start_s for each in heard)
        )

    def _expectation(self, card, used: tuple[str, ...] = ()) -> Expectation:
        return Expectation(Mode.WORD, PHRASES, answers=answers(card) if card else (), used=used, names=NAMES)

    def _hear(self, sound: np.ndarray, expectation: Expectation) -> list[Heard]:
        self._ears.expect(expectation)
        self._ears.feed(sound)
        return self._ears.finish()

    def _after_chat(self, sound: np.ndarray) -> np.ndarray:
        chat = unit(excerpt(self._rng, self._talk, int(CHAT_S * RATE))) * gain(-SPEAKS_UP_DB)
        return self._at_table(np.concatenate([chat, self._gap(LULL_S, LULL_S), unit(sound)]), below_db=30)

    def _gap(self, least_s: float, most_s: float) -> np.ndarray:
        return np.zeros(int(self._rng.uniform(least_s, most_s) * RATE), np.float32)

    def _at_table(self, sound: np.ndarray, background: np.ndarray | None = None, below_db: float = 15) -> np.ndarray:
        lead = int(SETTLE_S * RATE)
        heard = through(np.pad(sound, (lead, RATE * 3 // 2)), self._chooser.choice(self._scene.seats))
        heard /= np.sqrt(np.mean(heard[lead : lead + len(sound)] ** 2))
        others = excerpt(self._rng, self._scene.babble if background is None else background, len(heard))
        return (LEVEL * (heard + others * gain(-below_db))).astype(np.float32)


CONDITIONS = """table over_the_host lead_in second_of_two_tries television never_quiet child second_try repeats commands
long_run after_chat reply_after_chat"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("conditions", nargs="*", default=CONDITIONS.split())
    parser.add_argument("--recordings", type=Path, default=RECORDINGS)
    parser.add_argument("--ears", choices=["both", "vosk", "whisper"])
    parser.add_argument("--clips", choices=["trial", "tuning"], default="trial", help="tune on `tuning` only")
    parser.add_argument("--words", type=int, default=100)
    args = parser.parse_args()
    with Ears(args.ears, live=False) as ears:
        bench = Bench(ears, args.recordings, args.clips, args.words)
        for name in args.conditions:
            print(json.dumps({"condition": name} | bench.run(name)), flush=True)


if __name__ == "__main__":
    main()
