"""A game's log, with its deck and with what follows from its state."""

import random
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from voice_host.games.atoz import outcomes as o
from voice_host.games.atoz.game import AtoZGame, Side
from voice_host.games.atoz.turn import Turn
from voice_host.host.atoz.aiming import initial, known_answers
from voice_host.host.atoz.deck import Deck
from voice_host.host.atoz.umpire import CategoryUmpire
from voice_host.host.atoz.wording import letters_of, side_name
from voice_host.host.game_log import GameLog
from voice_host.host.plan import comparable
from voice_host.host.saving.journal import Journal
from voice_host.host.word_games.hints import easy_word
from voice_host.words.allowed import allowed_answers
from voice_host.words.children import obvious_answers, within_reach
from voice_host.words.text import spoken


@dataclass(frozen=True)
class Forfeit:
    """A turn or a Chip that was given up with nothing to show for it."""

    side: int
    outcomes_before: int


class AtoZLog(GameLog[AtoZGame, o.Outcome]):
    def __init__(self, journal: Journal) -> None:
        super().__init__(journal, AtoZGame(), AtoZGame.after)
        self.last_forfeit: Forfeit | None = None

    def forfeit(self, side: int, outcome: o.TimeUp | o.ChipPlaced | o.TurnEnded) -> None:
        self.last_forfeit = Forfeit(side, len(self.journal.outcomes))
        self.record(outcome)

    @cached_property
    def deck(self) -> Deck:
        return Deck()

    @property
    def players(self) -> tuple[str, ...]:
        """The people."""
        return (
            tuple(name for name in self.game.players if name != self.game.rival)
            if self.game.sides
            else self.plan.players
        )

    @property
    def rival_on_turn(self) -> bool:
        return self.game.rival in self.side.players

    @property
    def age(self) -> int | None:
        """That of the youngest child of the side on turn."""
        return min(filter(None, map(self.plan.age_of, self.side.players)), default=None)

    @property
    def turn(self) -> Turn:
        assert self.game.turn
        return self.game.turn

    @property
    def side(self) -> Side:
        return self.game.side(self.game.on_turn)

    @property
    def opponents(self) -> tuple[str, ...]:
        return tuple(name for name in self.players if name not in self.side.players)

    @property
    def voters(self) -> dict[str, tuple[str, ...]]:
        """One vote a side."""
        return {
            side_name(side.players): side.players for side in self.game.sides if self.game.rival not in side.players
        }

    @property
    def judges(self) -> dict[str, tuple[str, ...]]:
        """The voters other than the side on turn."""
        return {name: seats for name, seats in self.voters.items() if seats != self.side.players}

    @property
    def slowdown(self) -> float:
        """The side on turn gets the extra time of its slowest member."""
        return max(map(self.extra_time, self.side.players))

    @property
    def latest_answer(self) -> int | None:
        """Its place in the turn, whether or not it scored. Talk is none."""
        answers = enumerate(self.turn.answers)
        return max((at for at, answer in answers if answer.standing is not o.AnswerStatus.UNHEARD), default=None)

    def allows(self, call: str, game: AtoZGame) -> bool:
        """Whether that game's turn has anything for a "challenge" or, if not that, for a claim."""
        if not game.turn or game.rival in game.side(game.turn.side).players:
            return False
        if call == "challenge":
            return bool(game.contestable) and len(self.voters) > 1
        return bool(game.unexplained() and game.wanted)

    def last_turn_for(self, call: str) -> AtoZGame | None:
        """The game before the last turn ended, if that can still be reopened for this call."""
        last = self.game.before_end
        return last if last and self.allows(call, last) else None

    def bare_call_is_late(self, call: str) -> bool:
        """One that names nothing is about the last turn until this one has something that it could be about."""
        last, answers = self.last_turn_for(call), self.game.turn.answers if self.game.turn else ()
        if not last or self.game.changes or any(answer.text for answer in answers):
            return False
        return call == "challenge" or bool(last.offers()) or not answers

    def name(self, side: int) -> str:
        return side_name(self.game.side(side).players)

    def umpire(self, of: Turn | None = None) -> CategoryUmpire:
        drawn = (of or self.turn).drawn
        assert drawn
        return CategoryUmpire(self.deck.category(drawn), self.rules, self.players)

    def example(self, of: Turn, spaces: frozenset[str], rng: random.Random, avoid: Collection[str] = ()) -> str | None:
        """An answer not given in that turn that would change one of these spaces: for a child, one within reach."""
        umpire, letters, given = self.umpire(of), letters_of(spaces), [answer.key for answer in of.answers]
        given += map(comparable, avoid)
        players = next((side.players for side in self.game.sides if side.number == of.side), ())
        if age := min(filter(None, map(self.plan.age_of, players)), default=None):
            obvious = [form for form in obvious_answers(umpire.category) if within_reach(form, age)]
            for known in (obvious, known_answers(umpire.category, age)):
                forms = [form for form in known if initial(form) in letters and comparable(form) not in given]
                if form := easy_word(forms, rng):
                    return form
        example = umpire.example(letters, given, rng)
        return example.text if example else None

    def last_allowed(self) -> tuple[str, str] | None:
        """The category and text of the allowed answer last said in this game or, failing that, the last on the list."""
        allowed = [(category, text) for category, texts in allowed_answers().items() for text in texts]
        by_sound = {(category, spoken(text)): (category, text) for category, text in allowed}
        category, latest = "", allowed[-1] if allowed else None
        for outcome in self.journal.outcomes:
            match outcome:
                case o.CategoryDrawn():
                    category = outcome.category
                case o.Answered(answer) | o.ClaimDecided(_, o.GivenAnswer() as answer):
                    latest = by_sound.get((category, comparable(answer.text)), latest)
        return latest
