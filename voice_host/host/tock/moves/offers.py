"""A question about a move, and the answers that it offers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from voice_host.games.tock.position import Step
from voice_host.host.phrasebook import listed
from voice_host.host.tock.moves.hand import MoveDraft
from voice_host.host.tock.names import text

MOVES_READ_OUT = 3
ORDINALS = ("first", "second", "third")


@dataclass(frozen=True)
class Offer:
    label: str  # on its button, with the result
    draft: MoveDraft
    keys: tuple[str, ...] = ()  # phrasebook entries that pick it, besides the words of a move
    brief: str = ""  # how it is read out, if not by its label
    tells: Step | None = None  # the step that its label describes in full

    @property
    def said(self) -> str:
        return self.brief or self.label


@dataclass(frozen=True)
class Question:
    topic: str  # card, move, marble, count, jump, swap, discard, hint or confirm
    text: str
    answers: tuple[Offer, ...]
    draft: MoveDraft = field(default_factory=MoveDraft)  # what a reply in other words builds on


def numbered(answers: Sequence[Offer]) -> tuple[Offer, ...]:
    """Answers that are read out can be picked as "first", "second" or "third"."""
    if len(answers) > len(ORDINALS):
        return tuple(answers)
    return tuple(replace(answer, keys=(*answer.keys, key)) for answer, key in zip(answers, ORDINALS, strict=False))


def unnumbered(answers: Sequence[Offer]) -> tuple[Offer, ...]:
    return tuple(replace(answer, keys=()) for answer in answers)


def either(answers: Sequence[Offer]) -> str:
    """As a question. The longer the choices, the longer the pause between them."""
    labels = [answer.said for answer in answers]
    if len(labels) == 1 or all(len(label.split()) <= 2 and "," not in label for label in labels):
        return listed(labels, "or") + "?"
    pause = "; " if any("," in label for label in labels) else ", "
    return pause.join([*labels[:-1], text("last_choice", choice=labels[-1])]) + "?"


def yes_or_no(said: str, yes: MoveDraft, no: MoveDraft, also_yes: tuple[str, ...] = ()) -> Question:
    answers = Offer(text("offer_yes"), yes, ("yes", *also_yes)), Offer(text("offer_no"), no, ("no",))
    return Question("confirm", said, answers)
