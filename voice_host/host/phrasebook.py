"""What players may say and what the host says, read from `lexicon/phrases/`."""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from hassil import parse_sentence, sample_expression

from voice_host.host.plan import comparable
from voice_host.paths import LEXICON
from voice_host.understanding.tokens import has_phrase


class Phrasebook:
    """One file's tables, laid over those of `common/`."""

    def __init__(self, name: str) -> None:
        self._files = (_read("common"), _read(name))
        self._name, self._sections = name, _merged(name)

    def section(self, name: str) -> dict[str, Any]:
        return dict(self._sections.get(name, {}))

    def hear(self, key: str, **slots: str) -> tuple[str, ...]:
        """Every way to say `key`, with each slot (NAME) filled in from its keyword (name="Ben")."""
        return _heard(self._name, key, tuple(slots.items()))

    def finds(self, line: str, *keys: str, **slots: str) -> bool:
        """Whether the line holds any way to say one of `keys`, as whole words."""
        return has_phrase(comparable(line), (way for key in keys for way in self.hear(key, **slots)))

    def opens(self, line: str, key: str) -> bool:
        """Whether the line begins with a way to say `key`, as whole words."""
        return f"{comparable(line)} ".startswith(tuple(f"{way} " for way in self.hear(key)))

    def closes(self, line: str, key: str, **values: str) -> bool:
        """Likewise, whether it ends with one."""
        return f" {comparable(line)}".endswith(tuple(f" {way}" for way in self.hear(key, **values)))

    def label(self, key: str, **values: object) -> str:
        """The words on the button for `key`; empty if it has none."""
        label = str(self._sections["label"].get(key, ""))
        return label.format(**values) if values else label

    def counted(self, number: int, noun: str) -> str:
        return f"{number or 'no'} {self._entry('nouns', noun)[number != 1]}"

    def lines(self, key: str, detail: str = "normal") -> list[str]:
        """The host's ways to say `key`. An entry `key_short` or `key_long` takes over at that level of detail."""
        return self._entry("say", f"{key}_{detail}", key)

    def jokes(self, *keys: str) -> list[str]:
        """All that are filed under those keys. A key may have none."""
        return [line for file in self._files for key in keys for line in file.get("jokes", {}).get(key, ())]

    def text(self, key: str, **values: object) -> str:
        """A line that never varies. Unlike `Stage.line` it draws no random number, so views and parsers may use it."""
        return self.lines(key)[0].format(**values)

    def _entry(self, section: str, *keys: str) -> list[str]:
        for file in reversed(self._files):
            for key in keys:
                if (found := file.get(section, {}).get(key)) is not None:
                    return [found] if isinstance(found, str) else list(found)
        raise KeyError(keys[-1])


def phrases(templates: Iterable[str], **slots: str) -> tuple[str, ...]:
    """Expand templates such as "give NAME (more|extra) time [please]"."""
    return _filled(tuple(templates), tuple(slots.items()))


@lru_cache(maxsize=4096)
def _heard(name: str, key: str, slots: tuple[tuple[str, str], ...]) -> tuple[str, ...]:
    templates = _merged(name)["hear"][key]
    return _filled((templates,) if isinstance(templates, str) else tuple(templates), slots)


@lru_cache(maxsize=4096)
def _filled(templates: tuple[str, ...], slots: tuple[tuple[str, str], ...]) -> tuple[str, ...]:
    fillings = {slot.upper(): text for slot, text in slots}
    sentences = (sentence.split() for template in templates for sentence in _expanded(template))
    return tuple(dict.fromkeys(comparable(" ".join(fillings.get(w, w) for w in words)) for words in sentences))


@cache
def _expanded(template: str) -> tuple[str, ...]:
    return tuple(sample_expression(parse_sentence(template).expression))


@cache
def _merged(name: str) -> dict[str, dict[str, Any]]:
    common, own = _read("common"), _read(name)
    return {section: common.get(section, {}) | own.get(section, {}) for section in common | own}


@cache
def _read(name: str) -> dict[str, Any]:
    """A file, or a folder of them as one."""
    place = LEXICON / "phrases" / name
    sections: dict[str, Any] = {}
    for path in sorted(place.glob("*.toml")) or [place.with_suffix(".toml")]:
        for section, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
            sections.setdefault(section, {}).update(entries)
    return sections


def listed(items: Sequence[str], joint: str = "and") -> str:
    """Ana, Ben and Cy."""
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)
