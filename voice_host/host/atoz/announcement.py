"""What opens a turn: whose it is, its time, the letters to aim for and the category. It shortens with practice."""

import math

from voice_host.games.atoz.outcomes import TimerFace
from voice_host.games.atoz.turn import SECONDS
from voice_host.host.atoz.aiming import LETTERS_TO_AIM_FOR, likeliest
from voice_host.host.atoz.log import AtoZLog
from voice_host.host.atoz.wording import (
    counted,
    familiarity,
    is_a_first_hand,
    is_one_to_one,
    label,
    letters_of,
    read_board,
    read_out,
    sentence_case,
    short_title,
)
from voice_host.host.phrasebook import listed
from voice_host.host.show import Familiarity
from voice_host.host.table import Table

MOST_LETTERS_READ = 4


def announcement(table: Table, log: AtoZLog) -> str:
    stage, turn = table.stage, log.turn
    assert turn.drawn
    fresh = not turn.answers and turn.left_s == SECONDS[turn.face]
    is_news = is_a_first_hand(table, log.game)
    brief = fresh and familiarity(table, log.game) is not Familiarity.NEW and not is_news
    known = brief and familiarity(table, log.game) is Familiarity.KNOWN
    seconds = math.ceil(turn.left_s * log.slowdown)
    letters = _letters(table, log, brief=brief)
    alone = is_one_to_one(table, log.game)
    if turn.tries_left is None:  # after a name, a bare number would pass for a score
        allowance = str(seconds) if known and alone else counted(seconds, "second")
    else:
        allowance = counted(turn.tries_left, "try")
        if fresh and turn.face is TimerFace.LONG:
            allowance = stage.line("long_turn", tries=allowance)
    side = log.name(turn.side)
    key = "turn_goes_on" if not fresh else "turn_alone" if alone else "turn"
    opening = stage.line(key, side=side, allowance=allowance, Allowance=sentence_case(allowance))
    usual = known and alone and turn.face is TimerFace.SHORT
    if usual or (brief and turn.face is TimerFace.HAND):  # a Hand has named its side, and its time never varies
        opening = ""
    key = "category" if brief or not fresh or len(turn.drawn.card) == 1 else "die_says"
    category = stage.line(key, die=turn.drawn.die, category=short_title(turn.drawn) if brief else turn.drawn.title)
    return f"{opening} {letters} {category}"


def _letters(table: Table, log: AtoZLog, *, brief: bool) -> str:
    """The board, while it takes few words to tell. Otherwise a few letters to aim for."""
    stage, game = table.stage, log.game
    whose, others = "own" if log.turn.target is None else "target", len(game.spaces) - len(game.wanted)
    if brief and whose == "own" and 2 * others < len(game.wanted):  # most answers will do
        return ""
    shortest = len(game.wanted) if brief else min(len(game.wanted), others)
    is_plain_whose = whose == "own" or len(game.sides) == 2 or len(game.targets) > 1  # or else the host picked it
    aim_key, side = "own_aim" if brief and is_plain_whose else f"{whose}_aim", log.name(log.turn.board)
    if brief and whose == "target" and shortest <= MOST_LETTERS_READ:
        return stage.line(aim_key, letters=read_out(letters_of(game.wanted)), side=side)
    if shortest <= MOST_LETTERS_READ or table.settings.detail == "long":
        return read_board(stage, game, whose, log.turn.board)
    known = familiarity(table, game) is Familiarity.KNOWN
    aim = likeliest(letters_of(game.wanted), log.umpire().category, log.age, LETTERS_TO_AIM_FOR - known)
    letters = listed(aim.upper(), label("or"))
    return stage.line(aim_key, letters=letters, side=side)
