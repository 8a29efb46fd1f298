"""How sides, letters and answers are named aloud."""

from collections.abc import Collection, Iterable, Sequence

from voice_host.games.atoz.game import AtoZGame
from voice_host.games.atoz.outcomes import CategoryDrawn, GivenAnswer
from voice_host.host import show
from voice_host.host.phrasebook import Phrasebook, listed
from voice_host.host.show import Familiarity, is_alone
from voice_host.host.table import Stage, Table
from voice_host.words.offensive import censor

BOOK = Phrasebook("atoz")
label = BOOK.label
SHORT_TITLES = Phrasebook("short-titles")
NEARLY_THERE = 3
END_IN_SIGHT = 5


def counted(count: int, noun: str) -> str:
    return f"{count} {BOOK.section('nouns')[noun][count != 1]}"


def side_name(players: Sequence[str]) -> str:
    return listed(players) if len(players) <= 2 else label("team", name=players[0])


def in_order(sides: Iterable[str]) -> str:
    """A pair has an "and" of its own."""
    return label("then").join(sides)


def familiarity(table: Table, game: AtoZGame) -> Familiarity:
    """Somebody who plays alone has no table to wait for, and learns from the computer's turns too."""
    return show.familiarity(table, game.rounds_played * (2 if is_alone(table) else 1))


def is_one_to_one(table: Table, game: AtoZGame) -> bool:
    """One person, who has grasped the game, against the computer: a line that names nobody is for them."""
    return is_alone(table) and familiarity(table, game) is not Familiarity.NEW


def is_unexplained(table: Table, game: AtoZGame, face: str) -> bool:
    """The first of its kind in somebody's first game. The lesson has its own words."""
    is_first = all(each.turn.face.value != face for each in game.finished)
    return is_first and not table.stage.games_known and table.phase.playing


def is_a_first_hand(table: Table, game: AtoZGame) -> bool:
    """Its chimes sound like letters won, so a table is told whose board it is, and what came off."""
    is_a_hand = game.turn is not None and game.turn.target is not None
    return is_a_hand and is_unexplained(table, game, "hand") and not is_alone(table)


def needs_no_call(table: Table, game: AtoZGame, face: str) -> bool:
    """Whether that roll can be told in one breath with the category or the letter that follows it."""
    return is_one_to_one(table, game) and not is_unexplained(table, game, face)


def short_title(drawn: CategoryDrawn) -> str:
    """One that asks for the same answers."""
    return str(SHORT_TITLES.section("same").get(drawn.category, drawn.title))


def gist(drawn: CategoryDrawn) -> str:
    """Enough of a category to follow somebody else's answers."""
    return str(SHORT_TITLES.section("gist").get(drawn.category, short_title(drawn)))


def space_label(space: str) -> str:
    return "/".join(space.upper())


def letters_of(spaces: Collection[str]) -> str:
    return "".join(sorted(spaces))


def read_out(letters: Iterable[str]) -> str:
    return ", ".join(letter.upper() for letter in letters)


def read_board(stage: Stage, game: AtoZGame, whose: str, side: int) -> str:
    """The open letters or the covered ones, whichever are fewer."""
    covered, left = game.covered(side), game.open(side)
    which = "blank" if not covered else "covered" if len(covered) < len(left) else "open"
    # A shared space is one item, "X or Y", so that the list is as long as the count of what is left.
    letters = ", ".join(listed(space.upper(), label("or")) for space in sorted(covered if which == "covered" else left))
    return stage.line(f"{whose}_{which}", side=side_name(game.side(side).players), letters=letters, count=len(left))


def say_what_is_left(stage: Stage, game: AtoZGame, *, brief: bool = False) -> None:
    """If `brief`, not until the end is in sight, or a Hand has put it further off."""
    turn = game.turn
    assert turn
    left = len(game.open(turn.board))
    if turn.target is not None:
        key = "set_back" if game.wanted else "wiped_clean"
    else:
        key = "board_full" if not left else "nearly_there" if left <= NEARLY_THERE else "to_go"
    against_the_computer = bool(game.rival) and len(game.players) == 2
    if brief and key == "board_full" and against_the_computer:
        return  # nobody can challenge, so the fanfare comes next
    if brief and key in ("to_go", "set_back"):
        is_news = key == "set_back" and not against_the_computer
        if not is_news and left > (NEARLY_THERE if against_the_computer else END_IN_SIGHT):
            return
        key += "_known"
    stage.say(key, left=left, side=side_name(game.side(turn.board).players))


def cue_words(letter: str) -> list[str]:
    return str(BOOK.section("cues")[letter]).split()


def shown(answer: GivenAnswer) -> str:
    """Empty unless the host is sure what was said."""
    return censor(answer.text) if answer.sure else ""


def letter_for(letter: str, word: str) -> str:
    return label("letter_for", letter=letter.upper(), word=word)


def letter_and_word(answer: GivenAnswer) -> str:
    return letter_for(answer.letter, shown(answer)) if shown(answer) else answer.letter.upper()


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]
