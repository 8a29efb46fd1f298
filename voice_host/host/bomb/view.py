"""The board as JSON. The fuse's length is secret, so it is not here."""

from typing import TypedDict

from voice_host.games.bomb.round import Round
from voice_host.host.bomb.log import BombLog
from voice_host.words.matcher import censor

ScoreView = TypedDict("ScoreView", {"name": str, "cards": int, "in": bool, "computer": bool})


class WordView(TypedDict):
    word: str  # empty if the host is not sure of it
    speaker: str


class ChallengeView(TypedDict):
    challenger: str  # empty until the host knows who
    stage: str


class RoundView(TypedDict):
    letters: str
    face: str
    inside_only: bool
    holder: str
    lit: bool
    exploded: bool
    loser: str | None
    words: list[WordView]
    challenge: ChallengeView | None


class BombView(TypedDict):
    round: int
    rounds: int
    sudden_death: bool
    scores: list[ScoreView]
    card: RoundView | None  # the round in play, or else the one just lost


def bomb_view(log: BombLog, *, lit: bool) -> BombView:
    game = log.game
    shown = game.round or (game.before_penalty.round if game.before_penalty else None)
    still_in = game.players if game.winners else game.order  # nobody is "out" of a game that is over
    return BombView(
        round=min(game.cards, game.cards_taken + (game.round is not None)),
        rounds=game.cards,
        sudden_death=game.contenders is not None and not game.winners,
        scores=[
            {"name": name, "cards": n, "in": name in still_in, "computer": name == game.rival}
            for name, n in game.penalties.items()
        ],
        card=_round(log, shown, lit=lit) if shown else None,
    )


def _round(log: BombLog, shown: Round, *, lit: bool) -> RoundView:
    challenge = shown.challenge
    return RoundView(
        letters=shown.letters.upper(),
        face=shown.face.value,
        inside_only=log.rules["boom"] == "inside_only",
        holder=shown.holder,
        lit=lit and not shown.exploded,
        exploded=shown.exploded,
        loser=None if log.game.round else shown.loser,
        words=[WordView(word=censor(p.word) if p.sure else "", speaker=p.speaker) for p in shown.plays if not p.struck],
        challenge=ChallengeView(challenger=challenge.challenger, stage=challenge.stage.value) if challenge else None,
    )
