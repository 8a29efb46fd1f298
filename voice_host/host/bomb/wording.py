"""The lines that are put together from the state of the game. They shrink as the table learns it."""

from collections import Counter

from voice_host.games.bomb.game import BombGame
from voice_host.games.letters import Card, Face
from voice_host.host.phrasebook import listed
from voice_host.host.show import Familiarity
from voice_host.host.table import Stage
from voice_host.host.word_games.sayable import is_rare
from voice_host.words.cards import cue_word

MOST_NAMES_IN_A_SCORE = 3  # on one number of cards; more are "everyone else"
CLEAR_LETTERS = "hlorw"  # their names sound like no other letter's


def heading(stage: Stage, game: BombGame, known: Familiarity) -> str:
    if game.contenders is not None:
        return stage.line("sudden_death_round")
    if game.is_last_round:
        return stage.line("last_round")
    key = "round" if game.cards_taken else "first_round"
    return stage.line(key, number=game.cards_taken + 1) if known is Familiarity.NEW else ""


def task(stage: Stage, card: Card, *, with_cues: bool, known: Familiarity = Familiarity.NEW) -> str:
    plain = not with_cues or (known is not Familiarity.NEW and set(card.letters) <= set(CLEAR_LETTERS))

    def spelled(place: int, letter: str) -> str:
        if plain or letter in card.letters[:place]:
            return letter.upper()
        return stage.book.label("letter_for", letter=letter.upper(), word=cue_word(letter, card))

    key = "inside" if card.face is Face.BOOM and card.inside_only else card.face.value
    letters = ", ".join(spelled(place, letter) for place, letter in enumerate(card.letters))
    return stage.line(f"{key}_known" if known is Familiarity.KNOWN else key, letters=letters)


def passed(word: str, game: BombGame, known: Familiarity, *, always_named: bool) -> str:
    """Words are said back until the table trusts the chime, and rare ones for longer.

    Two players know who is next. So do more, once they know the game and the bomb has been round the table.
    """
    doubtful = known is Familiarity.LEARNING and is_rare(word) and not game.rival  # it would pass for the computer's
    echo = f"{word.capitalize()}." if word and (known is Familiarity.NEW or doubtful) else ""
    now = game.round
    assert now
    in_rhythm = known is Familiarity.KNOWN and len(now.plays) >= len(now.order) and not always_named
    needed = known is Familiarity.NEW or (len(now.order) > 2 and not in_rhythm)
    named = needed and now.holder != game.rival  # the computer names itself
    return f"{echo} {now.holder}." if named else echo


def rival_s_word(stage: Stage, game: BombGame, word: str, known: Familiarity) -> str:
    key = "rival_says" if known is Familiarity.NEW else "rival_says_known"
    return stage.line(key, name=game.rival, word=word, Word=word.capitalize())


def cards_held(stage: Stage, game: BombGame) -> str:
    counts = Counter(game.penalties.values())
    return " ".join(
        stage.line("score_each" if n and counts[n] > 1 else "score", names=who, cards=stage.book.counted(n, "card"))
        for n, who in _by_cards(stage, game).items()
    )


def tally(stage: Stage, game: BombGame) -> str:
    """The same in a breath, as football results are read."""
    groups = _by_cards(stage, game).items()
    return ", ".join(stage.line("tally", names=who, cards=n or stage.line("no_cards")) for n, who in groups) + "."


def _by_cards(stage: Stage, game: BombGame) -> dict[int, str]:
    by_cards: dict[int, list[str]] = {}
    for name, cards in sorted(game.penalties.items(), key=lambda item: item[1]):
        by_cards.setdefault(cards, []).append(name)
    groups = {cards: listed(names) for cards, names in by_cards.items()}
    commonest = max(by_cards, key=lambda cards: len(by_cards[cards]))
    if len(by_cards[commonest]) > MOST_NAMES_IN_A_SCORE:
        del groups[commonest]
        groups[commonest] = stage.line("everyone_else" if groups else "everyone")
    return groups


def leaders(stage: Stage, game: BombGame) -> str:
    """Empty while too many share the lead for it to be news."""
    names = game.leaders
    if len(names) == len(game.players):
        return stage.line("all_level")
    key = "leads" if len(names) == 1 else "lead"
    return stage.line(key, names=listed(names)) if len(names) <= MOST_NAMES_IN_A_SCORE else ""
