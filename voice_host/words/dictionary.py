"""What the host takes for a word, how common it is and how it sounds. All words are in `plain` shape."""

import zlib
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, cached_property

from voice_host.games.letters import Card, Face
from voice_host.words.index import Index, Kind
from voice_host.words.index_cache import load_index
from voice_host.words.lists import read_list
from voice_host.words.suffixes import SUFFIXES, possible_stems, with_suffix

_SOUNDS, _HOMOPHONES, _OBSCURE_HOMOPHONES, _FALSE_STEMS = range(4)


class Dictionary:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._starts = memoryview(index.entry_starts).cast("I")
        self._slots = memoryview(index.slots).cast("I")
        self._centizipfs = memoryview(index.centizipfs).cast("H")
        self._detail_starts = memoryview(index.detail_starts).cast("I")
        self._common_with: dict[str, list[str]] = {}

    def __contains__(self, word: str) -> bool:
        """True for a single word, and for a known multi-word name or compound."""
        return self._row(word) is not None

    @cached_property
    def words(self) -> tuple[str, ...]:
        """All single words, commonest first."""
        return tuple(self.commonest(self._index.single_words))

    def commonest(self, count: int) -> list[str]:
        """The first of `words`, without keeping them all in memory."""
        return self._index.entries[: self._starts[min(count, self._index.single_words)]].decode().split()

    @cached_property
    def first_names(self) -> tuple[str, ...]:
        """Common first names from many cultures, commonest first."""
        return tuple(sorted((name.lower() for name in read_list("first-names")), key=self.zipf, reverse=True))

    def zipf(self, word: str) -> float:
        """The base-10 logarithm of uses in a billion words; 0 when unknown or very rare."""
        row = self._row(word)
        return 0.0 if row is None else self._centizipfs[row] / 100

    def is_everyday(self, word: str) -> bool:
        """Whether it is common, clean and no name."""
        row = self._row(word)
        return row is not None and bool(self._index.kinds[row] & Kind.COMMON)

    def joins(self, entry: str) -> bool:
        """Whether it is a compound such as "ice cream", which is also one word, and not a name."""
        row = self._row(entry)
        return row is not None and bool(self._index.kinds[row] & Kind.JOINS)

    def sounds(self, word: str) -> tuple[str, ...]:
        """Each pronunciation as ARPAbet without stress, such as "N AY T"; none for many rare words."""
        return self._details(word, _SOUNDS)

    def homophones(self, word: str) -> tuple[str, ...]:
        """The other well-known spellings of the same sound, commonest first."""
        return self._details(word, _HOMOPHONES)

    def sound_alikes(self, word: str) -> tuple[str, ...]:
        """`homophones` and the obscure spellings too: all that one sound uses up."""
        return self.homophones(word) + self._details(word, _OBSCURE_HOMOPHONES)

    def stems(self, word: str) -> set[str]:
        """`word` and whatever it is a simple derivative of."""
        stems = {word}
        for stem, suffix in possible_stems(word):
            if stem in self and stem not in self._details(word, _FALSE_STEMS):
                stems |= self.stems(stem) if suffix == "s" else {stem}  # "players" goes with "player"
        return stems

    def family(self, word: str) -> set[str]:
        """The spellings that share a stem with `word`, itself included."""
        stems = self.stems(word)
        forms = {form for stem in stems for suffix in SUFFIXES for form in with_suffix(stem, suffix)}
        forms.update([plural for form in forms for plural in with_suffix(form, "s")])
        return stems | {form for form in forms if stems & self.stems(form)}

    def fitting(self, card: Card) -> Iterator[tuple[str, float, int]]:
        """(entry, Zipf, `Kind` bits) for the words that fit, then for the multi-word names."""
        letters = card.letters.encode()
        entries, starts, kinds = self._index.entries, self._starts, self._index.kinds
        needle = {Face.TICK: b"\n" + letters, Face.TOCK: letters + b"\n", Face.BOOM: letters}[card.face]
        compound = Kind.COMPOUND.value
        for row in self._rows_holding(needle, 0, self._index.single_words):
            word = entries[starts[row] : starts[row + 1] - 1].decode()
            if card.fits(word):
                yield word, self._centizipfs[row] / 100, kinds[row]
        for row in self._rows_holding(letters, self._index.single_words, len(kinds)):
            if not kinds[row] & compound:
                name = entries[starts[row] : starts[row + 1] - 1].decode()
                if any(map(card.fits, name.split())):
                    yield name, self._centizipfs[row] / 100, kinds[row]

    def common(self, card: Card) -> list[str]:
        """The everyday words that fit, commonest first."""
        return list(filter(card.fits, self._common_holding(card.letters)))

    def _common_holding(self, letters: str) -> list[str]:
        if letters not in self._common_with:  # a draw grades every face of every card
            wider = self._common_holding(letters[:-1]) if len(letters) > 1 else self._common_words
            self._common_with[letters] = [word for word in wider if letters in word]
        return self._common_with[letters]

    @cached_property
    def _common_words(self) -> tuple[str, ...]:
        common = Kind.COMMON.value
        return tuple(self._entry(row).decode() for row, kind in enumerate(self._index.kinds) if kind & common)

    def _rows_holding(self, needle: bytes, row: int, end_row: int) -> Iterator[int]:
        entries, starts = self._index.entries, self._starts
        while row < end_row and (at := entries.find(needle, starts[row] - 1, starts[end_row])) >= 0:
            row = bisect_right(starts, at + 1, row, end_row)
            yield row - 1

    def _entry(self, row: int) -> bytes:
        return self._index.entries[self._starts[row] : self._starts[row + 1] - 1]

    def _row(self, word: str) -> int | None:
        wanted = word.encode(errors="replace")
        mask = len(self._slots) - 1
        slot = zlib.crc32(wanted) & mask
        while number := self._slots[slot]:
            if self._entry(number - 1) == wanted:
                return number - 1
            slot = (slot + 1) & mask
        return None

    def _details(self, word: str, column: int) -> tuple[str, ...]:
        row = self._row(word)
        if row is None:
            return ()
        cell = self._index.details[self._detail_starts[row] : self._detail_starts[row + 1] - 1].split(b"\t")[column]
        return tuple(cell.decode().split(",")) if cell else ()


@cache
def dictionary() -> Dictionary:
    return Dictionary(load_index())
