"""Everything left to chance: who starts, the timer die, and the category."""

import random
from collections import Counter
from collections.abc import Callable, Collection, Sequence

from voice_host.games.atoz.game import MOST_SIDES, AtoZGame
from voice_host.games.atoz.outcomes import TimerFace

OWN_CATEGORY_CHANCE = 1 / 8  # among hundreds, a family's own would otherwise hardly ever come up
_OWN_TURNS = (TimerFace.SHORT, TimerFace.LONG)

CategoryCard = tuple[str, ...]


def split_into_sides(players: Sequence[str], count: int | None = None) -> tuple[tuple[str, ...], ...]:
    """Neighbours team up, in pairs as far as four boards allow."""
    usual = len(players) if len(players) <= MOST_SIDES else min(MOST_SIDES, len(players) // 2)
    count = min(count or usual, len(players))
    edges = [-(-len(players) * side // count) for side in range(count + 1)]
    return tuple(tuple(players[edges[side] : edges[side + 1]]) for side in range(count))


def roll_for_start(rng: random.Random, sides: int) -> list[dict[int, int]]:
    """Each round's rolls by side. The last round has one highest roll."""
    rounds: list[dict[int, int]] = []
    rolling = list(range(sides))
    while len(rolling) > 1:
        rounds.append(rolls := {side: rng.randint(1, 6) for side in rolling})
        rolling = [side for side in rolling if rolls[side] == max(rolls.values())]
    return rounds


def roll_timer_die(
    rng: random.Random, faces: Sequence[TimerFace], game: AtoZGame, *, reroll_empty_hand: bool
) -> TimerFace:
    if reroll_empty_hand and not game.targets:
        faces = [face for face in faces if face is not TimerFace.HAND]
    if game.turns_each is not None and _missed_its_own_turn(game):
        faces = [face for face in faces if face in _OWN_TURNS] or faces
    return rng.choice(faces)


def _missed_its_own_turn(game: AtoZGame) -> bool:
    """With few turns to play, a run of Hands and Chips would lose a side the game before it had answered for itself."""
    faces = [each.turn.face for each in game.finished if each.turn.side == game.on_turn]
    return bool(faces) and faces[-1] not in _OWN_TURNS


def draw_category(
    rng: random.Random,
    deck: Sequence[CategoryCard],
    game: AtoZGame,
    alive: Callable[[str], bool],
    own: Collection[str] = (),
) -> tuple[CategoryCard, int]:
    """A card and the category die's number. `alive` says whether a category could change a space."""
    plays, turned = Counter(game.played), set(game.turned)
    wished = own if rng.random() < OWN_CATEGORY_CHANCE else ()
    draws = [(card, place) for card in deck for place in range(len(card))]
    rng.shuffle(draws)

    def lateness(draw: tuple[CategoryCard, int]) -> tuple[int, bool, bool]:
        card, place = draw
        return plays[card[place]], card[place] not in wished, card in turned

    draws.sort(key=lateness)
    card, place = next(((card, place) for card, place in draws if alive(card[place])), draws[0])
    return card, place + 1
