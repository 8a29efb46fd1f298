"""What matters in a position or a move, for players who cannot see the board."""

from collections.abc import Iterator

from voice_host.games.tock.board import colour_of, marbles_of, on_track
from voice_host.games.tock.cards import JACK
from voice_host.games.tock.position import Move, Step, StepKind
from voice_host.games.tock.threats import threats
from voice_host.host.phrasebook import listed
from voice_host.host.tock.moves.hand import Hand, MoveDraft
from voice_host.host.tock.names import NUMBERS, capital, card_name, text
from voice_host.host.tock.wording import NEAR_STEPS, Wording

WORTH_A_WORD_STEPS = 2 * NEAR_STEPS  # from Home: to lose a marble this near hurts


def outlook(wording: Wording, hand: Hand) -> str:
    """One new thing that a glance at the board would show: a way Home, a good capture, a danger or a block."""
    own_turns = (before for before, turn, _ in wording.game.history() if before.colour(turn.seat) == hand.colour)
    before = next(own_turns, None)
    for said in _sights(wording, hand):
        if not before or said not in _sights(wording, Hand(before.position, hand.colour, before.hand(before.turn))):
            return said
    return ""


def _sights(wording: Wording, hand: Hand) -> Iterator[str]:
    position = hand.position
    near_home = {marble for marble in position.track.values() if position.steps_left(marble) <= WORTH_A_WORD_STEPS}
    options = hand.options(MoveDraft()) if len(hand.freedom.playable) > 1 else ()  # one card's moves are read out
    for card, step in options:
        if step.reaches_home:
            yield capital(text("could_get_home", card=card_name(card)))
    for card, step in options:
        colours = list(map(colour_of, step.captured))
        if near_home & set(step.captured) and not any(position.friends(hand.colour, each) for each in colours):
            yield capital(text("could_take", card=card_name(card), name=wording.owner(step.captured[-1])))
    if near_home & set(marbles_of(hand.colour)):
        for marble in sorted(near_home & threats(position, hand.colour).keys()):
            yield text("in_danger", marble=wording.marble(marble))
    is_near = any(position.steps_left(marble) <= NEAR_STEPS for marble in near_home & set(marbles_of(hand.colour)))
    if is_near and (blocker := position.blocks_home(hand.colour)) is not None:
        yield text("blocks_the_way", marble=wording.marble(blocker))


def own_move(wording: Wording, move: Move) -> str:
    """A person's move, to follow the name of its card, so that a misheard one is noticed."""
    said = "; ".join(_own_step(wording, step, split=len(move.steps) > 1) for step in move.steps)
    victims = listed(list(map(wording.marble, move.captured)))
    return f"{said}. {text('takes', marbles=victims)}" if victims else f"{said}."


def is_plain(wording: Wording, move: Move) -> bool:
    """Whether there is no more to tell than which marble moved."""
    return own_move(wording, move) == f"{wording.marble(move.steps[0].marble)}."


def _own_step(wording: Wording, step: Step, *, split: bool) -> str:
    name = wording.marble(step.marble)
    if step.kind is StepKind.ENTER:
        return text("comes_out", marble=name)
    if step.reaches_home:
        return text("brief_home", marble=name)
    if step.kind is StepKind.SWAP:
        to_go = wording.to_go(step.marble, step.end)
        return text("swaps_with", marble=name, other=wording.marble(step.other), to_go=to_go)
    if split:
        name = f"{name} {NUMBERS[step.count]}"
    elif step.count == JACK:  # which might have been a swap
        name = text("goes_forward", marble=name)
    leaps = step.jumps or step.lap
    near = on_track(step.end) and wording.game.position.steps_left(step.marble) <= NEAR_STEPS
    return f"{name}, {wording.to_go(step.marble, step.end)}" if leaps or near else name


def news(wording: Wording, move: Move) -> Iterator[str]:
    """What others need to hear of a move. Most have nothing."""
    name, colour = wording.game.players[wording.seat].name, wording.game.colour(wording.seat)
    if move.captured:
        yield text("news_takes", name=name, marbles=listed(list(map(wording.owned, move.captured))))
    for step in move.steps:
        if step.kind is StepKind.SWAP:
            for marble, place in ((step.marble, step.end), (step.other, step.origin)):
                if colour_of(marble) != colour:
                    yield text(
                        "news_swaps", name=name, marble=wording.owned(marble), to_go=wording.to_go(marble, place)
                    )
    if move.reaches_home:
        yield text("news_home", name=name)
