"""A game of Super Tock so far, and the names that follow from who has sat down to it."""

from voice_host.games.tock.game import TockGame, apply, start
from voice_host.games.tock.outcomes import Outcome, Seated, TookColour
from voice_host.games.tock.seating import begin
from voice_host.host.game_log import GameLog, rules_of
from voice_host.host.saving.journal import Journal
from voice_host.host.tock.names import colour_names, marble_names
from voice_host.host.tock.set_up import game_rules, seat_players


class TockLog(GameLog[TockGame, Outcome]):
    def __init__(self, journal: Journal) -> None:
        players = self._first_players = seat_players(journal.plan)
        opening = begin(players, game_rules(rules_of(journal.plan)), dealer=len(players) - 1)
        self.at_first = start(opening)
        super().__init__(journal, self.at_first, apply)

    @property
    def marble_names(self) -> tuple[str, ...]:
        joined = [entry.player for entry in self.journal.entries if type(entry) in (Seated, TookColour)]
        return marble_names(tuple(player.name for player in (*self._first_players, *joined)))

    def seat_named(self, name: str | None) -> int | None:
        """The seat of a person who is at the table."""
        return next((seat for seat, each in enumerate(self.game.players) if each.present and each.name == name), None)

    @property
    def colour_names(self) -> tuple[str, ...]:
        return colour_names(self.rules["colours"], self.game.position.board.sections)
