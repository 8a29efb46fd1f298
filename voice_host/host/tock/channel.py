"""Talking to the player on turn. Whatever could give away a hidden card goes to their phone alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from voice_host.games.tock.outcomes import Seated
from voice_host.host import show
from voice_host.host.table import Choice, Command, Intent, Prompt, Table
from voice_host.host.table.prompts import Value
from voice_host.host.table.questions import Meaning, ask, yes_or_no
from voice_host.host.tock.answers import cards_of
from voice_host.host.tock.by_ear import outlook
from voice_host.host.tock.enquiries import enquiries
from voice_host.host.tock.log import TockLog
from voice_host.host.tock.moves.hand import Hand
from voice_host.host.tock.moves.taps import BoardTaps
from voice_host.host.tock.names import BOOK, card_names
from voice_host.host.tock.wording import Wording, familiarity, names_spaces

OWN_PHONE_PATIENCE_S = 30.0


@dataclass(frozen=True)
class TurnPrompt(Prompt[Value]):
    """It carries what the player's screen draws, so the board lights up only while this is the open question."""

    asked: str = ""  # the real question, which may be a secret
    hidden: bool = False
    taps: BoardTaps | None = None
    untouched: bool = False  # nothing has been said for this turn yet


class SeatChannel:
    def __init__(self, table: Table, log: TockLog, seat: int) -> None:
        self.table, self.stage, self.log, self.game, self.seat = table, table.stage, log, log.game, seat
        self.player = self.game.players[seat]
        self.hands = self.game.position.rules.hands
        self.hidden = self.hands == "phones" and not self.game.is_open(seat)
        exact, self._familiarity = self.hidden or names_spaces(table, log), familiarity(table, log)
        terse = not exact and self._familiarity is show.Familiarity.KNOWN
        self.wording = Wording(self.stage, log, seat, exact=exact, terse=terse)
        self.aloud = True  # the last reply came from the room, and not from the player's phone
        self._asked = ""

    def open_turn(self, question: str, hand: Hand | None = None) -> None:
        """With the `hand`, a move is asked for, and as little is said as will do."""
        table, stage, name = self.table, self.stage, self.player.name
        if self.hidden:
            stage.tell(name, question)
            absent = "no_phone_turn" if table.phones is not None else "no_pages_turn"
            stage.say("phone_turn" if name in (table.phones or ()) else absent, name=name)
            return
        if self.hands == "real_cards":
            stage.say("table_plays" if self.player.vacated else "real_turn", name=name)
            return
        holding = stage.line("you_hold", name=name, cards=card_names(self.game.hand(self.seat)))
        if not hand or self.wording.exact:
            obvious = question == stage.line("which_card") and table.settings.detail != "long"
            stage.say_text(holding if obvious else f"{holding} {question}")
            return
        said = question if self.wording.terse and len(table.players) == 1 else f"{name}: {question}"
        if self._familiarity is show.Familiarity.NEW:
            any_card = len(hand.freedom.playable) == len(hand.ranks) > 1 and not hand.freedom.may_discard
            said = holding if any_card else f"{holding} {question}"
        stage.say_text(said if table.settings.detail == "short" else f"{said} {outlook(self.wording, hand)}")

    def whisper(self, said: str, *, silently: bool = False) -> None:
        if self.hidden:
            self.stage.tell(self.player.name, said)
            if self.aloud:
                self.stage.say("check_phone")
        elif not silently:
            self.stage.say_text(said)

    def refuse(self, reason: str, then: str = "", *, only_asked: bool = False) -> None:
        """A question gets no buzz. Nor does a hidden hand: to the table, its refusal must sound like a question."""
        self.stage.hush()
        if not (self.hidden or only_asked):
            self.stage.verdict("refuse")
        self.stage.last_ruling = self.stage.line("check_phone") if self.hidden else reason
        self.whisper(f"{reason} {then}".strip())

    def prompt(self, question: str, choices: Sequence[Choice[Meaning]]) -> TurnPrompt[Meaning]:
        name, self._asked = self.player.name, question
        shown = self.stage.line("phone_question", name=name) if self.hidden else f"{name}: {question}"
        seats = None if self.player.vacated else (name,)
        return TurnPrompt(shown, (*choices, *self._asides()), seats, asked=question, hidden=self.hidden)

    def _asides(self) -> Iterator[Choice[Command]]:
        """With no clock running, questions need no "Referee"."""
        read_out = Command("my_cards", self._my_cards, freezes=False)
        my_cards = Choice(read_out, BOOK.label("my_cards"), BOOK.hear("my_cards"), listed=False, intent=Intent.HAND)
        yield from (my_cards, replace(my_cards, prefixed=True, listed=self.hidden, private=self.hidden))
        yield from self._enquiries
        if self.hands == "phones":
            key = "play_open" if self.hidden else "use_phone"
            yield Choice(Command(key, self._change_over), BOOK.label(key), BOOK.hear(key))

    @cached_property
    def _enquiries(self) -> list[Choice[Command]]:
        seats = self.table.players
        return [replace(each, prefixed=False, listed=False, seats=seats) for each in enquiries(self.table, self.log)]

    async def _my_cards(self) -> None:
        asker = self.log.seat_named(self.table.request.player)
        if asker is not None and asker != self.seat:
            self.stage.say_text(cards_of(self.wording, asker))
            return
        cards = card_names(self.game.hand(self.seat, self.seat)) if self.hands != "real_cards" else ""
        if self.hidden:
            self.stage.tell(self.player.name, f"{cards[:1].upper()}{cards[1:]}. {self._asked}")
            if not self.table.commander:
                self.stage.say("check_phone")
        elif cards:
            self.stage.say("you_hold", name=self.player.name, cards=cards)
        else:
            self.stage.say_text(cards_of(self.wording, self.seat))

    async def _change_over(self) -> None:
        if not self.hidden or await self._agrees_to_play_open():
            self.log.record(Seated(self.seat, replace(self.player, plays_open=self.hidden)))
            self.stage.private_lines.pop(self.player.name, None)

    async def _agrees_to_play_open(self) -> bool:
        """Anybody could say yes, so a player who has a phone must tap it there."""
        name, (yes, no) = self.player.name, yes_or_no(self.table)
        if connected := name in (self.table.phones or ()):
            yes = replace(yes, phrases=(), intent=None, private=True)
        question = self.stage.line("confirm_open_on_phone" if connected else "confirm_open", name=name)
        return await ask(self.table, Prompt(question, (yes, no), (name,)), OWN_PHONE_PATIENCE_S) is True
