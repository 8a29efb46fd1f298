"""The questions that anybody may ask about the board and the cards, and be told aloud."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from voice_host.games.tock.board import marbles_of, on_track
from voice_host.games.tock.moves import movers
from voice_host.host.phrasebook import phrases
from voice_host.host.plan import comparable
from voice_host.host.table import Choice, Command, Intent, Table
from voice_host.host.tock import answers
from voice_host.host.tock.log import TockLog
from voice_host.host.tock.moves.asides import asks_which_is_best
from voice_host.host.tock.names import BOOK, text
from voice_host.host.tock.reports import report
from voice_host.host.tock.wording import Wording, names_spaces
from voice_host.understanding import Interpretation
from voice_host.understanding.clauses import last_clause
from voice_host.understanding.keywords import asks_for_facts
from voice_host.understanding.tokens import has_phrase

Answerer = Callable[[Wording], str]

_BY_KEY: dict[str, Answerer] = {
    "where_am_i": answers.where_i_am,
    "everyone": answers.everyone,
    "safety": answers.safety,
    "targets": answers.targets,
    "blockades": answers.blockades,
    "eights": answers.eights,
}


def enquiries(table: Table, log: TockLog) -> Iterator[Choice[Command]]:
    hear, label, game = BOOK.hear, BOOK.label, log.game

    def enquiry(
        button: str, ways: tuple[str, ...], answer: Answerer, intent: Intent, slot: str = ""
    ) -> Choice[Command]:
        async def say() -> None:
            # "I" is whoever asks from their phone or in a known voice, or else the player on turn.
            seat = log.seat_named(table.request.player)
            guessed = seat is None and table.request.spoken and sum(each.present for each in game.players) > 1
            seat = game.turn if seat is None else seat
            asker = Wording(table.stage, log, seat, exact=names_spaces(table, log), guessed=guessed)
            table.stage.say_text(answer(asker))

        command = Command("enquiry", say, freezes=False)
        return Choice(command, button, ways, prefixed=True, listed=bool(button), intent=intent, slot=slot)

    # A line in other words goes to the first choice of its intent.
    in_other_words = enquiry(label("board"), (), partial(_about_the_board, table), Intent.BOARD)
    yield replace(in_other_words, listed=False)
    for key, answer in _BY_KEY.items():
        yield enquiry(label(key), hear(key), answer, Intent.BOARD)
    way_home = enquiry(label("way_home"), hear("way_home"), answers.way_home, Intent.BOARD)
    yield replace(way_home, spots=lambda line: _is_about_the_way_home(line.text))
    next_eights = enquiry("", (), answers.next_eights, Intent.BOARD)
    yield replace(next_eights, spots=lambda line: BOOK.finds(line.text, "reaching_an_eight"))
    skipped = enquiry("", (), answers.sitting_out, Intent.RULES, "sitting out")
    yield replace(skipped, spots=lambda line: BOOK.finds(line.text, "why_skipped"))
    goal = enquiry("", (), answers.goal, Intent.RULES, "goal")
    yield replace(goal, spots=_asks_for_the_goal)
    advice = Command("hint", partial(_ask_for_a_hint, table), freezes=False)
    yield Choice(advice, "", listed=False, intent=Intent.RULES, slot="advice", spots=asks_which_is_best)
    last_turns = hear("last_turns") + sum((hear("their_move", name=player.name) for player in game.players), ())
    recap = enquiry(label("last_turns"), last_turns, partial(_last_turns, log), Intent.REPEAT, "last turns")
    doubts = [way for player in game.players for way in hear("about_their_move", name=player.name)]
    yield replace(recap, spots=partial(_asks_what_happened, last_turns, doubts))
    for seat, name in enumerate(player.name for player in game.players):
        where = partial(answers.whereabouts, seat=seat)
        yield enquiry(label("where_is", name=name), hear("where_is", name=name), where, Intent.BOARD)
        their_cards = hear("their_cards", name=name, names=text("possessive", name=name))
        cards = partial(answers.cards_of, seat=seat)
        yield enquiry(label("their_cards", name=name), their_cards, cards, Intent.HAND, name)
    for marble, name in zip(
        marbles_of(movers(game.position, game.colour(game.turn))[0]), log.marble_names, strict=True
    ):
        yield enquiry("", hear("where_is", name=name), partial(answers.where_marble_is, marble=marble), Intent.BOARD)
        button = label("near", name=name) if on_track(game.position.places[marble]) else ""
        yield enquiry(button, hear("near", name=name), partial(answers.neighbours, marble=marble), Intent.BOARD)


async def _ask_for_a_hint(table: Table) -> None:
    table.hear_again(table.request, BOOK.hear("hint")[0])


def _asks_what_happened(ways: Sequence[str], openings: Sequence[str], line: Interpretation) -> bool:
    asked = comparable(last_clause(line.text))
    return asked in ways or (line.intent is not Intent.TALK and has_phrase(asked, openings))


def _is_about_the_way_home(line: str) -> bool:
    asks = BOOK.finds(line, "asking_the_way") and BOOK.finds(line, "going_home")
    return asks or BOOK.finds(line, "about_the_way_home")


def _asks_for_the_goal(line: Interpretation) -> bool:
    return asks_for_facts(line.text) and BOOK.finds(line.text, "goal")


def _about_the_board(table: Table, wording: Wording) -> str:
    """A question about the board in the player's own words: its subject is told by the words in [board_words]."""
    game, request = wording.game, table.request
    line = f" {comparable(request.text)} " if request else ""

    def mentions(*words: str) -> bool:
        return any(f" {comparable(word)} " in line for word in words)

    if _is_about_the_way_home(line):
        return answers.way_home(wording)
    spaces = (space for space in range(game.position.board.size) if mentions(wording.space(space)))
    if (space := next(spaces, None)) is not None:
        return answers.who_is_on(wording, space)
    subjects = [key for key, words in BOOK.section("board_words").items() if mentions(*phrases(words))]
    if subjects and subjects[0] not in ("near", "where_am_i"):
        return _BY_KEY[subjects[0]](wording)
    seats = (seat for seat, each in enumerate(game.players) if mentions(each.name, text("possessive", name=each.name)))
    seat = next(seats, None)
    colour = movers(game.position, game.colour(wording.seat))[0] if seat is None else game.colour(seat)
    named = [marble for marble in marbles_of(colour) if mentions(wording.bare(marble))]
    if "near" in subjects and (out := named or [m for m in marbles_of(colour) if m in game.position.track.values()]):
        return " ".join(f"{wording.marble(each)}: {answers.neighbours(wording, each)}" for each in out)
    if named:
        return answers.where_marble_is(wording, named[0])
    if seat is not None:
        return answers.whereabouts(wording, seat)
    return answers.where_i_am(wording) if subjects else answers.everyone(wording)


def _last_turns(log: TockLog, wording: Wording) -> str:
    """In full, back to the last turn that a person took."""
    said = []
    for before, turn, _ in islice(log.game.history(), len(log.game.players)):
        said.append(report(wording.stage, log, before, turn, named=True))
        if before.players[turn.seat].present:
            break
    return " ".join(reversed(said)) or wording.stage.line("nothing_yet")
