"""The category file format: a few `name: value` settings, then an answer a line."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from voice_host.errors import HostError
from voice_host.words.answers import Answer
from voice_host.words.text import plain

SETTING = re.compile(r"(title|theme|age|children|people|include)\s*[:=]\s*(.*)", re.IGNORECASE)
_YES_OR_NO = dict.fromkeys(("yes", "y", "true", "1", "on"), True) | dict.fromkeys(
    ("no", "n", "false", "0", "off"), False
)


@dataclass
class Draft:
    """A category as one file gives it."""

    id: str
    title: str
    themes: tuple[str, ...] = ("things",)
    for_children: bool = False
    people: bool = False
    age: int | None = None
    includes: dict[str, str] = field(default_factory=dict)  # an id, and the file and line that ask for it
    answers: list[Answer] = field(default_factory=list)
    shipped_answers: int = 0  # how many of them, from the first, came with the host

    def set(self, name: str, value: str, where: str) -> None:
        name = name.lower()
        if name == "title":
            self.title = value or self.title
        elif name == "theme":
            self.themes = tuple(dict.fromkeys(filter(None, map(plain, re.split("[,;]", value))))) or self.themes
        elif name == "age":
            if not (years := re.fullmatch(r"(\d{1,2})(?: ?\+| and (?:up|over)| years)?", value)):
                raise HostError(f'{where}: "age" must be a number of years, such as 8, not "{value}".')
            self.age = int(years[1])
        elif name == "include":
            self.includes |= {id_for(other): where for other in re.split("[,;]", value) if id_for(other)}
        elif plain(value) not in _YES_OR_NO:
            raise HostError(f'{where}: "{name}" must be yes or no, not "{value}". Put a heading on a line of its own.')
        elif name == "children":
            self.for_children = _YES_OR_NO[plain(value)]
        else:
            self.people = _YES_OR_NO[plain(value)]


def id_for(title: str) -> str:
    return plain(title).replace(" ", "-")


def read_shipped(path: Path) -> Draft:
    """Shipped files keep strictly to the format, so hundreds of them can be read at every start."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeDecodeError) as error:
        raise HostError(f"{path}: cannot be read as UTF-8 text ({error}).") from error
    draft = Draft(path.stem, path.stem)
    for number, line in enumerate(map(str.strip, lines), 1):
        if not draft.answers and (setting := SETTING.fullmatch(line)):
            draft.set(setting[1], setting[2], f"{path}, line {number}")
        elif line and line[0] != "#":
            draft.answers.append(Answer(tuple(line.split(" / "))))
    draft.shipped_answers = len(draft.answers)
    return draft
