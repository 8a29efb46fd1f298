"""A word that is said and then spelled, as in "I'm Mira, M, I, R, A"."""

import re

from voice_host.understanding.names import is_known_name
from voice_host.understanding.vocabulary import slot_words
from voice_host.words.resemblance import most_alike

_CUE = "|".join(way.replace("'", "['’]?") for way in slot_words()["spelling"]["cues"])
_SPELLED = re.compile(rf"\b(\w{{2,}})\W+(?:(?:{_CUE})\W+)*((?:[a-z](?![\w'’])[ ,.-]*){{3,}})", re.IGNORECASE)


def as_spelled(line: str) -> str:
    """With the letters in place of the word, which is the more likely to have been misheard."""

    def replaced(found: re.Match[str]) -> str:
        heard, letters = found.groups()
        word = "".join(filter(str.isalpha, letters)).lower()
        if not (most_alike(word, [heard]) or (is_known_name(word) and is_known_name(heard))):
            return found[0]
        return (word if heard.islower() else word.title()) + letters[len(letters.rstrip(" ,.-")) :]

    return _SPELLED.sub(replaced, line)
