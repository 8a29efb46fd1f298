"""What the host tells hearing to expect, and what hearing reports back. Times are seconds of captured sound."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray


class Mode(StrEnum):
    PHRASES = "phrases"  # only the phrases matter
    WORD = "word"  # one answer a breath, or a phrase
    RUN = "run"  # many answers a breath, each reported as it ends, or a phrase
    DICTATION = "dictation"  # a name, a word or its spelling, or a phrase; `answers` are only likely texts


class Kind(StrEnum):
    PHRASE = "phrase"  # `text` is one of the expected phrases
    ANSWER = "answer"  # `text` is one of the expected answers, or what was dictated
    REPEAT = "repeat"  # `text` is surely one of the used answers
    WRONG = "wrong"  # an attempt at an answer, and `text` is not among them
    UNSURE = "unsure"  # an attempt at an answer, too close to call
    TALK = "talk"  # a sentence, heckle, filler or name
    BABBLE = "babble"  # a loud burst of voices in which nothing could be made out


@dataclass(frozen=True)
class Expectation:
    """All texts are lower-case words with single spaces; numbers are spelled out."""

    mode: Mode = Mode.PHRASES
    phrases: tuple[str, ...] = ()  # whole utterances that the host acts on; they outrank answers
    tokens: tuple[str, ...] = ()  # a chain of these counts as a phrase too, for the host to parse
    answers: tuple[str, ...] = ()  # every known spelling that would be right, used ones included
    used: tuple[str, ...] = ()  # the answers that would now be repeats
    names: tuple[str, ...] = ()  # the players: said alone, these are talk
    leniency: str = "normal"  # or "kind", "strict"
    turn: int = 0  # a second try is weighed with an unsure first one only while this stays the same
    wary: bool = False  # hours of talk will go by, so a phrase must be beyond doubt
    prefix: str = "referee"  # the host's name
    voices: bool = False  # what is heard should come with a sample of its voice
    usual: tuple[str, ...] = ()  # the answers that come to mind first, in that order, if that is known
    naming: bool = False  # the table is saying who plays, so any first name is likely
    seated: tuple[str, ...] = ()  # the names that it has given so far, any of which may be wrong


@dataclass(frozen=True, eq=False)
class VoiceSample:
    embedding: NDArray[np.float32]
    spectrum: NDArray[np.float32]
    length_s: float
    above_room_db: float


@dataclass(frozen=True)
class Heard:
    kind: Kind
    text: str
    start_s: float
    end_s: float  # when its last sound ended
    sure: bool = False  # of this very text, not only of its kind
    runners_up: tuple[str, ...] = ()  # other texts it may have been, likeliest first
    transcript: str = ""  # the utterance as ordinary written speech, if it was no plain phrase or answer
    rival_transcripts: tuple[str, ...] = ()  # those that are nearly as likely
    confidence: float = 1.0  # in the transcript's words, from 0 to 1
    voice: VoiceSample | None = None  # from which the host works out the next two
    speaker: str | None = None  # the player whose voice it surely was
    not_by: frozenset[str] = frozenset()  # the players whose voice it surely was not; all of them, for a stranger
