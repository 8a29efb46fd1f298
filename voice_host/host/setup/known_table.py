"""Who played last time, and how they answered each game's own questions."""

import contextlib
from dataclasses import replace
from pathlib import Path

import msgspec

from voice_host.files import write_whole
from voice_host.host.plan import Plan
from voice_host.host.saving import saves
from voice_host.paths import home_folder


def last_table() -> Plan | None:
    return next((plan for plan in saves.plans() if plan.players), None)


def has_played(plan: Plan) -> bool:
    return any(past.game == plan.game and set(past.players) == set(plan.players) for past in saves.plans())


def remember_answers(before: Plan, after: Plan) -> None:
    """What a game's questions added to a plan. The saved game will not do: it also holds rules for one game only."""
    added = {key: value for key, value in after.rules.items() if key not in before.rules}
    teams = after.teams if after.teams != before.teams else ()
    with contextlib.suppress(OSError):  # the table will simply be asked again
        write_whole(_path(), msgspec.json.encode(_answers() | {after.game: replace(after, rules=added, teams=teams)}))


def forget_answers(game: str) -> None:
    with contextlib.suppress(OSError):
        write_whole(_path(), msgspec.json.encode({other: plan for other, plan in _answers().items() if other != game}))


def with_remembered_answers(plan: Plan) -> Plan | None:
    past = _answers().get(plan.game)
    if past is None or set(past.players) != set(plan.players):
        return None
    return replace(plan, players=past.players, rules=past.rules | plan.rules, teams=past.teams)


def _path() -> Path:
    return home_folder() / "set-up.json"


def _answers() -> dict[str, Plan]:
    try:
        return msgspec.json.decode(_path().read_bytes(), type=dict[str, Plan])
    except (OSError, UnicodeError, msgspec.MsgspecError):
        return {}
