"""The best moves, three at a time, and why they are good."""

from dataclasses import replace

from voice_host.games.tock import bots
from voice_host.games.tock.board import colour_of, on_track
from voice_host.games.tock.outcomes import Discarded, Played, TockTurn
from voice_host.games.tock.position import Move, StepKind
from voice_host.host.tock.moves.hand import Hand, MoveDraft
from voice_host.host.tock.moves.offers import MOVES_READ_OUT, Offer, Question, numbered
from voice_host.host.tock.moves.requests import Shed
from voice_host.host.tock.names import BOOK, capital, card_name, text
from voice_host.host.tock.wording import Wording


def hint_questions(hand: Hand, wording: Wording, card: int | None) -> list[Question]:
    """For one card, or for all. With real cards the host cannot tell if the one that was called may be discarded."""
    draft = MoveDraft(card if hand.unseen else None)
    turns = bots.hints(hand.position, wording.seat, (card,) if card else hand.cards)
    offers = [_suggestion(wording, turn) for turn in turns if isinstance(turn, Played) or not card]
    questions = []
    for first in range(0, len(offers), MOVES_READ_OUT):
        answers = numbered(offers[first : first + MOVES_READ_OUT])
        openings = BOOK.lines("hint_ordinals") if len(answers) > 1 else [""]
        said = " ".join(capital(f"{opening}{each.said}.") for opening, each in zip(openings, answers, strict=False))
        answers = (replace(answers[0], keys=(*answers[0].keys, "yes", "play_it")), *answers[1:])
        questions.append(Question("hint", said, answers, draft))
    return questions


def reasons(hand: Hand, wording: Wording, hint: Question, card: int) -> str:
    """For the best hint with that card, or else for the first. They follow the order in which hints are ranked."""
    moves = [each.draft.move for each in hint.answers if each.draft.move]
    if not (move := next((each for each in moves if each.card == card), next(iter(moves), None))):
        return text("reason_no_move")
    return capital(f"{wording.offer_move(move, spoken=True)}: {_reason(hand, wording, move)}")


def _reason(hand: Hand, wording: Wording, move: Move) -> str:
    position, first = hand.position, move.steps[0]
    if position.after(move.steps).has_won(hand.colour):
        return text("reason_wins")
    if move.reaches_home:
        return text("reason_home")
    if any(not position.friends(hand.colour, colour_of(marble)) for marble in move.captured):
        return text("reason_captures")
    if first.kind is StepKind.ENTER:
        return text("reason_enters")
    if (steps := bots.distance_gained(position, hand.colour, move)) <= 0:
        return text("reason_no_gain")
    gain = text("reason_gains", steps=BOOK.counted(steps, "step"))
    if len(move.steps) > 1 or not on_track(first.end):
        return gain
    way = "reason_backs" if first.count < 0 and not first.jumps else "reason_ends"
    return f"{gain} {text(way, marble=wording.marble(first.marble), to_go=wording.to_go(first.marble, first.end))}"


def _suggestion(wording: Wording, turn: TockTurn) -> Offer:
    if isinstance(turn, Played):
        move = turn.move
        brief = wording.offer_move(move, spoken=True)
        return Offer(wording.offer_move(move), MoveDraft(move.card, move.steps), brief=brief)
    if isinstance(turn, Discarded):
        return Offer(text("offer_discard_card", card=card_name(turn.card)), MoveDraft(turn.card, shed=Shed.DISCARD))
    return Offer(text("offer_throw_in"), MoveDraft(shed=Shed.THROW_IN))
