"""Puts what Vosk is in doubt about to Whisper, whose mistakes are different."""

import itertools
from dataclasses import replace

from voice_host.audio import Samples
from voice_host.hearing.evidence import Evidence
from voice_host.hearing.transcriber import Opinion, Transcriber
from voice_host.hearing.weighing import Odds
from voice_host.hearing.word_transcripts import said_once, split_lead_in

ASKED = {False: (4, 3), True: (6, 5)}  # answers and other words, by whether Whisper is trimmed
FAR_BEHIND = {False: 0.01, True: 0.002}  # of the chance of the best on its side
MOST_TOKENS = 6
PLAIN_MARGIN = 8.0  # of a command or a stock cry, by Vosk
PER_TOKEN = 1.5  # Whisper holds a text's length against it, which Vosk has already done
OVERRULING = 2.0  # what Whisper must prefer an answer by, for each unit of Vosk's margin and one more


def questions(odds: Odds, *, trimmed: bool) -> list[str]:
    return [
        text
        for side, count in zip((odds.answers, odds.others), ASKED[trimmed], strict=True)
        for text in itertools.islice(side, count)
        if side[text] >= FAR_BEHIND[trimmed] * max(side.values())
    ]


def is_plain(found: Evidence) -> bool:
    """Whether Vosk is too sure of a command or a stock cry for Whisper to overrule it."""
    return _rival_margin(found) > PLAIN_MARGIN


def overrules(found: Evidence, opinions: dict[str, Opinion], answer: str, rival: str) -> bool:
    """Whether an answer stands against the command or stock cry that Vosk heard: "concern" is no "I challenge"."""
    if answer not in opinions or rival not in opinions:
        return False
    liking = {text: opinions[text].total + PER_TOKEN * opinions[text].tokens for text in (answer, rival)}
    return liking[answer] - liking[rival] > OVERRULING * (_rival_margin(found) + 1)


def _rival_margin(found: Evidence) -> float:
    return max(found.phrase_margin, found.aside_margin)


def on_words(engine: Transcriber, samples: Samples, texts: list[str]) -> dict[str, Opinion]:
    """Runs in Whisper's child."""
    return dict(zip(texts, engine.opinions(samples, texts, lone_word=True, brief=True), strict=True))


def on_talk(engine: Transcriber, samples: Samples) -> tuple[str, float, bool]:
    """Runs in Whisper's child: what it would write unasked, its score, and whether it takes the sound for a noise."""
    [(text, score)] = engine.transcribe(samples, most_tokens=MOST_TOKENS, lone_word=True, brief=True)
    return said_once(text), score, engine.is_noise(samples, brief=True)


def with_opinions(found: Evidence, opinions: dict[str, Opinion]) -> Evidence:
    return replace(found, candidates=tuple(replace(each, opinion=opinions.get(each.text)) for each in found.candidates))


def with_talk(found: Evidence, text: str, score: float, noise: bool) -> Evidence:
    words = split_lead_in(text)[1].split()
    lone = max((each.opinion.total for each in found.candidates if each.opinion), default=score)
    cues = {
        "written_as_noise": noise,
        "written_words": len(words),
        "written_over_word": score - lone,
        "written_is_candidate": any(each.text == "".join(words) for each in found.candidates),
    }
    return replace(found, cues=found.cues | cues)
