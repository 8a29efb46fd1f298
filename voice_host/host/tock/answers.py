"""Answers about the board. None of them spends a turn."""

import math
from collections import defaultdict
from itertools import takewhile

from voice_host.games.tock.board import BASE, MARBLES_EACH, colour_of, in_home, marbles_of, on_track
from voice_host.games.tock.cards import RANKS, SEVEN, UNSEEN
from voice_host.games.tock.game import TockGame
from voice_host.games.tock.moves import movers
from voice_host.games.tock.outcomes import ThrewIn
from voice_host.games.tock.position import Step, StepKind
from voice_host.games.tock.threats import threats
from voice_host.host.phrasebook import listed
from voice_host.host.tock.moves.hand import Hand, MoveDraft
from voice_host.host.tock.moves.offers import MOVES_READ_OUT
from voice_host.host.tock.moves.questions import next_question
from voice_host.host.tock.moves.refusals import why_not
from voice_host.host.tock.moves.requests import MoveRequest
from voice_host.host.tock.names import BOOK, NUMBERS, capital, card_name, card_names, text
from voice_host.host.tock.wording import NEAR_STEPS, Wording

NEIGHBOURS_READ_OUT = 5


def where_i_am(wording: Wording) -> str:
    return " ".join([_own_marbles(wording), *_blocking(wording, within=NEAR_STEPS)])


def _own_marbles(wording: Wording) -> str:
    game = wording.game
    own = whereabouts(wording, wording.seat, named=wording.guessed)
    partner = game.seat_of(movers(game.position, game.colour(wording.seat))[0])
    return own if partner == wording.seat else f"{own} {whereabouts(wording, partner)}"


def _blocking(wording: Wording, within: float = math.inf) -> list[str]:
    """The marble that shuts the way into Home, if another is so near."""
    position = wording.game.position
    colour = movers(position, wording.game.colour(wording.seat))[0]
    steps = (position.steps_left(marble) for marble in position.track.values() if colour_of(marble) == colour)
    if (blocker := position.blocks_home(colour)) is None or min(steps, default=math.inf) > within:
        return []
    return [
        wording.stage.line("blocks_home", marble=wording.marble(blocker), place=wording.space(position.places[blocker]))
    ]


def whereabouts(wording: Wording, seat: int, *, named: bool = True) -> str:
    position, colour = wording.game.position, wording.game.colour(seat)
    sentences = [f"{wording.game.players[seat].name}, {wording.colours[colour]}:"] if named else []
    if position.finished(colour):
        return " ".join([*sentences, text("all_home")])
    for marble in marbles_of(colour):
        if (place := position.places[marble]) != BASE:
            where = text("in_place" if in_home(place) else "on_place", place=wording.place_and_distance(marble, place))
            if on_track(place) and not wording.exact:
                where = f"{wording.standing(position, marble)}, {wording.to_go(marble, place)}"
            sentences.append(f"{wording.bare(marble)} {where}.")
    if waiting := position.places_of(colour).count(BASE):
        sentences.append(capital(text("count_in_base", count=NUMBERS[waiting])))
    return " ".join(sentences)


def where_marble_is(wording: Wording, marble: int) -> str:
    position = wording.game.position
    name, standing = wording.marble(marble), wording.standing(position, marble)
    if not on_track(position.places[marble]):
        return text("marble_is", marble=name, standing=standing)
    steps = BOOK.counted(position.steps_left(marble), "step")
    return text("marble_is_out", marble=name, standing=standing, steps=steps)


def cards_of(wording: Wording, seat: int) -> str:
    hand, name = wording.game.hand(seat), wording.game.players[seat].name
    if hand and UNSEEN not in hand:
        return text("holds_cards", name=name, cards=card_names(hand))
    return text("has_cards", name=name, cards=BOOK.counted(len(hand), "card"))


def neighbours(wording: Wording, marble: int) -> str:
    position = wording.game.position
    board, here = position.board, position.places[marble]
    if not on_track(here):
        return where_marble_is(wording, marble)
    near = [
        (steps, way, other)
        for space, other in position.track.items()
        for steps, way in ((board.ahead(here, space), "near_ahead"), (board.ahead(space, here), "near_behind"))
        if 0 < steps <= NEAR_STEPS
    ]
    if not near:
        return wording.stage.line("nobody_near", marble=wording.marble(marble))
    sentences = [
        text(way, marble=wording.marble(other), steps=NUMBERS[steps])
        + text("near_on_start") * position.on_own_start(other)
        + "."
        for steps, way, other in sorted(near)
    ]
    further = len(sentences) - NEIGHBOURS_READ_OUT
    return " ".join(sentences[:NEIGHBOURS_READ_OUT] + [text("near_more", count=further)] * (further > 0))


def blockades(wording: Wording) -> str:
    position = wording.game.position
    held = [
        text("who_on", who=wording.owner(marble), place=wording.space(space))
        for space, marble in sorted(position.track.items())
        if position.on_own_start(marble) and position.rules.specials == "on"
    ]
    return wording.stage.line("blockades" if held else "no_blockades", blockades=listed(held))


def who_is_on(wording: Wording, space: int) -> str:
    track, place = wording.game.position.track, wording.space(space)
    if space not in track:
        return text("nobody_on", place=place)
    return text("who_on", who=wording.owned(track[space]), place=place) + "."


def eights(wording: Wording) -> str:
    position = wording.game.position
    sentences = [who_is_on(wording, space) for space in position.board.eights if space in position.track]
    return " ".join(sentences) or wording.stage.line("eights_empty")


def next_eights(wording: Wording) -> str:
    """How far each of the player's marbles is from one."""
    position = wording.game.position
    board, colour = position.board, movers(position, wording.game.colour(wording.seat))[0]
    out = [marble for marble in marbles_of(colour) if on_track(position.places[marble])]
    gaps = {
        each: min(board.ahead(position.places[each], eight) or board.size for eight in board.eights) for each in out
    }
    said = [text("next_eight", marble=wording.marble(each), steps=BOOK.counted(gaps[each], "step")) for each in out]
    return " ".join(said) or where_i_am(wording)


def everyone(wording: Wording) -> str:
    """From the leader down: how many are Home, and how far the others have to go."""
    position, sentences = wording.game.position, []
    for colour in (colour for team in position.standings for colour in team):
        running = sorted(
            (each for each in marbles_of(colour) if each in position.track.values()), key=position.steps_left
        )
        homes, waiting = position.homes(colour), position.places_of(colour).count(BASE)
        parts = [
            *[text("count_home", count=NUMBERS[homes])] * bool(homes),
            *(f"{wording.bare(each)} {_how_far(wording, each)}" for each in running),
            *[text("all_in_base")] * (waiting == MARBLES_EACH),
        ]
        sentences.append(f"{wording.game.name_of(colour)}: {', '.join(parts)}.")
    return " ".join(sentences)


def _how_far(wording: Wording, marble: int) -> str:
    position = wording.game.position
    return wording.standing(position, marble) if wording.exact else wording.to_go(marble, position.places[marble])


def safety(wording: Wording) -> str:
    position = wording.game.position
    dangers = threats(position, movers(position, wording.game.colour(wording.seat))[0])
    said = [_threat(wording, marble, step) for marble, step in sorted(dangers.items())]
    return " ".join(said) or wording.stage.line("all_safe")


def _threat(wording: Wording, marble: int, step: Step) -> str:
    name, rival = wording.marble(marble), wording.marble(step.marble)
    if step.kind is StepKind.ENTER:
        return text("danger_on_start", marble=name, name=wording.owner(step.marble))
    board, place = wording.game.position.board, wording.game.position.places[marble]
    if step.jumps and place == step.end:
        return text("danger_on_eight", marble=name, rival=rival)
    if step.count < 0:
        return text("danger_ahead", marble=name, rival=rival)
    return text("danger_behind", marble=name, rival=rival, steps=NUMBERS[board.ahead(step.origin, place)])


def targets(wording: Wording) -> str:
    """Whom the player could take with the right card. It says nothing of the cards that they hold."""
    position, colour = wording.game.position, wording.game.colour(wording.seat)
    hand, said = Hand(position, colour, RANKS), {}
    for card, step in sorted(hand.options(MoveDraft()), key=lambda option: (option.step.jumps, option.card == SEVEN)):
        for victim in step.captured:
            if not position.friends(colour, colour_of(victim)) and victim not in said:
                marble, other = wording.marble(step.marble), wording.marble(victim)
                said[victim] = text("target", marble=marble, other=other, card=card_name(card))
    return " ".join(said.values()) or wording.stage.line("no_targets")


def sitting_out(wording: Wording) -> str:
    """Who has thrown in, while the others still hold cards."""
    game = wording.game
    this_deal = takewhile(lambda turn: any(turn[2].hands), game.history())
    names = [game.players[turn.seat].name for _, turn, _ in this_deal if isinstance(turn, ThrewIn)]
    return wording.stage.line("sitting_out", names=listed(names)) if names else wording.stage.line("nobody_sits_out")


def way_home(wording: Wording) -> str:
    """With any card, held or not."""
    position, line = wording.game.position, wording.stage.line
    cards: dict[int, dict[str, None]] = defaultdict(dict)
    for card, step in Hand(position, wording.game.colour(wording.seat), RANKS).options(MoveDraft()):
        if step.reaches_home:
            cards[step.marble][card_name(card)] = None
    ways = [line("gets_home", marble=wording.marble(each), cards=listed([*cards[each]], "or")) for each in cards]
    ways = ways or [line("nobody_gets_home"), _own_marbles(wording)]
    return " ".join([line("exact_count"), *_blocking(wording), *ways])


def goal(wording: Wording) -> str:
    position = wording.game.position
    return wording.stage.line("goal_teams" if len(position.teams[0]) > 1 else "goal", count=NUMBERS[position.goal])


def standings(wording: Wording) -> str:
    position, sentences = wording.game.position, []
    for team in position.standings:
        homes = sum(map(position.homes, team))
        out = sum(colour_of(marble) in team for marble in position.track.values())
        counts = [text(key, count=NUMBERS[n]) for n, key in ((homes, "count_home"), (out, "count_on_track")) if n]
        sentences.append(f"{wording.side(team)}: {', '.join(counts) or text('all_in_base')}.")
    return " ".join([_lead(wording), *sentences])


def why_they_won(wording: Wording) -> str:
    """What parted the winners from the next side."""
    position = wording.game.position
    (first, (marbles, steps)), (second, (their_marbles, their_steps)), *_ = position.standings.items()
    key = "won_on_marbles" if marbles < their_marbles else "won_on_steps" if steps < their_steps else "dead_heat"
    is_alone = key == "won_on_marbles" and their_marbles == position.goal * len(first) and len(position.standings) > 2
    homes, their_homes = (NUMBERS[position.goal * len(first) - left] for left in (marbles, their_marbles))
    return wording.stage.line(
        key,
        first=wording.side(first),
        second=text("the_rest") if is_alone else wording.side(second),
        homes=homes,
        their_homes=their_homes if their_homes != NUMBERS[0] else text("none_home"),
        steps=BOOK.counted(their_steps - steps, "step"),
    )


def _lead(wording: Wording) -> str:
    first, *level = wording.game.position.leaders
    return text("level" if level else "team_leads" if len(first) > 1 else "leads", names=wording.side(first))


def turns_left(game: TockGame) -> int:
    """In the last round."""
    return sum(max(0, len(hand) - (game.cards_kept or 0)) for hand in game.hands)


def progress(wording: Wording) -> str:
    game, line = wording.game, wording.stage.line
    if game.cards_kept is not None:
        return line("turns_left", turns=BOOK.counted(turns_left(game), "tock_turn"))
    team, (marbles, _) = next(iter(game.position.standings.items()))
    return line("marbles_left", names=wording.side(team), marbles=BOOK.counted(marbles, "marble"))


def what_if(wording: Wording, request: MoveRequest) -> str:
    """Any card may be supposed, held or not, so the answer says nothing of the hand."""
    game, line = wording.game, wording.stage.line
    if request.card is None or request.shed:
        return line("what_if_what")
    hand = Hand(game.position, game.colour(wording.seat), RANKS)
    draft = hand.narrow(MoveDraft(), request)
    if draft is None:
        return why_not(hand, wording, MoveDraft(), request)
    if move := draft.move:
        return line("what_if", card=card_name(move.card), report=wording.report(move))
    question = next_question(hand, wording, draft)
    options = hand.options(draft)
    if question.topic == "jump":
        return line("what_if_jump", move=wording.offer(options[0].step))
    swaps = any(option.step.kind is StepKind.SWAP for option in options)
    if len(question.answers) > MOVES_READ_OUT or (question.topic != "move" and (swaps or len(options) > 1)):
        return line("what_if_many")
    return line("what_if_choices", moves=listed([answer.label for answer in question.answers], "or"))
