"""The lesson: one practice turn of each kind, on a board set out for it."""

from voice_host.games.tock.board import MARBLES_EACH, Board
from voice_host.games.tock.cards import JACK, KING, SEVEN
from voice_host.games.tock.notation import read_places
from voice_host.games.tock.outcomes import Began, Dealt, Player
from voice_host.games.tock.rules import Rules
from voice_host.host.table import Intent, Table
from voice_host.host.table.questions import choice
from voice_host.host.tock.log import TockLog
from voice_host.host.tock.reports import Reporter
from voice_host.host.tock.turn import TurnDialogue

PRACTICE_PATIENCE_S = 30.0

# Each exercise: its line, the card, the pupil's marbles and the rival's.
_EXERCISES = (
    ("lesson_enter", KING, (), ()),
    ("lesson_move", 9, ("blue 1",), ("blue 10",)),
    ("lesson_jump", 5, ("blue 3",), ()),
    ("lesson_seven", SEVEN, ("red 14", "blue 10"), ()),
    ("lesson_swap", JACK, ("blue 1",), ("base", "red 12")),  # not the one that has just gone Home
)
_ALWAYS_TAUGHT = 2


async def teach(table: Table, log: TockLog) -> None:
    stage, players, real = table.stage, log.game.players, log.game.position.rules
    people = [player.name for player in players if not player.computer]
    stage.say("lesson_start", marbles=", ".join(log.marble_names))
    for number, (line, card, own, rival) in enumerate(_EXERCISES[: None if real.specials == "on" else _ALWAYS_TAUGHT]):
        pupil = people[number % len(people)]
        other = next(player for player in players if player.name != pupil)
        marbles = {"red": own, "green": rival}
        padded = {name: (*at, *["base"] * MARBLES_EACH)[:MARBLES_EACH] for name, at in marbles.items()}
        log.record(Began((Player(pupil), other), Rules(), 1, read_places(Board(), padded)))
        log.record(Dealt(1, 0, ((card,), (card,))))
        first, second = log.marble_names[:2]
        stage.say(line, name=pupil, first=first, second=second, rival=other.name, colour=log.colour_names[0])
        skip = choice(table, "skip_lesson", intent=Intent.READY)
        turn = await TurnDialogue(table, log).take([skip], PRACTICE_PATIENCE_S, announced=True)
        if turn is None:
            return
        Reporter(table, log).carry_out(turn)
    if real.specials == "on":
        stage.say("lesson_tornado")
    stage.say("lesson_end")
