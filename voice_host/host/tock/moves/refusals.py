"""Why a request is illegal, in one sentence."""

from dataclasses import replace

from voice_host.games.tock.board import ABSENT, BASE, colour_of, marbles_of
from voice_host.games.tock.cards import ACE, JACK, KING, SEVEN
from voice_host.games.tock.moves import attempts, movers, steps_owed
from voice_host.games.tock.position import NOBODY, Step, StepKind
from voice_host.games.tock.steps import Refusal, RefusalReason, swap, walk
from voice_host.host.phrasebook import listed
from voice_host.host.tock.moves.hand import Hand, MoveDraft
from voice_host.host.tock.moves.requests import ANY_HOME, STAY, THE_REST, MoveRequest, Part, Shed
from voice_host.host.tock.names import BOOK, card_name
from voice_host.host.tock.wording import Wording


def why_not(hand: Hand, wording: Wording, draft: MoveDraft, request: MoveRequest) -> str:
    line, card = wording.stage.line, request.card or draft.card
    if card and card not in hand.ranks:
        return line("no_such_card", card=card_name(card))
    if shed := request.shed or draft.shed:
        if shed is Shed.DISCARD and hand.freedom.may_discard:
            return line("discard_a_card")
        if shed is Shed.THROW_IN and hand.freedom.may_discard:
            return line("discard_one")
        playable = listed([card_name(each) for each in hand.freedom.playable], "or")
        return line("must_play", cards=playable) if playable else line("must_throw_in")
    draft, parts = replace(draft, card=card), request.parts or (Part(),)
    if len(parts) > 1 and (card != SEVEN or hand.position.rules.specials == "off"):
        return line("no_split" if card != SEVEN else "no_specials")
    if draft.pool and parts[0].marble is None and len({option.step.marble for option in draft.pool}) == 1:
        parts = (replace(parts[0], marble=frozenset([draft.pool[0].step.marble])), *parts[1:])
    draft = replace(draft, pool=None)
    counts = [part.count or 0 for part in parts]
    if card == SEVEN and sum(counts) > (owed := steps_owed(SEVEN, draft.done)):
        return line("too_many_steps", steps=BOOK.counted(owed, "step"))
    for part in parts:
        if not (fitting := hand.fitting(draft, part)):
            return _RefusalExplainer(hand, wording, draft, part).reason()
        draft = replace(draft, done=(*draft.done, fitting[0].step))
    return line("not_legal")


class _RefusalExplainer:
    """For a part that fits no legal step."""

    def __init__(self, hand: Hand, wording: Wording, draft: MoveDraft, part: Part) -> None:
        self.hand, self.wording, self.draft, self.part = hand, wording, draft, part
        self.now, self.movers = hand.now(draft), movers(hand.now(draft), hand.colour, draft.done)
        self.line = wording.stage.line

    def reason(self) -> str:
        part, card = self.part, self.draft.card
        absent = any(self.now.places[marble] == ABSENT for marble in (*(part.marble or ()), *(part.other or ())))
        if absent or frozenset() in (part.marble, part.other):
            return self.line("no_such_marble")
        if part.victim is not None and self.hand.fitting(self.draft, replace(part, victim=None)):
            if not part.victim:
                return self.line("no_such_marble")
            if len(set(map(colour_of, part.victim))) > 1:
                return self.line("no_capture", name=self.line("anybody"))
            victim = min(part.victim)
            name = self.wording.owned(victim) if len(part.victim) == 1 else self.wording.owner(victim)
            return self.line("no_capture", name=name)
        if part.kind is StepKind.SWAP:
            return self._swap()
        ours = [marble for colour in self.movers for marble in marbles_of(colour)]
        marbles = [marble for marble in ours if part.marble is None or marble in part.marble]
        if part.marble and not marbles:
            return self.line("not_yours", marble=self.wording.owned(min(part.marble)))
        if part.kind is StepKind.ENTER:
            if not any(each in (ACE, KING) for each in ([card] if card else self.hand.ranks)):
                return self.line("cannot_enter")
            if not (marbles := [marble for marble in marbles if self.now.places[marble] == BASE]):
                return self.line("not_in_base")
        if part.marble and all(any(step.marble == marble for step in self.draft.done) for marble in marbles):
            return self.line("moved_already", marble=self.wording.marble(marbles[0]))
        return self._movement(marbles)

    def _swap(self) -> str:
        part = self.part
        if self.now.rules.specials == "off":
            return self.line("no_specials")
        if self.draft.card not in (None, JACK) or JACK not in self.hand.ranks:
            return self.line("cannot_swap")
        if part.marble:
            attempt = swap(self.now, min(part.marble), min(part.other or part.marble), self.movers)
            if isinstance(attempt, Refusal) and (part.other or attempt.reason is RefusalReason.NOT_SWAPPABLE):
                return self._said(attempt)
        return self.line("nothing_to_swap")

    def _movement(self, marbles: list[int]) -> str:
        part, draft, wording = self.part, self.draft, self.wording
        cards = [draft.card] if draft.card else self.hand.ranks
        if draft.card == SEVEN:
            count = steps_owed(SEVEN, draft.done) if part.count in (None, THE_REST) else part.count
            tried = [attempt for marble in marbles for attempt in walk(self.now, marble, count or SEVEN)]
        else:
            tried = [attempt for card in cards for attempt in attempts(self.now, self.hand.colour, card)]
        tried = [attempt for attempt in tried if attempt.marble in marbles]
        steps = [attempt for attempt in tried if isinstance(attempt, Step) and attempt.kind is not StepKind.SWAP]
        of_swaps = RefusalReason.NOT_SWAPPABLE, RefusalReason.SAME_COLOUR
        refusals = [attempt for attempt in tried if isinstance(attempt, Refusal) and attempt.reason not in of_swaps]
        refusals.sort(key=lambda refusal: refusal.reason is RefusalReason.IN_BASE)
        if draft.card == SEVEN and any(part.fits(self.now.board, step, step.count) for step in steps):
            return self.line("seven_unfinished" if self.now.rules.specials == "on" else "no_specials")
        hindered = refusals and refusals[0].reason is not RefusalReason.IN_BASE
        if refusals and (not steps or (hindered and part != Part(part.marble))):
            return self._said(refusals[0])
        if not steps or not draft.card:
            return self.line("not_legal")
        name, landing = wording.marble(steps[0].marble), wording.place(steps[0].marble, steps[0].landing)
        if part.jump not in (None, STAY):
            key = "no_jump_there" if steps[0].landing in self.now.board.eights else "no_jump"
        else:
            key = "no_lap" if part.lap else "not_home" if part.destination == ANY_HOME else "lands_elsewhere"
        return self.line(key, marble=name, place=landing)

    def _said(self, refusal: Refusal) -> str:
        wording, values = self.wording, {}
        if refusal.obstacle != NOBODY:
            place = wording.space(self.now.places[refusal.obstacle])
            values = {"obstacle": wording.marble(refusal.obstacle), "place": place}
        if refusal.reason is RefusalReason.SAFE and self.now.places[refusal.marble] == BASE:
            return self.line("start_taken", **values)
        standing = wording.standing(self.now, refusal.marble)
        return self.line(f"refuse_{refusal.reason}", marble=wording.marble(refusal.marble), standing=standing, **values)
