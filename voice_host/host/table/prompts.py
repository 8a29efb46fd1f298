"""What the host is waiting for. One prompt serves speech, typing, taps and the switch alike."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from voice_host.hearing.messages import Kind, Mode
from voice_host.understanding import Intent, Interpretation, QuestionKind

Value = TypeVar("Value", covariant=True)


@dataclass(frozen=True)
class Choice(Generic[Value]):
    value: Value  # handed back in the reply; never None
    label: str  # on its button, and read out by the scanner
    phrases: tuple[str, ...] = ()  # ways to say or type it, in `comparable` form; none means taps and switch only
    seats: tuple[str, ...] | None = None  # whose phones may pick it; None means the prompt's seats
    prefixed: bool = False  # needs "Referee" first
    listed: bool = True  # has a button
    private: bool = False  # shown only on those seats' phones, and never read aloud
    lasting: bool = False  # counts even if it was said before the question was asked
    intent: Intent | None = None  # with one, it can be picked in any words
    slot: str = ""  # which of several choices with that intent: a player, letter, card or game's id
    group: str = ""  # the scanner offers a question's choices of one group as one, and then each of them
    saved: bool = False  # it changes a saved setting, so it is never taken on a doubtful hearing
    drawn: bool = False  # it has no button, but a game's page draws it and taps it by its label
    moot: bool = False  # it can only be refused just now, so nobody is asked whether they meant it
    spots: Callable[[Interpretation], bool] | None = None  # true of a line that picks it by what only the game knows


@dataclass(frozen=True)
class Command:
    """The value of a choice that is carried out on the spot, after which the prompt is still open."""

    name: str
    run: Callable[[], Awaitable[None]]
    freezes: bool = True  # stops a running clock
    heard_under_clock: bool = True  # rare commands stay out of the grammar while answers are being shouted
    confirms: bool = False  # it asks before it acts, so nobody need ask "Did you mean ...?"


@dataclass(frozen=True)
class Prompt(Generic[Value]):
    question: str  # what is expected, in a sentence that is shown and can be said again; never a secret
    choices: tuple[Choice[Value | Command], ...] = ()
    seats: tuple[str, ...] | None = None  # whose phones may answer; None means anybody's
    mode: Mode = Mode.PHRASES
    tokens: tuple[str, ...] = ()  # this and the rest go to hearing: see Expectation
    answers: tuple[str, ...] = ()
    used: tuple[str, ...] = ()
    usual: tuple[str, ...] = ()
    turn: int = 0
    wary: bool = False
    since_s: float | None = None  # speech counts from this moment, if not from when the question is first open
    kind: QuestionKind | None = None
    parses: tuple[Intent, ...] = ()  # a line with one of these intents comes back as a reply with no value
    fits: Callable[[str], bool] | None = None  # true of a line that is plainly an answer, or the first of `parses`
    people: tuple[str, ...] | None = None  # the names known so far, where no game has players yet
    cards: tuple[str, ...] = ()  # the hand of the player on turn: A, 2 to 10, J, Q or K
    topic: str = ""  # "did_you_mean" or "house_rules", which the pages draw in their own way
    about: Intent | None = None  # the request that it follows up
    tip: str = ""  # said once, if spoken lines keep failing to answer it

    @property
    def racing(self) -> bool:
        """Whether answers to a card or category are being called out."""
        return self.mode in (Mode.WORD, Mode.RUN)

    @property
    def takes_text(self) -> bool:
        """Whether words that are no choice come back as a reply."""
        return self.mode is not Mode.PHRASES or bool(self.tokens)


@dataclass(frozen=True)
class Reply(Generic[Value]):
    value: Value | None  # of the choice picked, or None for open text
    text: str  # as heard, or exactly as typed
    start_s: float
    end_s: float
    kind: Kind = Kind.ANSWER
    spoken: bool = False
    sure: bool = True
    seat: str | None = None  # the phone it came from
    runners_up: tuple[str, ...] = ()
    intent: Intent | None = None  # None for a choice that has none, or for speech with no transcript
    values: tuple[str, ...] = ()  # the names, or the one game, letter or card
    replaces: str | None = None  # the wrong name, in a correction
    preface: str = ""  # the table talk that led up to it
    speaker: str | None = None  # the player whose voice it surely was
    not_by: frozenset[str] = frozenset()  # and those whose it surely was not

    @property
    def player(self) -> str | None:
        """Who it was, if their phone or their voice shows it."""
        return self.seat or self.speaker
