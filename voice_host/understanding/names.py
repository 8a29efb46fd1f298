"""The people named in a line: players, newcomers and corrections."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile, pairwise, takewhile

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voice_host.understanding.corrections import versions
from voice_host.understanding.quantities import numbers_in
from voice_host.understanding.tokens import WrittenWord, has_phrase, without_drawl, written_words
from voice_host.understanding.vocabulary import conversation_words, first_names, is_ordinary, listed, slot_words
from voice_host.words.lists import rarer_names
from voice_host.words.text import plain

_LONGEST_NAME = 24
_NEGATION_REACH = 5  # words; a transcript does not show where its clause ends
_POSSESSIVE = re.compile(r"['’]s$", re.IGNORECASE)


@dataclass(frozen=True)
class Mention:
    name: str
    first: int  # the words that it takes up
    last: int
    is_player: bool
    denied: bool  # "not Tom"
    absent: bool  # "Tom's running late"


def mentions(text: str, players: Sequence[str] = ()) -> list[Mention]:
    """Everybody named, in order. Players are spelled as in `players`."""
    words = written_words(text)
    found: list[Mention] = []
    at = 0
    while at < len(words):
        player, last = _player_at(words, at, players)
        if not player:
            last = _end_of_new_name(words, at)
        if last > at:
            name = player or " ".join(_capitalised(_POSSESSIVE.sub("", word.text)) for word in words[at:last])
            denied = at > 0 and words[at - 1].plain in ("not", "isnt", "except") and not words[at].after_pause
            found.append(Mention(name, at, last, bool(player), denied, _tells_of_absence(words[last:])))
        at = max(last, at + 1)
    if text.islower() and len(found) > 1:
        found += _misheard_names(words, found)
    return sorted(found, key=lambda mention: mention.first)


def _misheard_names(words: list[WrittenWord], found: Sequence[Mention]) -> list[Mention]:
    """A rare name is written down as a word, which only its place in a list gives away: "gareth carries and rhys"."""
    taken = {at for mention in found for at in range(mention.first, mention.last)}

    def is_listed(at: int) -> bool:
        opens = at == 0 or at - 1 in taken or words[at - 1].plain in listed("before_a_name")
        return opens and (at + 1 == len(words) or at + 1 in taken or words[at + 1].plain in listed("after_a_name"))

    return [
        Mention(_capitalised(word.text), at, at + 1, False, False, False)
        for at, word in enumerate(words)
        if at not in taken and is_ordinary(word.plain) and word.plain.isalpha() and len(word.plain) > 2
        if word.plain not in conversation_words() and word.plain not in listed("grammar") and is_listed(at)
        if not numbers_in(word.plain)
    ]


def _tells_of_absence(following: list[WrittenWord]) -> bool:
    cues = slot_words()["absence"]
    clause = (word.plain for word in takewhile(lambda word: not word.after_pause, following))
    said = " ".join(dropwhile(cues["between"].__contains__, clause))
    return said in cues["alone"] or f"{said} ".startswith(tuple(f"{way} " for way in cues["ways"]))


def players_in(text: str, players: Sequence[str]) -> tuple[str, ...]:
    """The players named. "Ben, not Cy" is Ben alone."""
    named = [mention for mention in mentions(text, players) if mention.is_player]
    return _names([mention for mention in named if not mention.denied] or named)


def players_meant(text: str, players: Sequence[str]) -> tuple[str, ...]:
    """Those named in full, or by a word of their name that nobody else's has: "Granny" for Granny Nuala."""
    owners = short_names(players)
    return tuple(dict.fromkeys(owners.get(name, name) for name in players_in(text, [*players, *owners])))


def players_picked(text: str, players: Sequence[str]) -> tuple[str, ...]:
    """Those who are meant, less any whom it spares: "I'm not picking on Zara", "anybody but Zara"."""
    words, owners = written_words(text), short_names(players)
    named = [each for each in mentions(text, [*players, *owners]) if each.is_player]
    starts = [0, *(each.last for each in named)]
    picked = (each for each, at in zip(named, starts, strict=False) if not _spares(words[at : each.first + 1]))
    return tuple(dict.fromkeys(owners.get(each.name, each.name) for each in picked))


def _spares(words: list[WrittenWord]) -> bool:
    """They run up to a name, from the one before it."""
    start = max((at for at, word in enumerate(words) if word.after_pause), default=0)
    clause = [word.plain for word in words[start:-1]]
    lead_up, cues = " ".join(clause[-_NEGATION_REACH:]), slot_words()["picks"]
    negations = listed("negations") - listed("plain_no")
    return has_phrase(lead_up, (*negations, *cues["sparing"])) and not has_phrase(" ".join(clause), cues["shrugs"])


def with_possessives(text: str, players: Sequence[str]) -> str:
    """A transcript has no apostrophes. Where a player is asked for, "jacks" is Jack's."""
    return re.sub(
        r"\b(\w+)s\b", lambda word: f"{word[1]}'s" if plain(word[1]) in map(plain, players) else word[0], text
    )


def short_names(players: Sequence[str]) -> dict[str, str]:
    """Each word that picks out one player with a longer name. "Big" and "player" are said too often to do so."""
    words = [(word, player) for player in players for word in plain(player).split()]
    return {
        word: player
        for word, player in words
        if word != plain(player)
        and all(other == player for same, other in words if same == word)
        and word.isalpha()
        and word not in listed("grammar")
        and (is_known_name(word) or word not in conversation_words())
    }


def new_names_in(text: str, players: Sequence[str] = ()) -> tuple[str, ...]:
    """Claire alone, in "it's Claire, I'm Ollie's mum"."""
    text = as_corrected(text, players)
    new = [mention for mention in mentions(text, players) if not (mention.is_player or mention.denied)]
    new = [mention for mention in new if not mention.absent] or new
    words = [word.plain for word in written_words(text)]
    relatives = (one for one in new[1:] if plain(one.name) in listed("relatives"))
    described = [one for one in relatives if words[: one.first][-2:-1] == ["im"]]
    return _names([one for one in new if one not in described])


def as_corrected(text: str, players: Sequence[str] = ()) -> str:
    """Less the names that the speaker took back: the last ("Tom, I mean Tim"), or a whole list that is said anew."""
    kept, *later = versions(text)
    for version in later:
        before, after = mentions(kept, players), mentions(version, players)
        if (
            not (before and after)
            or after[0].first
            or has_phrase(plain(version), slot_words()["corrections"]["adding"])
        ):
            return text
        words = written_words(kept)
        is_finished = "and" in [word.plain for word in words[before[0].last :]]
        wrong = before[0] if is_finished and len(after) > 1 else before[-1]
        kept = kept[: words[wrong.first].start] + version
    return kept if later else text


def is_list_of_names(text: str, players: Sequence[str] = ()) -> bool:
    """True for "Mum, Dad and Ellie", with nothing else said."""
    taken = {at for mention in mentions(text, players) for at in range(mention.first, mention.last)}
    words = written_words(text)
    return bool(taken) and all(at in taken or word.plain in listed("list_words") for at, word in enumerate(words))


def only_tells_who_is_away(text: str, players: Sequence[str]) -> bool:
    return {each.absent and each.is_player for each in mentions(text, players)} == {True} and "?" not in text


def names_players_together(text: str, players: Sequence[str]) -> bool:
    """True of "Ben and Cy are off", and false of "Ben is taking Cy home"."""
    words, named = written_words(text), [each for each in mentions(text, players) if each.is_player]
    return all(word.plain == "and" for one, other in pairwise(named) for word in words[one.last : other.first])


def is_known_name(name: str) -> bool:
    lists = first_names(), rarer_names(), listed("relatives")
    return any(word in names for names in lists for word in plain(name).split())


def correction_in(text: str, players: Sequence[str]) -> tuple[str | None, str | None]:
    """The wrong name and the right one, each None if it is not said."""
    named = mentions(text, players)
    wrong = next((one for one in named if one.denied), None) or next((one for one in named if one.is_player), None)
    right = [one for one in named if not one.denied and (wrong is None or one.name != wrong.name)]
    return wrong.name if wrong else None, right[-1].name if right else None


def _names(named: list[Mention]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(mention.name for mention in named))


def _capitalised(word: str) -> str:
    return word.title() if word.islower() or (word.isupper() and len(word) > 2) else word


def _bare(word: WrittenWord) -> str:
    return plain(_POSSESSIVE.sub("", word.text))


def _player_at(words: list[WrittenWord], at: int, players: Sequence[str]) -> tuple[str | None, int]:
    for player in sorted(players, key=len, reverse=True):
        parts = [word.plain for word in written_words(player)]
        said = words[at : at + len(parts)]
        shape = [word.plain for word in said]
        if parts and shape[:-1] == parts[:-1] and len(said) == len(parts):
            unmarked_possessive = shape[-1] == parts[-1] + "s" and shape[-1] not in first_names()
            if parts[-1] in (shape[-1], _bare(said[-1])) or unmarked_possessive:
                return player, at + len(parts)
    return None, at


def _end_of_new_name(words: list[WrittenWord], at: int) -> int:
    """`at` itself if no name starts there."""
    word = words[at]
    joined = at + 1 < len(words) and not words[at + 1].after_pause and _is_name(words, at + 1)
    joined = joined and _bare(words[at + 1]) not in listed("relatives")
    if (
        joined
        and word.plain in listed("relatives")
        and at
        and words[at - 1].plain in ("my", "our", "her", "his", "their")
    ):
        return at  # "my mum Sarah"
    if joined and word.plain in listed("titles"):
        return at + 2
    if not _is_name(words, at):
        return at
    has_surname = joined and words[at + 1].text.istitle() and _bare(words[at + 1]) not in first_names()
    return at + 2 if has_surname or (joined and _is_introduced(words, at)) else at + 1


def _is_introduced(words: list[WrittenWord], at: int) -> bool:
    before = [word.plain for word in words[max(at - 2, 0) : at]]
    return bool(before) and (
        before[-1] in listed("introductions") or " ".join(before) in slot_words()["setup"]["introductions"]
    )


def _is_name(words: list[WrittenWord], at: int) -> bool:
    word, bare = words[at], _bare(words[at])
    forms = {word.plain, bare, without_drawl(bare)}
    if forms & listed("grammar") or len(bare) > _LONGEST_NAME or any(map(str.isdigit, bare)):
        return False
    if bare in listed("relatives") or bare in rarer_names() or not bare.isascii():
        return True
    if len(bare) < 2:
        return False
    following = words[at + 1] if at + 1 < len(words) else None
    stands_alone = following is None or following.after_pause or following.plain in listed("after_a_name")
    marked = word.text[0].isupper() and not word.opens_sentence and not word.text.isupper()
    ordinary = all(map(is_ordinary, bare.split()))
    if bare in first_names():
        return not ordinary or marked or stands_alone or (following is not None and _bare(following) in first_names())
    if stands_alone and _is_introduced(words, at):
        return True
    if any(part in conversation_words() for part in bare.split()) and ordinary:
        return False
    if ordinary:  # a nickname, such as Tiger
        return marked or len(words) == 1
    return marked or stands_alone or not _is_typo(bare)


def _is_typo(word: str) -> bool:
    return process.extractOne(word, conversation_words().keys(), scorer=OSA.distance, score_cutoff=1) is not None
