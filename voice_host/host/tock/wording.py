"""Marbles, spaces and moves in words."""

from voice_host.games.tock.board import BASE, MARBLES_EACH, colour_of, in_home, on_track
from voice_host.games.tock.cards import JACK
from voice_host.games.tock.notation import place_text
from voice_host.games.tock.position import Move, Position, Step, StepKind
from voice_host.host import show
from voice_host.host.phrasebook import listed
from voice_host.host.table import Stage, Table
from voice_host.host.tock.log import TockLog
from voice_host.host.tock.names import NUMBERS, capital, card_name, text

LONGEST_OWNER = 16  # letters
NEAR_STEPS = 13  # the reach of the longest card


class Wording:
    """Speaks to the player of one seat, whose own marbles need no owner's name.

    `exact` wording names the spaces. They mean little by ear, so it is for real boards, screens and whoever asks.
    `terse` wording is for a table that knows the game by now.
    `guessed` means that whoever asked may not be this seat's player.
    """

    def __init__(
        self, stage: Stage, log: TockLog, seat: int, *, exact: bool = True, terse: bool = False, guessed: bool = False
    ) -> None:
        self.exact, self.terse, self.guessed = exact, terse, guessed
        self.stage, self.game, self.seat = stage, log.game, seat
        self.colours, self.marbles = log.colour_names, log.marble_names

    def owner(self, marble: int) -> str:
        return self.game.name_of(colour_of(marble))

    def bare(self, marble: int) -> str:
        return self.marbles[marble % MARBLES_EACH]

    def owned(self, marble: int) -> str:
        """A long name gives way to its colour, so that a button or a sentence can hold several."""
        name = self.owner(marble) if len(self.owner(marble)) <= LONGEST_OWNER else self.colours[colour_of(marble)]
        return f"{text('possessive', name=name)} {self.bare(marble)}"

    def marble(self, marble: int) -> str:
        return self.bare(marble) if colour_of(marble) == self.game.colour(self.seat) else self.owned(marble)

    def space(self, place: int) -> str:
        return capital(place_text(self.game.position.board, place, self.colours))

    def place(self, marble: int, place: int) -> str:
        return text("own_start") if place == self.game.position.board.starts[colour_of(marble)] else self.space(place)

    def place_and_distance(self, marble: int, place: int) -> str:
        """Red 14, three from Home."""
        steps = self.game.position.board.steps_to_home(colour_of(marble), place)
        name, near = self.place(marble, place), on_track(place) and steps <= NEAR_STEPS
        return text("near_home", place=name, steps=NUMBERS[steps]) if near else name

    def standing(self, position: Position, marble: int) -> str:
        place = position.places[marble]
        return text("in_place" if place == BASE or in_home(place) else "on_place", place=self.place(marble, place))

    def jump_colour(self, step: Step) -> str:
        return self.colours[self.game.position.board.locate(step.end)[0]]

    def jump(self, step: Step) -> str:
        return text("offer_jump", colour=self.jump_colour(step))

    def offer(self, step: Step) -> str:
        """A step that might be taken, as briefly as tells it from the others."""
        name = self.marble(step.marble)
        if step.kind is StepKind.SWAP:
            return text("offer_swap", marble=name, other=self.marble(step.other))
        if step.kind is StepKind.ENTER:
            parts = [text("offer_enter" if name in self.marbles else "offer_enter_for", name=self.owner(step.marble))]
        else:
            key = "offer_lap" if step.lap else "offer_back" if step.count < 0 else "offer_forward"
            parts = [text(key, marble=name, place=self.place(step.marble, step.landing))]
        if step.jumps:
            parts.append(self.jump(step))
        return self.taking(", ".join(parts), step)

    def spoken_offer(self, step: Step) -> str:
        if not self.exact and step.kind is StepKind.ENTER and self.marble(step.marble) in self.marbles:
            return self.taking(text("brief_enter"), step)
        if self.exact or step.kind in (StepKind.SWAP, StepKind.ENTER):
            return self.offer(step)
        way = "lap" if step.lap else "home" if step.reaches_home else "eleven" if step.count == JACK else "plain"
        said = text(f"brief_{way}", marble=self.marble(step.marble))
        return self.taking(f"{said}, {self.jump(step)}" if step.jumps else said, step)

    def taking(self, said: str, step: Step) -> str:
        victims = listed(list(map(self._victim, step.captured)))
        return f"{said}, {text('offer_taking', marbles=victims)}" if victims else said

    def to_go(self, marble: int, place: int) -> str:
        """Three from Home."""
        steps = self.game.position.board.steps_to_home(colour_of(marble), place)
        return text("from_home", steps=NUMBERS[steps] if steps < len(NUMBERS) else steps)

    def side(self, team: tuple[int, ...]) -> str:
        return listed(list(map(self.game.name_of, team)))

    def _victim(self, marble: int) -> str:
        own = colour_of(marble) == self.game.colour(self.seat)
        return text("your_own", marble=self.bare(marble)) if own else self.owned(marble)

    def offer_move(self, move: Move, *, spoken: bool = False) -> str:
        parts = []
        for step in move.steps:
            said, name = (self.spoken_offer if spoken else self.offer)(step), self.marble(step.marble)
            parts.append(said.replace(name, f"{name} {NUMBERS[step.count]}", 1) if len(move.steps) > 1 else said)
        return f"{card_name(move.card)}, {text('between_steps').join(parts)}"

    def report(self, move: Move) -> str:
        """What a move did, to follow the name of its card."""
        steps = "; ".join(map(self._step_report, move.steps)) + "."
        if not move.captured:
            return steps
        key = "report_capture" if len(move.captured) == 1 else "report_captures"
        return f"{steps} {text(key, marbles=listed([self.owned(marble) for marble in move.captured]))}"

    def _step_report(self, step: Step) -> str:
        name, origin = self.marble(step.marble), self.place(step.marble, step.origin)
        end = self.place_and_distance(step.marble, step.end)
        if step.kind is StepKind.ENTER:
            return text("report_enter", marble=name)
        if step.kind is StepKind.SWAP:
            other_end = self.place_and_distance(step.other, step.origin)
            return text("report_swap", marble=name, end=end, other=self.marble(step.other), other_end=other_end)
        if step.jumps:
            end = text("report_jump", landing=self.space(step.landing), end=end)
        way = "tornado" if step.kind is StepKind.TORNADO else "back" if step.count < 0 else "forward"
        return text(f"report_{way}", marble=name, origin=origin, end=end)


def names_spaces(table: Table, log: TockLog) -> bool:
    """Whether the table has a real board to keep, or has asked for the spaces."""
    rules = log.rules
    real_board = rules["hands"] == "real_cards" or rules["colours"] != "standard"
    return real_board or rules["spaces"] == "always" or table.settings.detail == "long"


def familiarity(table: Table, log: TockLog) -> show.Familiarity:
    return show.familiarity(table, log.game.turns_taken // len(log.game.players))
