"""Players who join, leave or put their name right in the middle of a game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from voice_host.errors import HostError
from voice_host.host.commands.children import go_gently, offer_to_go_gently, offer_to_stop_going_gently, young_ones
from voice_host.host.interruptions import NewGame, Rebuild
from voice_host.host.narrator import Narrator, Removal
from voice_host.host.phrasebook import listed
from voice_host.host.plan import Plan, checked_names, comparable
from voice_host.host.saving.journal import Renamed, Rewound
from voice_host.host.spec import GameSpec
from voice_host.host.table import Choice, Command
from voice_host.host.table.names import ask_newcomers
from voice_host.host.table.questions import ask_who, command, confirm, seconders
from voice_host.understanding import Certainty, Intent, Interpretation
from voice_host.understanding.clauses import clauses
from voice_host.understanding.names import names_players_together, short_names
from voice_host.understanding.tokens import has_phrase
from voice_host.understanding.vocabulary import listed as word_list
from voice_host.words.matcher import censor


class SeatingCommands:
    def __init__(self, game: GameSpec, narrator: Narrator) -> None:
        self._game, self._narrator = game, narrator
        self._table, self._stage = narrator.table, narrator.table.stage

    def __call__(self) -> Iterator[Choice[Command]]:
        yield replace(command(self._table, "add_player", self._add), spots=self._wants_back)
        yield command(self._table, "remove_player", self._remove, confirms=True)
        yield command(self._table, "rename", self._rename, rare=True, confirms=True)
        if self._game.timed:
            offer = partial(offer_to_go_gently, self._game, self._narrator)
            yield command(self._table, "name_a_child", offer, rare=True, confirms=True, intent=Intent.CHILDREN)
            offer = partial(offer_to_stop_going_gently, self._narrator)
            yield command(self._table, "name_an_adult", offer, rare=True, confirms=True, intent=Intent.ADULT)

    @property
    def fresh_removal(self) -> Removal | None:
        """The last one, until somebody plays on."""
        narrator = self._narrator
        if not (removal := narrator.last_removal):
            return None
        since = narrator.log.journal.outcomes[removal.outcomes_before + 1 :]
        return removal if all(map(narrator.is_own_doing, since)) else None

    async def take_back(self, removal: Removal) -> None:
        table, reading = self._table, self._table.responder.last_reading
        said = table.request.text
        is_denied = has_phrase(comparable(said), word_list("negations")) and not self._asks_back(said, removal.name)
        is_plain = reading is not None and reading.certainty is Certainty.SURE and not (table.commander or is_denied)
        if is_plain or await confirm(table, self._stage.line("confirm_return", name=removal.name), seconders(table)):
            self._narrator.log.journal.record(Rewound(removal.outcomes_before))
            self._stage.say("returns", name=removal.name)
            raise Rebuild

    def _wants_back(self, line: Interpretation) -> bool:
        return (removal := self.fresh_removal) is not None and self._asks_back(line.text, removal.name)

    def _asks_back(self, line: str, name: str) -> bool:
        forms = (name, *short_names([name]))
        ways = [way for form in forms for way in self._stage.book.hear("bring_back", name=form, names=f"{form}'s")]
        for clause in map(comparable, clauses(line)):
            before = next((clause.partition(way)[0] for way in ways if has_phrase(clause, [way])), None)
            if before is not None and (word_list("negations") - word_list("plain_no")).isdisjoint(before.split()):
                return True
        return False

    async def _add(self) -> None:
        request = self._table.request
        if removal := self.fresh_removal:
            is_named = len(request.values) == 1 and comparable(request.values[0]) == comparable(removal.name)
            if is_named or self._asks_back(request.text, removal.name):
                await self.take_back(removal)
                return
        if not self._has_room():
            return
        names = self._usable(request.values)
        if (
            names
            and request.spoken
            and not await confirm(self._table, self._stage.line("confirm_adding", names=listed(names)))
        ):
            names = ()  # a name is easily misheard
        for name in names or await ask_newcomers(self._table):
            if not self._has_room():
                break
            await self._narrator.add_player(name)
        if self._game.timed and (children := young_ones(self._narrator, names)):
            go_gently(self._game, self._narrator, children)

    def _usable(self, names: Sequence[str]) -> Sequence[str]:
        """All of them, or none."""
        players = self._narrator.players
        if self._table.request.spoken and any(censor(name) != name for name in names):
            return ()
        try:
            return checked_names([*players, *names])[len(players) :]
        except HostError as error:
            self._stage.say_text(str(error))
            return ()

    def _has_room(self) -> bool:
        if refusal := self._narrator.no_room():
            self._stage.say_text(refusal)
        elif len(self._narrator.players) >= self._game.most_players:
            self._stage.say("table_full", game=self._game.title, most=self._game.most_players)
        else:
            return True
        return False

    async def _remove(self) -> None:
        if self._narrator.is_decided:
            self._stage.say("already_decided")
            return
        table, named = self._table, self._table.request.values
        if not named and (plan := self._narrator.without_computers(table.request.text)):
            await self._start_without_computers(plan)
            return
        if not (named and names_players_together(table.request.text, table.players)):
            named = (name,) if (name := await self._ask_who("who_leaves")) else ()
        for name in named:
            if not self._narrator.is_decided:
                await self._offer_to_remove(name)

    async def _offer_to_remove(self, name: str) -> None:
        table = self._table
        if await confirm(table, self._stage.line("confirm_removal", name=name), seconders(table, [name])):
            removal = Removal(name, len(self._narrator.log.journal.outcomes))
            await self._narrator.remove_player(name)
            self._narrator.last_removal = removal

    async def _start_without_computers(self, plan: Plan) -> None:
        if len(plan.players) == 1:
            self._stage.say("computer_needed")
        elif await confirm(self._table, self._stage.line("confirm_no_computers"), seconders(self._table)):
            raise NewGame(plan)

    async def _rename(self) -> None:
        table, request = self._table, self._table.request
        old = request.replaces if request.replaces in self._narrator.players else await self._ask_who("whose_name")
        if not old or not (names := self._usable(request.values) or await ask_newcomers(table, "ask_right_name")):
            return
        journal = self._narrator.log.journal
        if comparable(names[0]) in map(comparable, journal.names):  # the game's past would then hold two of them
            self._stage.say("name_was_used", name=names[0])
        elif await confirm(table, self._stage.line("confirm_rename", old=old, new=names[0]), seconders(table, [old])):
            journal.record(Renamed(old, names[0]))
            table.rename_seat(old, names[0])
            self._stage.say("name_corrected", name=names[0])
            raise Rebuild

    async def _ask_who(self, question: str) -> str | None:
        return await ask_who(self._table, self._stage.line(question), self._narrator.players, read_back=True)
