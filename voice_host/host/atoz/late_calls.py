"""A challenge or a claim that the open question has no place for: which turn it is about, and what comes of it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from voice_host.games.atoz.game import AtoZGame
from voice_host.host.atoz.log import AtoZLog
from voice_host.host.atoz.race import challenge_choice, missed_choice
from voice_host.host.atoz.remarks import Answers, claimed_in, named_in, objects_to, says
from voice_host.host.atoz.turns import Turns
from voice_host.host.table import Choice, Command, Intent, Table
from voice_host.understanding import Interpretation
from voice_host.understanding.keywords import asks_for_facts
from voice_host.understanding.names import players_in


class LateCalls:
    def __init__(self, table: Table, log: AtoZLog, turns: Turns) -> None:
        self._table, self._stage, self._log, self._turns = table, table.stage, log, turns

    def commands(self) -> Iterator[Choice[Command]]:
        log = self._log
        for call, spots in ((challenge_choice(log.players), self._challenges), (missed_choice(), self._claims)):
            command = Command(call.value, partial(self._take, call.value))
            moot = not (log.last_turn_for(call.value) or self._this_turn_allows(call.value))
            yield Choice(command, call.label, call.phrases, listed=False, intent=call.intent, moot=moot, spots=spots)

    async def _take(self, call: str) -> None:
        request, game = self._table.request, self._log.game
        if self._is_about_the_last_turn(call, request.text) or self._log.bare_call_is_late(call):
            await self._turns.reopen(call)
        elif self._this_turn_allows(call):
            self._turns.calls.setdefault(call, (replace(request, value=call), max(game.changes, default=None)))
            self._stage.say("call_waits" if self._log.turn.over else "call_noted")
        elif self._log.last_turn_for(call):
            await self._turns.reopen(call)
        elif game.rival and (call == "challenge" or self._log.rival_on_turn):
            self._stage.say("rival_is_sure", name=game.rival)
        elif call == "challenge":
            self._stage.say("too_late_to_challenge" if game.last_change else "nothing_to_challenge")
        else:
            self._stage.say("nothing_to_claim")

    def _this_turn_allows(self, call: str) -> bool:
        return self._log.allows(call, self._log.game)

    def _is_about_the_last_turn(self, call: str, line: str) -> bool:
        game, last = self._log.game, self._log.last_turn_for(call)
        if not last or named_in(line, _open_to(call, game)):
            return False
        return bool(named_in(line, _open_to(call, last))) or says(line, "that_turn") or self._names_its_side(line, last)

    def _names_its_side(self, line: str, last: AtoZGame) -> bool:
        named = set(players_in(line, self._log.players))
        return says(line, "claiming") and bool(named) and named <= set(last.side(last.on_turn).players)

    def _challenges(self, meaning: Interpretation) -> bool:
        line, last = meaning.text, self._log.last_turn_for("challenge")
        if not last:
            return False
        if named_in(line, last.contestable) and self._is_about_the_last_turn("challenge", line):
            return meaning.intent is Intent.CHALLENGE or objects_to(last.contestable, meaning)
        is_late = self._log.bare_call_is_late("challenge") or says(line, "that_turn")
        return is_late and says(line, "disallowing") and objects_to({}, meaning)

    def _claims(self, meaning: Interpretation) -> bool:
        """The bare word is not enough, since it may be an answer in this turn too."""
        line, last = meaning.text, self._log.last_turn_for("missed")
        if not last or asks_for_facts(line) or says(line, "disallowing", "not_claiming"):
            return False
        is_a_claim = says(line, "claiming") or meaning.intent is Intent.APPEAL
        if not self._is_about_the_last_turn("missed", line):
            return is_a_claim and self._log.bare_call_is_late("missed") and bool(claimed_in(line, last.offers()))
        if claimed_in(line, _open_to("missed", last)) and (meaning.addressed or says(line, "late_yes")):
            return True
        its_side = set(players_in(line, self._log.players)) & set(last.side(last.on_turn).players)
        return is_a_claim or bool(its_side and says(line, "that_turn") and says(line, "crediting"))


def _open_to(call: str, game: AtoZGame) -> Answers:
    if call == "challenge":
        return game.contestable
    return {place: game.turn.answers[place] for place in game.unexplained()} if game.turn else {}
