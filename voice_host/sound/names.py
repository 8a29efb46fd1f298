"""The sounds that the host can ask for."""

from enum import StrEnum


class Effect(StrEnum):
    CHIME = "chime"  # an answer is accepted
    BUZZ = "buzz"  # an answer is refused
    BANG = "bang"
    SOFT_BANG = "soft bang"
    START = "start tone"  # a timer starts
    WARNING = "warning"  # five seconds left
    BUZZER = "buzzer"  # time is up
    NO_CHANGE = "dull tone"  # a good answer that changes nothing
    UNKNOWN = "low tone"  # an answer that the host does not know
    DICE = "dice"
    RIVAL = "computer's bleep"  # its turn begins
    HOP = "hop"  # a marble moves
    CAPTURE = "knock"  # a marble goes back to Base
    READY = "ready tune"  # the host is up, or has woken
    OPENING = "opening tune"  # a game starts
    LAST_ROUND = "last round tune"
    AWARD = "drum roll"
    FANFARE = "fanfare"
