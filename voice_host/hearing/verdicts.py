"""Where the lines are drawn between an answer, a wrong word, doubt and talk. Odds are natural logs."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from voice_host.hearing.evidence import Evidence
from voice_host.hearing.messages import Expectation, Kind
from voice_host.hearing.segmenter import Utterance
from voice_host.hearing.weighing import Odds, as_answer, quietness
from voice_host.words.dictionary import dictionary

ACCEPT_ODDS = {"kind": -0.9, "normal": 0.3, "strict": 1.5}
UNSURE_BAND = 1.6  # below the line for accepting
STRICTER_IN_QUIET = 1.2
CUT_IN_S = 0.02  # of speech after the word
ATTEMPT_TO_ACCEPT = -1.0
CHECKED_ATTEMPT_TO_ACCEPT = -1.75  # once a trimmed Whisper has heard it too, much less talk comes near the line
BOTH_TO_ACCEPT = 0.0  # a sound that is barely a word and barely fits is a cough
ATTEMPT_TO_BUZZ = 1.2  # a host that buzzes at laughter gets switched off
PHRASE_MARGIN = 0.0
ASIDE_MARGIN = 0.5
FAINTEST_PHRASE_DB = 10.0  # above the room
SMALL_WORD_ZIPF = 5.9  # "the", "you" and "so" are the start of a sentence, not a try
SURE = 0.85
SURELY_USED = 0.8
USED_AGAIN = 3.0  # a word that has just been said comes to mind more readily than another
BABBLE_MISFIT = -1.6  # a frame, for the best that everyday words can make of the sound
BABBLE_S = 0.9
LONGEST_WORD_S = 1.4
PER_SECOND_TOO_LONG = 6.0
SENTENCE_PAUSE_S = 1.0
AFTER_TALK = 2.5
PER_DB_SOFTER = 0.6
# Vosk alone is trusted when it is this far from every line.
CLEAR_FITS = 2.0
CLEAR_ATTEMPT = 3.5


@dataclass(frozen=True)
class Verdict:
    kind: Kind | None  # None for noise
    text: str = ""
    sure: bool = False
    runners_up: tuple[str, ...] = ()
    aside: bool = False  # a filler, a stock cry or a name, after which an answer may follow


def in_doubt(odds: Odds, leniency: str, *, cheap: bool) -> bool:
    """Whether a second opinion could change the verdict, or the word that is named. A `cheap` one checks any answer."""
    fits = odds.fits - ACCEPT_ODDS[leniency]
    if odds.attempt < ATTEMPT_TO_ACCEPT - CLEAR_ATTEMPT:
        return False
    if fits < -UNSURE_BAND - CLEAR_FITS:
        return False
    return cheap or fits < CLEAR_FITS or may_be_talk(odds) or _lead(odds.answers) < SURE


def may_be_talk(odds: Odds) -> bool:
    return odds.attempt < ATTEMPT_TO_ACCEPT + CLEAR_ATTEMPT


def signs_of_a_near_miss(utterance: Utterance, found: Evidence, odds: Odds) -> float:
    """What to take off the odds of a fit. In quiet a right word is plain, so a close call with one rival is suspect."""
    alone = max(0.0, 1 - found.cues.get("soft_after", 0) / CUT_IN_S)  # a word that somebody cuts into is not in quiet
    return STRICTER_IN_QUIET * quietness(utterance.above_room_db) * alone * _lead(odds.others) ** 2


def signs_of_a_sentence(utterance: Utterance, spoken_s: float, talk: Utterance | None) -> float:
    """What to take off the odds of an attempt, for its length and for the talk that came just before it."""
    cost = PER_SECOND_TOO_LONG * max(0.0, spoken_s - LONGEST_WORD_S)
    if talk and utterance.start_s - talk.end_s < SENTENCE_PAUSE_S:
        # A sentence dies away towards its last word, while somebody who has thought of an answer speaks up.
        cost += max(0.0, AFTER_TALK + PER_DB_SOFTER * (talk.peak_db - utterance.peak_db))
    return cost


def less_signs(odds: Odds, found: Evidence, utterance: Utterance, talk: Utterance | None) -> Odds:
    """The fitted odds, less the signs of a near miss and of a sentence."""
    spoken_s = utterance.length_s - found.cues.get("lead_in_s", 0)
    return replace(
        odds,
        fits=odds.fits - signs_of_a_near_miss(utterance, found, odds),
        attempt=odds.attempt - signs_of_a_sentence(utterance, spoken_s, talk),
    )


def phrase_or_aside(
    found: Evidence, expectation: Expectation, answers: Collection[str], utterance: Utterance
) -> Verdict | None:
    """These outrank answers (CMD-2, TTB-25)."""
    if found.phrase_margin > max(PHRASE_MARGIN, found.opening_margin) and utterance.above_room_db >= FAINTEST_PHRASE_DB:
        return Verdict(Kind.PHRASE, found.phrase, found.phrase_margin > PHRASE_MARGIN + CLEAR_FITS)
    if found.aside_margin > ASIDE_MARGIN and (found.aside in expectation.names or not as_answer(found.aside, answers)):
        return Verdict(Kind.TALK, found.aside, aside=utterance.length_s < LONGEST_WORD_S)
    return None


def verdict(
    found: Evidence, odds: Odds, expectation: Expectation, length_s: float, *, second_try: bool, checked: bool = False
) -> Verdict:
    fits = odds.fits - ACCEPT_ODDS[expectation.leniency] + second_try * UNSURE_BAND / 2
    least_attempt = CHECKED_ATTEMPT_TO_ACCEPT if checked else ATTEMPT_TO_ACCEPT
    if fits >= 0 and odds.attempt >= max(least_attempt, BOTH_TO_ACCEPT - fits):
        return _answer(odds, expectation.used)
    other = next(iter(odds.others), "")
    if odds.attempt < ATTEMPT_TO_BUZZ or (fits < -UNSURE_BAND and dictionary().zipf(other) >= SMALL_WORD_ZIPF):
        return _not_an_attempt(found, length_s)
    if fits >= -UNSURE_BAND * (0.5 if second_try else 1):
        best, *rest = odds.answers
        return Verdict(Kind.UNSURE, best, runners_up=tuple(rest[:3]))
    return Verdict(Kind.WRONG, other, odds.others.get(other, 0) >= SURE, tuple(odds.others)[1:4])


def _answer(odds: Odds, used: Collection[str]) -> Verdict:
    """GEN-9: a word is named, or called a repeat, only when it is clear which word it was."""
    spent = {text: USED_AGAIN * chance for text, chance in odds.answers.items() if text in used}
    fresh = {text: chance for text, chance in odds.answers.items() if text not in used}
    total = sum(spent.values()) + sum(fresh.values())
    if not fresh or max(spent.values(), default=0) >= SURELY_USED * total:
        return Verdict(Kind.REPEAT, next(iter(spent)), sure=True)
    best, *rest = fresh
    return Verdict(Kind.ANSWER, best, fresh[best] >= SURE * total and odds.fits > 1, tuple(rest[:3]))


def _not_an_attempt(found: Evidence, length_s: float) -> Verdict:
    if found.cues["voice"] < 0 or not found.talk:
        return Verdict(None)
    if length_s >= BABBLE_S and found.cues.get("talk_misfit", 0) < BABBLE_MISFIT:
        return Verdict(Kind.BABBLE)
    return Verdict(Kind.TALK, found.talk)


def _lead(chances: dict[str, float]) -> float:
    return max(chances.values(), default=0) / (sum(chances.values()) + 1e-30)
