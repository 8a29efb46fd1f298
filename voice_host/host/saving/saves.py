"""The saved games, one numbered file each, and the leaderboard that they add up to."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import get_args

import msgspec

from voice_host.host.plan import Plan, comparable
from voice_host.host.saving.journal import ChangeOfPeople, Ended, Journal
from voice_host.paths import home_folder


@dataclass(frozen=True)
class Standing:
    name: str
    wins: int
    games: int


def new_journal(plan: Plan) -> Journal:
    # Files are numbered, not dated: a box with no network does not know the time.
    number = max(
        (int(path.name.split(".")[0]) for path in _folder().glob("[0-9]*.jsonl*") if _numbered(path)), default=0
    )
    return Journal(plan, _folder() / f"{number + 1:06}.jsonl")


def unfinished() -> Iterator[Path]:
    """Newest first."""
    return (path for path in _newest_first() if not _ending(path))


def latest_is_unfinished() -> bool:
    latest = next(_newest_first(), None)
    return latest is not None and not _ending(latest)


def plans() -> Iterator[Plan]:
    """Newest first. A game that was finished has the players who saw it out."""
    for path in _newest_first():
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError, msgspec.MsgspecError):
            header, *lines = path.read_bytes().splitlines()
            plan = msgspec.convert(msgspec.json.decode(header)["plan"], Plan)
            for change in _changes_of_people(lines):
                plan = change.applied(plan)
            yield replace(plan, players=ending.players) if (ending := _ending(path)) else plan


def last_winners(game: str) -> tuple[str, ...]:
    return next((ending.winners for ending in _results(game)), ())


def fewest_games(game: str, players: Sequence[str]) -> int:
    """How often the newest of these players has finished that game."""
    finished = Counter(comparable(name) for ending in _results(game) for name in ending.players)
    return min((finished[comparable(name)] for name in players), default=0)


def leaderboard() -> list[Standing]:
    wins: Counter[str] = Counter()
    games: Counter[str] = Counter()
    names: dict[str, str] = {}
    for ending in filter(None, map(_ending, _newest_first())):
        for name in ending.players if ending.winners else ():
            known_as = names.setdefault(comparable(name), name)
            games[known_as] += 1
            wins[known_as] += name in ending.winners
    return sorted((Standing(name, wins[name], games[name]) for name in games), key=lambda row: (-row.wins, row.games))


def _changes_of_people(lines: Sequence[bytes]) -> Iterator[ChangeOfPeople]:
    """Found by how their lines begin, which is far quicker than reading every game. A torn last line is passed over."""
    kinds: tuple[type[ChangeOfPeople], ...] = get_args(ChangeOfPeople)
    openings = {kind: f'{{"entry":"{kind.__name__}"'.encode() for kind in kinds}
    for line, (kind, opening) in product(lines, openings.items()):
        if line.startswith(opening) and line.endswith(b"}"):
            yield msgspec.json.decode(line, type=kind)


def _folder() -> Path:
    return home_folder() / "games"


def _numbered(path: Path) -> bool:
    return path.name.split(".")[0].isdecimal()


def _newest_first() -> Iterator[Path]:
    return iter(sorted(filter(_numbered, _folder().glob("[0-9]*.jsonl")), reverse=True))


def _results(game: str) -> Iterator[Ended]:
    """Of the games of that kind that were played out, newest first."""
    return (ending for path in _newest_first() if (ending := _ending(path, game)) and ending.winners)


def _ending(path: Path, game: str = "") -> Ended | None:
    try:
        lines = path.read_bytes().splitlines()
        if game and msgspec.json.decode(lines[0])["plan"]["game"] != game:
            return None
        last = msgspec.json.decode(lines[-1])
        return msgspec.convert(last, Ended) if last["entry"] == Ended.__name__ else None
    except (OSError, ValueError, LookupError, TypeError, msgspec.MsgspecError):
        return None
