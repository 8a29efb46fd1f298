"""How much of a round's frame the table still needs to hear."""

from enum import IntEnum

from voice_host.host.table import Table

ROUNDS_TO_GRASP = 2
ROUNDS_TO_KNOW = 4
ROUNDS_A_GAME_IS_WORTH = 3  # less than knowing it, since the last game may have been months ago


class Familiarity(IntEnum):
    NEW = 0  # explain
    LEARNING = 1  # remind
    KNOWN = 2  # say only what has changed


def is_quick(table: Table) -> bool:
    """A table that is short of time gets a briefer routine, and fewer jokes and awards."""
    return bool(table.phase.narrator and table.phase.narrator.log.rules["length"] == "quick")


def is_alone(table: Table) -> bool:
    """One person needs no calling by name, and has nobody to share a joke with."""
    return len(table.players) == 1


def is_sparing(table: Table) -> bool:
    """Whether to keep to the shortest jokes and the biggest news."""
    return is_quick(table) or is_alone(table)


def familiarity(table: Table, rounds_played: int) -> Familiarity:
    """That of the newest player, unless the table has asked for shorter or longer lines."""
    if table.settings.detail != "normal":
        return Familiarity.NEW if table.settings.detail == "long" else Familiarity.KNOWN
    rounds = rounds_played * (2 if is_quick(table) else 1) + ROUNDS_A_GAME_IS_WORTH * table.stage.games_known
    return Familiarity((rounds >= ROUNDS_TO_GRASP) + (rounds >= ROUNDS_TO_KNOW))
