"""The next thing to ask about a move in the making: never more than three whole moves at once."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from itertools import groupby

from voice_host.games.tock.board import colour_of
from voice_host.games.tock.cards import JACK, RANKS, SEVEN
from voice_host.games.tock.moves import steps_owed
from voice_host.games.tock.position import Step, StepKind
from voice_host.host.phrasebook import listed
from voice_host.host.tock.moves.hand import Hand, MoveDraft, Option, Options
from voice_host.host.tock.moves.offers import MOVES_READ_OUT, Offer, Question, either, numbered, unnumbered
from voice_host.host.tock.moves.requests import Shed
from voice_host.host.tock.names import NUMBERS, capital, card_name, text
from voice_host.host.tock.wording import Wording

NAMES_READ_OUT = 4
MOST_SWAP_BUTTONS = 6


def _grouped(options: Options, key: Callable[[Option], Hashable]) -> list[Options]:
    groups: dict[Hashable, list[Option]] = {}
    for option in options:
        groups.setdefault(key(option), []).append(option)
    return [tuple(group) for group in groups.values()]


def _subject(option: Option) -> Hashable:
    step = option.step
    if step.kind is StepKind.ENTER:
        return step.kind, colour_of(step.marble)
    return step.kind if step.kind is StepKind.SWAP else step.marble


def next_question(hand: Hand, wording: Wording, draft: MoveDraft) -> Question:
    builder = _QuestionBuilder(hand, wording, draft)
    return builder.opening() if draft == MoveDraft() else replace(builder.follow_up(), draft=draft)


class _QuestionBuilder:
    def __init__(self, hand: Hand, wording: Wording, draft: MoveDraft) -> None:
        self.hand, self.wording, self.draft = hand, wording, draft
        self.line = wording.stage.line

    def follow_up(self) -> Question:
        draft, hand = self.draft, self.hand
        if draft.shed:
            answers = tuple(
                Offer(text("offer_discard_card", card=name), replace(draft, card=card), brief=name)
                for card, name in zip(hand.ranks, map(card_name, hand.ranks), strict=True)
            )
            return Question("discard", self.line("which_discard"), answers)
        options = hand.options(draft)
        if len({option.card for option in options}) > 1:
            return self._moves(options, (), with_card=True) or self._cards(options, ())
        return self._about_one_card(options)

    def opening(self) -> Question:
        free = self.hand.freedom
        sheds = [Offer(text("offer_discard"), MoveDraft(shed=Shed.DISCARD), ("pass",))] * free.may_discard
        sheds += [Offer(text("offer_throw_in"), MoveDraft(shed=Shed.THROW_IN))] * free.may_throw_in
        if self.hand.unseen:
            cards = [Offer(card_name(card), MoveDraft(card)) for card in RANKS]
            return Question("card", self.line("call_a_card"), (*cards, *sheds))
        options = self.hand.options(self.draft)
        if not sheds and len({option.card for option in options}) == 1 and len(self._heads(options)) > 1:
            inner = next_question(self.hand, self.wording, MoveDraft(options[0].card))
            if len(self.hand.ranks) == 1 and self.wording.exact:
                return inner
            name = card_name(options[0].card)
            lead = self.line("only_card", card=name) if self.wording.exact else f"{capital(name)}."
            return replace(inner, text=f"{lead} {inner.text}")
        question = self._moves(options, sheds, with_card=True) or self._cards(options, sheds)
        if self.wording.exact or len(question.answers) == 1:
            return question
        # By ear, the cards alone are read out. The buttons still give each move.
        names = [*dict.fromkeys(card_name(option.card) for option in options), *(shed.label for shed in sheds)]
        answers = question.answers if len(names) == len(question.answers) else unnumbered(question.answers)
        said = ", ".join(names) if self.wording.terse and not sheds else listed(names, "or")
        asked = f"{capital(said)}?"
        if not options:
            asked = self.line("only_sheds", cards=listed(list(map(card_name, self.hand.ranks)), "or"), question=asked)
        return Question(question.topic, asked, answers)

    def _answer(self, label: str, group: Options, brief: str = "", tells: Step | None = None) -> Offer:
        return Offer(label, replace(self.draft, pool=group, doubted=False), (), brief, tells)

    def _step_answer(self, head: Options, opening: str = "") -> Offer:
        step, wording = head[0].step, self.wording
        if step.kind is StepKind.SWAP and len(head) > 1:
            return self._answer(opening + text("offer_any_swap"), head)
        return self._answer(opening + wording.offer(step), head, opening + wording.spoken_offer(step), step)

    def _heads(self, options: Options) -> list[Options]:
        """Moves that differ only in what is asked later, a jump or the marbles of a swap, count as one."""
        return _grouped(options, lambda o: (o.card, _subject(o), o.step.kind is StepKind.SWAP or o.step.landing))

    def _moves(self, options: Options, sheds: Sequence[Offer], *, with_card: bool) -> Question | None:
        answers = []
        for of_card in _grouped(options, lambda option: option.card):
            card, heads = of_card[0].card, self._heads(of_card)
            if card == SEVEN and with_card and len(heads) > 1 and any(step.count < SEVEN for _, step in of_card):
                move = self.hand.only_move(self.draft, of_card)
                label = self.wording.offer_move(move) if move else text("offer_seven")
                answers.append(self._answer(label, of_card, self.wording.offer_move(move, spoken=True) if move else ""))
            else:
                answers += [self._step_answer(head, f"{card_name(card)}, " * with_card) for head in heads]
        answers += sheds
        if len(answers) > MOVES_READ_OUT:
            return None
        if len(answers) == 1:
            only = replace(answers[0], keys=("yes", "play_it"))
            return Question("move", self.line("only_move", move=only.said), numbered([only]))
        return Question("move", capital(either(answers)), numbered(answers))

    def _cards(self, options: Options, sheds: Sequence[Offer]) -> Question:
        groups = _grouped(options, lambda option: option.card)
        answers = (*(self._answer(card_name(group[0].card), group) for group in groups), *sheds)
        if len(groups) == len(self.hand.ranks) and not sheds:
            return Question("card", self.line("which_card"), answers)
        return Question("card", capital(either(answers)), numbered(answers))

    def _about_one_card(self, options: Options) -> Question:
        if all(option.step.kind is StepKind.SWAP for option in options):
            return self._swap(options)
        if len(self._heads(options)) == 1:
            return self._jump(options)
        subjects = _grouped(options, _subject)
        splitting = options[0].card == SEVEN and any(option.step.count < SEVEN for option in options)
        counts = _grouped(options, lambda option: option.step.count)
        if splitting and len(subjects) == 1 and len(counts) > 1:
            return self._count(counts[::-1])
        listing = None if splitting and len(subjects) > 1 else self._moves(options, (), with_card=False)
        question = listing or self._marble(subjects, splitting)
        return self._shortened(question, options) if self.wording.terse and not splitting else question

    def _shortened(self, question: Question, options: Options) -> Question:
        """A table that knows its marbles need hear only of those that would do something."""
        steps = [head[0].step for head in self._heads(options)]
        notable = [
            capital(f"{self.wording.spoken_offer(step)}?")
            if step.captured or step.reaches_home
            else self.line("could_enter")
            for step in steps
            if step.captured or step.reaches_home or step.kind is StepKind.ENTER
        ]
        swaps = any(step.kind is StepKind.SWAP for step in steps)
        said = " ".join([self.line("eleven_or_swap_brief" if swaps else "which_marble"), *notable])
        if len(said) >= len(question.text):
            return question
        answers = unnumbered(question.answers)
        if len(notable) == 1:  # "Bravo Home?" may be answered yes
            answers = tuple(
                replace(each, keys=("yes",))
                if each.tells and (each.tells.captured or each.tells.reaches_home)
                else each
                for each in answers
            )
        return replace(question, text=said, answers=answers)

    def _marble(self, subjects: Sequence[Options], splitting: bool) -> Question:
        def answer(group: Options) -> Offer:
            step = group[0].step
            if step.kind is StepKind.SWAP:
                return self._answer(text("offer_any_swap"), group)
            name = self.wording.marble(step.marble)
            if step.kind is StepKind.ENTER:
                name = self.wording.spoken_offer(replace(step, captured=()))
            if splitting or len(self._heads(group)) > 1:
                return self._answer(name, group)
            return replace(self._step_answer(group), brief=name)

        answers = list(map(answer, subjects))
        said = capital(either(answers)) if len(answers) <= NAMES_READ_OUT + 1 else self.line("which_marble")
        if splitting and self.wording.terse and not self.draft.done:
            said = self.line("who_first")
        elif splitting:
            said = f"{self._left() or self.line('seven_steps')} {said}"
        elif subjects[0][0].card == JACK and subjects[-1][0].step.kind is StepKind.SWAP:
            said = self.line("eleven_or_swap", marbles=listed([each.said for each in answers[:-1]], "or"))
            home = [step.marble for group in subjects for _, step in group if step.reaches_home]
            said += "".join(f" {text('could_get_home', card=self.wording.marble(each))}" for each in home[:1])
        return Question("marble", said, numbered(answers))

    def _left(self) -> str:
        return capital(text("steps_left", steps=NUMBERS[steps_owed(SEVEN, self.draft.done)])) if self.draft.done else ""

    def _count(self, groups: Sequence[Options]) -> Question:
        counts = [group[0].step.count for group in groups]
        words = [NUMBERS[count] for count in counts]
        in_a_row = len(counts) > MOVES_READ_OUT and counts[-1] - counts[0] == len(counts) - 1
        choices = text("count_range", least=words[0], most=words[-1]) if in_a_row else listed(words, "or")
        said = self.line("how_many", marble=self.wording.marble(groups[0][0].step.marble), counts=choices)
        answers = []
        for word, group in zip(words, groups, strict=True):
            results = listed([self.wording.offer(head[0].step) for head in self._heads(group)], "or")
            answers.append(self._answer(f"{word}: {results}", group, word, group[0].step))
        return Question("count", f"{self._left()} {said}".strip(), tuple(answers))

    def _jump(self, options: Options) -> Question:
        wording, now, first = self.wording, self.hand.now(self.draft), options[0].step

        def answer(option: Option) -> Offer:
            step = option.step
            said = wording.jump(step) if step.jumps else text("offer_stay")
            return self._answer(wording.taking(said, step), (option,), said, step)

        if not wording.exact and not first.jumps:  # only the jumps worth making are read out
            nearest = min(options, key=lambda option: now.after([option.step]).steps_left(first.marble))
            worthwhile = [each for each in options[1:] if each == nearest or each.step.end in now.track]
            ways = [
                wording.taking(f"{wording.jump(step)}, {wording.to_go(step.marble, step.end)}", step)
                for _, step in worthwhile
            ]
            said = self.line("jump_or_stay", jumps="; ".join(ways)) if ways else self.line("stay_is_best")
            read_out = numbered(list(map(answer, [*worthwhile, options[0]])))
            if not worthwhile:
                read_out = (replace(read_out[0], keys=("yes",)),)
            elif len(worthwhile) == 1:
                read_out = (replace(read_out[0], keys=(*read_out[0].keys, "that_jump")), *read_out[1:])
            rest = (answer(each) for each in options[1:] if each not in worthwhile)
            whose = f"{wording.marble(first.marble)}: " if self.draft.done else ""  # a seven's next part
            return Question("jump", whose + capital(said), (*read_out, *rest))
        jumps = [step for _, step in options if step.jumps]
        sitters = [
            text("jump_occupied", marble=wording.owned(now.track[step.end]), place=wording.space(step.end))
            for step in jumps
            if step.end in now.track
        ]
        key = "stay_or_jump" if len(jumps) < len(options) else "jump_where"
        lands = text("lands_on", marble=wording.marble(first.marble), place=wording.space(first.landing))
        said = " ".join([lands, self.line(key, colours=listed(list(map(wording.jump_colour, jumps)), "or")), *sitters])
        return Question("jump", said, numbered(list(map(answer, options))))

    def _swap_brief(self, marble: int, chosen: int | None) -> str:
        """Once one marble is chosen, what matters is where the swap leaves the player's own."""
        wording, places = self.wording, self.hand.now(self.draft).places
        if chosen is None or self.hand.colour not in map(colour_of, (marble, chosen)):
            return f"{wording.marble(marble)}, {wording.to_go(marble, places[marble])}"
        own, other = (chosen, marble) if colour_of(chosen) == self.hand.colour else (marble, chosen)
        return text("brief_swap", marble=wording.marble(marble), to_go=wording.to_go(own, places[other]))

    def _swap(self, options: Options) -> Question:
        wording, now = self.wording, self.hand.now(self.draft)
        with_marble: dict[int, list[Option]] = {}
        for option in options:
            for marble in (option.step.marble, option.step.other):
                with_marble.setdefault(marble, []).append(option)
        chosen = next((marble for marble, swaps in with_marble.items() if len(swaps) == len(options)), None)
        marbles = sorted(set(with_marble) - {chosen}, key=lambda each: (colour_of(each) != self.hand.colour, each))
        with_colour = {
            colour: tuple(dict.fromkeys(swap for marble in own for swap in with_marble[marble]))
            for colour, own in groupby(marbles, colour_of)
        }
        if len(marbles) > MOST_SWAP_BUTTONS:  # then one colour's marbles will do, if it is in every swap
            common = [colour for colour, swaps in with_colour.items() if len(swaps) == len(options)]
            marbles = [marble for marble in marbles if colour_of(marble) in common[:1]]
        answers = []
        for marble in marbles:
            label = f"{wording.marble(marble)} {wording.standing(now, marble)}"
            brief = "" if wording.exact else self._swap_brief(marble, chosen)
            answers.append(self._answer(label, tuple(with_marble[marble]), brief))
        answers = answers or [
            self._answer(text("offer_colour", colour=wording.colours[colour]), swaps)
            for colour, swaps in with_colour.items()
        ]
        said = self.line("swap_which") if chosen is None else self.line("swap_with", marble=wording.marble(chosen))
        if len(answers) <= MOVES_READ_OUT:
            said += f" {either(answers)}"
        return Question("swap", said, numbered(answers))
