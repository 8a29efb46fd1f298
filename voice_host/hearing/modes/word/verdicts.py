"""Chooses between an answer, a wrong word, doubt and talk. Odds are natural logs."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from voice_host.hearing.endpointing.segmenter import Utterance
from voice_host.hearing.engines.results import Evidence
from voice_host.hearing.language.asides import table_talk
from voice_host.hearing.messages import Expectation, Kind
from voice_host.hearing.modes.setting import Setting
from voice_host.hearing.modes.word.classifier import LONGEST_WORD_S, Odds, as_answer, lead
from voice_host.hearing.options import HearingOptions
from voice_host.words.dictionary import dictionary

SMALL_WORD_ZIPF = 5.9  # "the", "you" and "so" are the start of a sentence, not a try
USED_AGAIN = 3.0  # a word that has just been said comes to mind more readily than another
BABBLE_MISFIT = -1.6  # a frame, for the best that everyday words can make of the sound
BABBLE_S = 0.9
# The first pass is trusted when it is this far from every threshold.
CLEAR_FITS = 2.0
CLEAR_ATTEMPT = 3.0


@dataclass(frozen=True)
class WordVerdict:
    kind: Kind | None  # None for noise
    text: str = ""
    sure: bool = False
    runners_up: tuple[str, ...] = ()
    aside: bool = False  # a filler, a stock cry or a name, after which an answer may follow


def may_be_an_attempt(odds: Odds, options: HearingOptions) -> bool:
    return odds.attempt >= options.attempt_to_accept - CLEAR_ATTEMPT


def is_hopeless(odds: Odds, leniency: str, options: HearingOptions) -> bool:
    """Whether no rescoring could make an answer of it."""
    fits = odds.fits - options.accept_odds[leniency]
    return not may_be_an_attempt(odds, options) or fits < -options.unsure_band - CLEAR_FITS


def is_certain(odds: Odds, options: HearingOptions) -> bool:
    """Whether it is so plainly one answer that rescoring would change nothing."""
    named = max(odds.answers.values(), default=0) >= options.certain_share
    return named and min(odds.fits, odds.attempt) >= options.certain_odds


def surely_counts(odds: Odds, options: HearingOptions) -> bool:
    return min(odds.fits, odds.attempt) >= options.plain_answer_odds


def is_plain(odds: Odds, options: HearingOptions) -> bool:
    """Whether an answer can be called with no wait for more of it."""
    return surely_counts(odds, options) and lead(odds.answers) >= options.plain_share


def is_plainly_wrong(odds: Odds, options: HearingOptions) -> bool:
    """Likewise, for a buzz."""
    return min(-odds.fits, odds.attempt) >= options.plain_answer_odds and lead(odds.others) >= options.plain_share


def phrase_or_aside(
    found: Evidence, expectation: Expectation, utterance: Utterance, options: HearingOptions
) -> WordVerdict | None:
    """These outrank answers."""
    loud_enough = utterance.above_room_db >= options.faintest_command_db
    if found.phrase_margin > max(options.command_margin, found.opening_margin) and loud_enough:
        return WordVerdict(Kind.PHRASE, found.phrase, found.phrase_margin > options.command_margin + CLEAR_FITS)
    no_answer = found.aside in expectation.names or not as_answer(found.aside, expectation.answers)
    if found.aside_margin > options.aside_margin and no_answer:
        return WordVerdict(Kind.TALK, found.aside, aside=utterance.length_s < LONGEST_WORD_S)
    return None


def verdict(
    found: Evidence, odds: Odds, expectation: Expectation, setting: Setting, options: HearingOptions
) -> WordVerdict:
    enough = options.accept_odds[expectation.leniency] + options.noise_caution * setting.features["noisy"]
    fits = odds.fits - enough + odds.second_try * options.unsure_band / 2
    # Doubts add up: a sound that barely fits, and is barely an attempt, is less likely an answer than not.
    talk = options.attempt_to_accept - odds.attempt + np.logaddexp(0, -odds.fits)
    if np.logaddexp(-fits, talk) < 0:
        said = _answer(odds, expectation.used, options)
        return WordVerdict(Kind.TALK, said.text, aside=True) if said.text in table_talk() else said
    other = next(iter(odds.others), "")
    if odds.attempt < options.attempt_to_buzz or (
        fits < -options.unsure_band and dictionary().zipf(other) >= SMALL_WORD_ZIPF
    ):
        return _not_an_attempt(found, setting)
    if fits >= -options.unsure_band * (0.5 if odds.second_try else 1):
        best, *rest = odds.answers
        return WordVerdict(Kind.UNSURE, best, runners_up=tuple(rest[:3]))
    return WordVerdict(Kind.WRONG, other, odds.others.get(other, 0) >= options.sure_share, tuple(odds.others)[1:4])


def _answer(odds: Odds, used: Collection[str], options: HearingOptions) -> WordVerdict:
    """A word is named, or called a repeat, only when it is clear which word it was."""
    spent = {text: USED_AGAIN * chance for text, chance in odds.answers.items() if text in used}
    fresh = {text: chance for text, chance in odds.answers.items() if text not in used}
    total = sum(spent.values()) + sum(fresh.values())
    if not fresh or max(spent.values(), default=0) >= options.repeat_share * total:
        return WordVerdict(Kind.REPEAT, next(iter(spent)), sure=True)
    best, *rest = fresh
    return WordVerdict(Kind.ANSWER, best, fresh[best] >= options.sure_share * total and odds.fits > 1, tuple(rest[:3]))


def _not_an_attempt(found: Evidence, setting: Setting) -> WordVerdict:
    if setting.features["speech"] < 0 or not found.talk:
        return WordVerdict(None)
    if setting.length_s >= BABBLE_S and found.features.get("talk_misfit", 0) < BABBLE_MISFIT:
        return WordVerdict(Kind.BABBLE)
    return WordVerdict(Kind.TALK, found.talk)
