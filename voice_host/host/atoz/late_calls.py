"""A challenge or a claim that the open question has no place for: which turn it is about, and what comes of it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from voice_host.games.atoz.game import AtoZGame
from voice_host.host.atoz.log import AtoZLog
from voice_host.host.atoz.race import challenge_choice, missed_choice
from voice_host.host.atoz.remarks import Answers, claimed_in, named_in, objects_to
from voice_host.host.atoz.turns import Turns
from voice_host.host.atoz.wording import BOOK
from voice_host.host.table import Choice, Command, Intent, Table
from voice_host.understanding import Interpretation
from voice_host.understanding.keywords import asks_for_facts
from voice_host.understanding.names import players_meant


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
        log, request = self._log, self._table.request
        last, is_late = log.last_turn_for(call), self._is_about_an_earlier_turn(request.text)
        if call == "missed" and self._is_for_a_side_long_past(request.text):
            self._stage.say("nothing_to_claim")
        elif self._this_turn_allows(call) and not (is_late or log.bare_call_is_late(call)):
            self._turns.calls.setdefault(call, (replace(request, value=call), log.latest_answer))
            self._stage.say("call_waits" if log.turn.over else "call_noted")
        elif last and (named_in(request.text, _open_to(call, last)) or not named_in(request.text, self._earlier())):
            await self._turns.reopen(call)
        elif log.game.rival and (call == "challenge" or log.rival_on_turn):
            self._stage.say("rival_is_sure", name=log.game.rival)
        elif call == "challenge":
            self._stage.say("too_late_to_challenge" if log.game.last_change else "nothing_to_challenge")
        else:
            self._stage.say("nothing_to_claim")

    def _this_turn_allows(self, call: str) -> bool:
        return self._log.allows(call, self._log.game)

    def _earlier(self) -> Answers:
        """All that was said in the last turn that had a category, settled or not."""
        turns = [each.turn for each in self._log.game.finished if each.turn.drawn]
        return dict(enumerate(turns[-1].answers)) if turns else {}

    def _is_about_an_earlier_turn(self, line: str) -> bool:
        turn = self._log.game.turn
        if turn and named_in(line, dict(enumerate(turn.answers))):
            return False
        is_for_them = self._names_the_last_side(line) and BOOK.finds(line, "claiming", "crediting")
        return is_for_them or bool(named_in(line, self._earlier())) or BOOK.finds(line, "that_turn")

    def _names_the_last_side(self, line: str) -> bool:
        game = self._log.game
        last = [side.players for side in game.sides for each in game.finished[-1:] if side.number == each.turn.side]
        return any(name in players for players in last for name in players_meant(line, self._log.players))

    def _is_for_a_side_long_past(self, line: str) -> bool:
        """Its turn cannot be reopened, and the claim must not fall to whoever has played since."""
        log = self._log
        named = set(players_meant(line, log.players))
        if not named or self._names_the_last_side(line) or not named.isdisjoint(log.side.players):
            return False
        answers = dict(enumerate(log.game.turn.answers)) if log.game.turn else {}
        return BOOK.finds(line, "claiming", "crediting") and not (
            named_in(line, answers) or named_in(line, self._earlier())
        )

    def _challenges(self, meaning: Interpretation) -> bool:
        line, earlier = meaning.text, self._earlier()
        if named_in(line, earlier) and self._is_about_an_earlier_turn(line):
            last = self._log.last_turn_for("challenge")
            is_open = last is not None and bool(named_in(line, last.contestable))
            is_meant = is_open or meaning.addressed or BOOK.finds(line, "disallowing")  # or it is only grumbling
            return is_meant and (meaning.intent is Intent.CHALLENGE or objects_to(earlier, meaning))
        is_late = self._log.bare_call_is_late("challenge") or self._is_about_an_earlier_turn(line)
        return is_late and BOOK.finds(line, "disallowing") and objects_to({}, meaning)

    def _claims(self, meaning: Interpretation) -> bool:
        """The bare word is not enough, since it may be an answer in this turn too."""
        line, last = meaning.text, self._log.last_turn_for("missed")
        if asks_for_facts(line) or BOOK.finds(line, "disallowing", "not_claiming"):
            return False
        is_a_claim = BOOK.finds(line, "claiming") or meaning.intent is Intent.APPEAL
        if self._is_for_a_side_long_past(line):
            return meaning.intent is Intent.APPEAL or (is_a_claim and meaning.addressed)
        if not self._is_about_an_earlier_turn(line):
            is_of_it = last is not None and (bool(claimed_in(line, last.offers())) or BOOK.finds(line, "having_said"))
            return is_a_claim and is_of_it and self._log.bare_call_is_late("missed")
        words = _open_to("missed", last) if last else {}
        if named_in(line, words):
            return is_a_claim or bool(claimed_in(line, words) and (meaning.addressed or BOOK.finds(line, "late_yes")))
        is_credit = self._names_the_last_side(line) and BOOK.finds(line, "that_turn") and BOOK.finds(line, "crediting")
        return is_credit or meaning.intent is Intent.APPEAL or (is_a_claim and meaning.addressed)


def _open_to(call: str, game: AtoZGame) -> Answers:
    if call == "challenge":
        return game.contestable
    return {place: game.turn.answers[place] for place in game.unexplained()} if game.turn else {}
