"""What each list of engines finds in the fitting scenes, kept on disk."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from bench.hearing.cards import answers
from training.party import Party
from training.recordings import CACHE, kept
from training.scenes import ACTED, CHAT, IN_QUIET, MURMURS, OVERLAPS, Scene, Scenes
from voice_host.games.letters import Card
from voice_host.hearing import FITTED
from voice_host.hearing.endpointing.segmenter import STEP, STEP_S, Segmenter, Utterance
from voice_host.hearing.engines.kaldi.acoustics import Acoustics
from voice_host.hearing.engines.kaldi.word import WordSearch
from voice_host.hearing.engines.results import Evidence
from voice_host.hearing.engines.transcribing.engine import TranscribingEngine
from voice_host.hearing.engines.transcribing.whisper import Whisper
from voice_host.hearing.engines.transcribing.word import WordTranscripts
from voice_host.hearing.messages import Expectation, Mode
from voice_host.hearing.modes.setting import Setting, setting_of
from voice_host.hearing.modes.word import classifier, overlap, rescoring, verdicts
from voice_host.hearing.options import HearingOptions
from voice_host.models import find_vosk, find_whisper

OPTIONS = HearingOptions()
LONGEST_S = 3.0
ANSWERS_SEARCHED = 500  # fewer than in play, for speed: the rarer ones count for almost nothing
ATTEMPTS = ("word", "overlapped", "led")


@cache
def _answer_set(card: Card) -> frozenset[str]:
    return frozenset(answers(card))


@dataclass(frozen=True)
class Finding:
    scene: int
    trial: str
    background: str
    text: str
    card: Card
    attempt: bool  # or else the utterance is talk, noise, or a burst of the background
    setting: Setting
    evidence: Evidence

    @property
    def answers(self) -> frozenset[str]:
        return _answer_set(self.card)

    def odds(self, weights: classifier.Weights) -> classifier.Odds:
        return classifier.odds(self.evidence, self.answers, weights, self.setting)


@cache
def scenes() -> Scenes:
    return Scenes(Party(held_out=True))


@cache
def whisper(*, adapted: bool) -> Whisper:
    model = Whisper(find_whisper(), FITTED if adapted else CACHE)
    if adapted and not model.adapted:
        raise SystemExit("This Whisper has no adapter. Run training.whisper.adapt first.")
    return model


@cache
def acoustics() -> Acoustics:
    return Acoustics(find_vosk())


def utterances(sound: np.ndarray) -> Iterator[Utterance]:
    """Each as it stands when the listener is asked about it."""
    segmenter, asked = Segmenter(OPTIONS), None
    pause_s = OPTIONS.pause_s
    for step in np.pad(sound, (0, -len(sound) % STEP + 20 * STEP)).reshape(-1, STEP):
        segmenter.push(step, np.zeros_like(step))
        if utterance := segmenter.utterance():
            if utterance.quiet_s > pause_s - STEP_S / 2 and not (asked and utterance.end_s < asked.end_s + pause_s / 2):
                asked = utterance
            if asked and utterance.quiet_s >= OPTIONS.answer_wait_s:
                segmenter.close(utterance.now_s)
                yield asked
                asked = None


def scene_numbers(count: int) -> list[int]:
    """Some more are in quiet, where some features count for more. Others are murmurs, acted lines, or follow chat."""
    return [*range(count), *IN_QUIET[: count // 6], *MURMURS[: count // 6], *ACTED[: count // 6], *CHAT[: count // 3]]


def findings(labels: str, number: int) -> list[list[Finding]]:
    """For each utterance of a scene, a finding for each of its cards."""
    return kept(f"findings/{labels}-{number}", lambda: list(_find(labels, number)))


def heard(number: int) -> tuple[Scene, list[tuple[Utterance, bool, Setting]]]:
    """The scene, less its sound, and each utterance that is short enough to be an attempt, with whether it is."""

    def listen() -> tuple[Scene, list[tuple[Utterance, bool]]]:
        scene = scenes().word(number)
        return replace(scene, sound=np.zeros(0)), [(u, _holds_the_word(u, scene)) for u in utterances(scene.sound)]

    (scene, found), talk, short = kept(f"findings/utterances-{number}", listen), [], []
    if number in OVERLAPS:
        parts = (part for each, _ in found for part in overlap.loudest_stretches(each, 0, (0, np.inf)))
        return scene, [(each, _holds_the_word(each, scene), setting) for each, setting in parts]
    for each, attempt in found:
        short += [(each, attempt, setting_of(each, each.start_s, each.end_s, talk))] * (each.length_s < LONGEST_S)
        talk += [] if attempt else [each.whole]
    return scene, short


def _holds_the_word(utterance: Utterance, scene: Scene) -> bool:
    return scene.kind in ATTEMPTS and utterance.start_s < scene.said[0].loudest_s < utterance.end_s


def _find(labels: str, number: int) -> Iterator[list[Finding]]:
    scene, found = heard(number)
    for place, (utterance, attempt, setting) in enumerate(found):
        if "+" in labels:
            yield _rescored(whisper(adapted="adapted" in labels), utterance, findings("kaldi", number)[place])
            continue
        if labels == "kaldi":
            search = WordSearch(acoustics(), utterance.samples)
        else:
            search = WordTranscripts(whisper(adapted="adapted" in labels), utterance.samples)
        about = scene.background, scene.said[0].text
        yield [
            Finding(number, trial, *about, card, attempt, setting, search.evidence(expectation_for(card)))
            for trial, card in list(scene.cards.items())[: None if attempt else 1]
        ]


def _rescored(model: Whisper, utterance: Utterance, first_pass: list[Finding]) -> list[Finding]:
    """Those that it would be asked about in play, unless they were plain."""
    engine, found = TranscribingEngine(model), []
    for each in first_pass:
        odds = each.odds(overlap.fitted()["kaldi"] if each.scene in OVERLAPS else classifier.fitted("kaldi"))
        if not verdicts.is_hopeless(odds, "kind", OPTIONS):
            scores = rescoring.text_scores(each.evidence, odds, engine, utterance.samples)
            evidence = rescoring.rescored(each.evidence, scores, engine, utterance.samples, each.answers)
            found.append(replace(each, evidence=evidence))
    return found


def expectation_for(card: Card) -> Expectation:
    return Expectation(Mode.WORD, answers=answers(card)[:ANSWERS_SEARCHED])
