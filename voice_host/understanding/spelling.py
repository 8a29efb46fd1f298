"""A word that is spelled within a line, as in "I'm Mira, M, I, R, A"."""

import re

from voice_host.understanding.names import is_known_name
from voice_host.understanding.vocabulary import slot_words
from voice_host.words.resemblance import most_alike

_CUE = "|".join(way.replace("'", "['’]?") for way in slot_words()["spelling"]["cues"])
_SPELLED = re.compile(rf"\b(\w{{2,}})\W+(?:(?:{_CUE})\W+)*((?:[a-z](?![\w'’])[ ,.-]*){{3,}})", re.IGNORECASE)
_CUED_LETTER = re.compile(r"\b([a-z]) (?:for|as in) \1\w+")
_LETTERS = re.compile(r"\b[a-z](?: [a-z]\b){2,}")


def spelled_word(line: str) -> str:
    """Of a transcript: Thor, in "no it's T for Tommy H O R". Empty if it has no such run of letters."""
    runs: list[str] = _LETTERS.findall(_CUED_LETTER.sub(r"\1", line))
    return max(runs, key=len, default="").replace(" ", "")


def as_spelled(line: str) -> str:
    """With the letters in place of the word, which is the more likely to have been misheard."""

    def replaced(found: re.Match[str]) -> str:
        heard, letters = found.groups()
        word = "".join(filter(str.isalpha, letters)).lower()
        if not (most_alike(word, [heard]) or (is_known_name(word) and is_known_name(heard))):
            return found[0]
        return (word if heard.islower() else word.title()) + letters[len(letters.rstrip(" ,.-")) :]

    return _SPELLED.sub(replaced, line)
