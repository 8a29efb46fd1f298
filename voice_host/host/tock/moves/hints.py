"""The best moves, three at a time."""

from dataclasses import replace

from voice_host.games.tock import bots
from voice_host.games.tock.outcomes import Discarded, Played, TockTurn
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


def _suggestion(wording: Wording, turn: TockTurn) -> Offer:
    if isinstance(turn, Played):
        move = turn.move
        brief = wording.offer_move(move, spoken=True)
        return Offer(wording.offer_move(move), MoveDraft(move.card, move.steps), brief=brief)
    if isinstance(turn, Discarded):
        return Offer(text("offer_discard_card", card=card_name(turn.card)), MoveDraft(turn.card, shed=Shed.DISCARD))
    return Offer(text("offer_throw_in"), MoveDraft(shed=Shed.THROW_IN))
