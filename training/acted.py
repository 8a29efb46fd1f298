"""Flight of the Amazon Queen's recorded lines and its script, from the game's archive."""

import io
import re
import struct
from collections.abc import Iterator
from pathlib import Path

from rapidfuzz import fuzz, process

from voice_host.words.text import spoken

ARCHIVE = "scummvm/flight-of-the-amazon-queen/queen.1c"
LEAST_LIKENESS = 80  # percent, of a transcript to its line
_END_OF_A_LINE = r"\*\w\w|[^ -~]"
_LENGTH_BYTES = re.compile(r"^.{0,3}?(?=[A-Z][a-z' ])")


def _files(archive: Path) -> Iterator[tuple[str, bytes]]:
    whole = archive.read_bytes()
    [count] = struct.unpack_from(">H", whole, 13)
    for name, at, size in struct.iter_unpack(">12sxII", whole[15 : 15 + 21 * count]):
        yield name.rstrip(b"\0").decode(), whole[at : at + size]


def speech(archive: Path) -> Iterator[tuple[str, io.BytesIO]]:
    """MP3 files, with nothing above 5.5 kHz. Each scene stands for a speaker."""
    for name, content in _files(archive):
        if name.endswith(".SB") and "SSSSS" not in name:  # those are sound effects
            yield f"scene {name[: 3 if name.startswith('C') else 2]}", io.BytesIO(content)


def script(archive: Path) -> list[str]:
    texts = (content.decode("latin-1") for name, content in _files(archive) if name.endswith((".DOG", ".CUT", ".JAS")))
    lines = (line for text in texts for line in re.split(_END_OF_A_LINE, text) if len(line) > 2)
    return sorted({spoken(_LENGTH_BYTES.sub("", line)) for line in lines} - {""})


def line_like(transcript: str, lines: list[str]) -> str:
    """Nothing, if none is close."""
    found = process.extractOne(spoken(transcript), lines, scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS)
    return found[0] if found else ""
