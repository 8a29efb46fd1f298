"""The log of one game's outcomes: a JSON Lines file, written to disk before anything is announced."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from voice_host.files import write_whole
from voice_host.host.plan import Plan

FORMAT = 1
# Where plans and entries hold players' names. Any other text, such as a word or a card, may only look like one.
_NAME_FIELDS = {"name", "player", "players", "teams", "children", "ages", "challenger", "rival", "winners"}
_RULE_FIELDS = {"rules", "key"}  # a house rule for one player is RULE.NAME


@dataclass(frozen=True)
class RuleChanged:
    key: str
    value: str


@dataclass(frozen=True)
class Renamed:
    """All that came before is read as if the player had always had the new name."""

    old: str
    new: str

    def applied(self, value: Any) -> Any:
        return _with_names(value, lambda name: self.new if name == self.old else name)


@dataclass(frozen=True)
class ChildNamed:
    name: str
    age: int | None

    def applied(self, plan: Plan) -> Plan:
        ages = plan.ages | ({self.name: self.age} if self.age else {})
        return replace(plan, children=tuple(dict.fromkeys([*plan.children, self.name])), ages=ages)


@dataclass(frozen=True)
class AdultNamed:
    name: str

    def applied(self, plan: Plan) -> Plan:
        ages = {name: age for name, age in plan.ages.items() if name != self.name}
        rules = {key: value for key, value in plan.rules.items() if key != f"extra_time.{self.name}"}
        return replace(
            plan, children=tuple(name for name in plan.children if name != self.name), ages=ages, rules=rules
        )


ChangeOfPeople = Renamed | ChildNamed | AdultNamed


@dataclass(frozen=True)
class Rewound:
    """All but the first so many outcomes are read as if they had never been."""

    kept: int


@dataclass(frozen=True)
class Left:
    """The table chose to stop for now."""


@dataclass(frozen=True)
class Resumed:
    pass


@dataclass(frozen=True)
class Paused:
    on: bool


@dataclass(frozen=True)
class Ended:
    winners: tuple[str, ...]  # none if the game was given up
    players: tuple[str, ...]


_OWN_ENTRIES = (RuleChanged, Renamed, ChildNamed, AdultNamed, Rewound, Left, Resumed, Paused, Ended)


class NewerFormatError(Exception):
    pass


class DamagedError(Exception):
    pass


class _Header(msgspec.Struct):
    format: int


class _PlanLine(msgspec.Struct):
    plan: Plan


class _EntryLine(msgspec.Struct):
    entry: str


class Journal:
    """With no path it is kept in memory only, as for a practice round."""

    def __init__(self, plan: Plan, path: Path | None = None) -> None:
        self.plan = plan
        self.entries: list[Any] = []
        self.on_failure: Callable[[OSError], None] = lambda _: None
        self._path = path
        self._saved_bytes = 0
        self._unsaved = msgspec.json.encode({"format": FORMAT, "plan": plan}) + b"\n"
        self.failure: OSError | None = None  # why the file is behind

    @classmethod
    def read(cls, path: Path, outcome_types: Mapping[str, Iterable[type]]) -> "Journal":
        data = path.read_bytes()
        whole = data[: data.rfind(b"\n") + 1]  # a line torn by a power cut was never announced
        header, *lines = whole.splitlines() or [b""]
        try:
            if msgspec.json.decode(header, type=_Header).format > FORMAT:
                raise NewerFormatError
            journal = cls(msgspec.json.decode(header, type=_PlanLine).plan, path)
            types = {kind.__name__: kind for kind in (*_OWN_ENTRIES, *outcome_types[journal.plan.game])}
            for line in lines:
                journal._take(msgspec.json.decode(line, type=types[msgspec.json.decode(line, type=_EntryLine).entry]))
        except (msgspec.MsgspecError, UnicodeError, KeyError) as error:
            raise DamagedError from error
        journal._saved_bytes, journal._unsaved = len(whole), b""
        return journal

    @property
    def outcomes(self) -> list[Any]:
        """The game's own entries."""
        return [entry for entry in self.entries if not isinstance(entry, _OWN_ENTRIES)]

    @property
    def names(self) -> list[str]:
        """Of all who have had a place in the game, computer players and leavers among them."""
        found: dict[str, str] = {}
        _with_names([self.plan, *self.entries], lambda name: found.setdefault(name, name))
        return list(found)

    @property
    def paused(self) -> bool:
        return next((entry.on for entry in reversed(self.entries) if isinstance(entry, Paused)), False)

    def record(self, entry: Any) -> None:
        self._take(entry)
        if self._path:
            self._unsaved += msgspec.json.encode({"entry": type(entry).__name__, **msgspec.to_builtins(entry)}) + b"\n"
            try:
                self._save(self._path)
            except OSError as error:  # a full disk must not end the game; the next entry tries again
                if not self.failure:
                    self.on_failure(error)
                self.failure = error

    def _take(self, entry: Any) -> None:
        if isinstance(entry, Renamed):
            self.entries = entry.applied(self.entries)
        if isinstance(entry, ChangeOfPeople):
            self.plan = entry.applied(self.plan)
        if isinstance(entry, Rewound):
            places = [at for at, each in enumerate(self.entries) if not isinstance(each, _OWN_ENTRIES)]
            dropped = set(places[entry.kept :])
            self.entries = [each for at, each in enumerate(self.entries) if at not in dropped]
        self.entries.append(entry)
        if isinstance(entry, RuleChanged):
            self.plan = replace(self.plan, rules=self.plan.rules | {entry.key: entry.value})

    def _save(self, path: Path) -> None:
        if self._saved_bytes:
            with path.open("r+b") as file:
                file.truncate(self._saved_bytes)
                file.seek(self._saved_bytes)
                file.write(self._unsaved)
                file.flush()
                os.fsync(file.fileno())
        else:
            write_whole(path, self._unsaved)
        self._saved_bytes += len(self._unsaved)
        self._unsaved, self.failure = b"", None


def _with_names(value: Any, change: Callable[[str], str], field: str = "") -> Any:
    if type(value) is str:
        rule, dot, player = value.partition(".")
        if field in _RULE_FIELDS and dot:
            return f"{rule}.{change(player)}"
        return change(value) if field in _NAME_FIELDS else value
    if type(value) in (tuple, list):
        return type(value)(_with_names(each, change, field) for each in value)
    if type(value) is dict:
        return {_with_names(key, change, field): each for key, each in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{f.name: _with_names(getattr(value, f.name), change, f.name) for f in fields(value)})
    return value
