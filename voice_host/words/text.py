"""One shape for text, so that what was typed, heard and listed can be compared."""

import re
import unicodedata

# Letters that Unicode does not take apart into a base and an accent, and every kind of apostrophe.
_REPLACED = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ħ": "h"}
    | dict.fromkeys("'’‘`´ʼʻ′", "")
)
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_ALREADY_SPOKEN = re.compile(r"[a-z]+(?: [a-z]+)*")
_ALREADY_PLAIN = re.compile(r"[a-z0-9]+(?: [a-z0-9]+)*")
_NUMBER = re.compile(r"(\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.(\d+)|(st|nd|rd|th|'?s)\b)?", re.ASCII | re.IGNORECASE)
_MOST_DIGITS_READ_AS_ONE_NUMBER = 12


def plain(text: str) -> str:
    """Lower case, without accents or apostrophes, and with one space for any other punctuation."""
    lowered = text.lower()
    if _ALREADY_PLAIN.fullmatch(lowered):
        return lowered
    if lowered.isascii():
        return " ".join(_ASCII_WORD.findall(lowered.replace("'", "").replace("`", "")))
    kept = [" "]
    for char in unicodedata.normalize("NFKD", text.translate(_REPLACED)).casefold().translate(_REPLACED):
        kind = unicodedata.category(char)
        if kind.startswith("M"):
            # In other scripts a mark is part of the letter.
            if not kept[-1].isascii():
                kept.append(char)
        elif kind != "Cf":
            kept.append(char if char.isalnum() else " ")
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def spoken(text: str) -> str:
    """`plain`, with numbers and "&" as they are said."""
    if _ALREADY_SPOKEN.fullmatch(lowered := text.lower()):
        return lowered
    return plain(_NUMBER.sub(_read_number, text).replace("&", " and "))


def _read_number(match: re.Match[str]) -> str:
    from num2words import num2words

    whole, fraction, ending = match[1], match[2], (match[3] or "").lower()
    digits = whole.replace(",", "")
    if digits.startswith("0") or len(digits) > _MOST_DIGITS_READ_AS_ONE_NUMBER:
        words = " ".join(num2words(int(digit)) for digit in digits)
    elif ending in ("st", "nd", "rd", "th"):
        words = num2words(int(digits), to="ordinal")
    elif len(whole) == 4 and not fraction and 1010 <= int(whole) < 2100:
        words = num2words(int(digits), to="year")
    else:
        words = num2words(int(digits))
    if fraction:
        words += " point " + " ".join(num2words(int(digit)) for digit in fraction)
    elif ending in ("s", "'s"):
        words = words[:-1] + "ies" if words.endswith("y") and ending == "s" else words + "s"
    return f" {words} "
