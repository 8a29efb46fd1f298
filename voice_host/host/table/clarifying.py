"""What the host says when it is not sure what was meant, or has no idea."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from voice_host.host.phrasebook import Phrasebook, listed
from voice_host.host.plan import comparable
from voice_host.host.table.menu import Menu
from voice_host.host.table.prompts import Choice, Prompt, Reply
from voice_host.host.table.reading import Reading
from voice_host.host.table.stage import Stage
from voice_host.understanding import Certainty, Intent, Interpretation
from voice_host.words.matcher import censor

MOST_REPLIES_SUGGESTED = 2
LINES_BEFORE_A_TIP = 2
MOST_REMINDERS = 2  # in an evening, on one screen
DID_YOU_MEAN = "did_you_mean"


def did_you_mean(
    stage: Stage, reading: Reading, reply: Reply[object], interrupted: Prompt[object], read: Callable[[str], Reading]
) -> Prompt[Intent]:
    """Whoever spoke may shout an answer over it, or put their reply another way. `read` reads one of those."""
    book, seat = stage.book, reply.seat
    choices = tuple(Choice(each, book.label(each), book.hear(each), intent=each) for each in (Intent.YES, Intent.NO))
    if reply.spoken and interrupted.racing and (fits := interrupted.fits):
        answer = Choice(Intent.ANSWER, "", listed=False, spots=partial(_is_an_answer, fits))
        choices += (answer,)
    elif reply.spoken:
        choices += (Choice(Intent.REPEAT, "", listed=False, spots=partial(_is_another_reply, read)),)
    question = stage.line("did_you_mean", request=censor(_request(book, reading)))
    return Prompt(question, choices, (seat,) if seat else None, topic=DID_YOU_MEAN, about=reading.intent)


def _is_an_answer(fits: Callable[[str], bool], line: Interpretation) -> bool:
    is_a_reply = line.intent in (Intent.YES, Intent.NO) and line.certainty is Certainty.SURE
    return not (is_a_reply or line.addressed) and fits(line.text)


def _is_another_reply(read: Callable[[str], Reading], line: Interpretation) -> bool:
    """A yes or a no would leave it open which question was being answered."""
    if line.intent in (Intent.YES, Intent.NO) and line.certainty is Certainty.SURE:
        return False
    reading = read(line.text)
    is_a_reply = reading.for_prompt or (reading.choice is not None and not reading.is_command)
    return is_a_reply and reading.certainty is Certainty.SURE and reading.intent not in (Intent.YES, Intent.NO)


def _request(book: Phrasebook, reading: Reading) -> str:
    if reading.choice and (reading.choice.slot or not reading.choice.intent):
        return reading.choice.label
    wordings = book.section("meant")
    if reading.values and (wording := wordings.get(f"{reading.intent}_named")):
        return str(wording).format(names=listed(reading.values))
    fallback = reading.choice.label if reading.choice else reading.meaning.text if reading.meaning else ""
    return str(wordings.get(str(reading.intent), fallback))


def lost(stage: Stage, menu: Menu, reading: Reading, seat: str | None) -> str:
    """An apology, and two things that can be done now."""
    closed = reading.meaning is not None and reading.meaning.not_now is not None
    apology = stage.line("closed" if closed else "lost")
    if {Intent.YES, Intent.NO} <= {choice.intent for choice in menu.buttons(seat)} and not menu.prompt.racing:
        apology += f" {menu.prompt.question}"  # or they would not know what they were saying yes to
    things = examples(stage, menu, seat, 2)
    return f"{apology} {stage.line('you_could', things=things)}" if things else apology


class TalkReminder:
    """Talk gets no sound, but whoever typed it should see why. Twice running, it was probably a try at the question."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._last: tuple[int, str | None] | None = None  # the question and seat, if the last typed line was talk
        self._unanswered = (0, 0)  # a question, and how many spoken lines have not answered it
        self._given: Counter[str | None] = Counter()

    def start_afresh(self) -> None:
        self._given.clear()

    def tip_after(self, reading: Reading, menu: Menu, question_id: int) -> str:
        """What to say after a spoken line. A question that has a tip gives it once."""
        if reading.choice or reading.for_prompt or not (reading.meaning and menu.prompt.tip):
            return ""
        self._unanswered = (question_id, self._unanswered[1] + 1 if self._unanswered[0] == question_id else 1)
        return f"{menu.prompt.tip} {menu.prompt.question}" if self._unanswered[1] == LINES_BEFORE_A_TIP else ""

    def after(self, reading: Reading, menu: Menu, question_id: int, seat: str | None, *, timed: bool) -> str:
        """What to show for a typed line, if anything."""
        stage, prompt = self._stage, menu.prompt
        is_for_nobody = not (reading.choice or reading.for_prompt or prompt.takes_text)
        is_untimed_turn = (prompt.racing or bool(prompt.tokens)) and not timed
        is_talk = is_for_nobody or (is_untimed_turn and not reading.choice and reading.intent is Intent.TALK)
        again = is_talk and self._last == (question_id, seat)
        self._last = (question_id, seat) if is_talk else None
        if not (is_for_nobody or again):
            return ""
        question = "" if seat else prompt.question
        things = examples(stage, menu, seat, 2) if again else ""
        advice = stage.line("you_could", things=things) if things else ""
        self._given[seat] += 1
        why = stage.line("taken_for_talk") if self._given[seat] <= MOST_REMINDERS else ""
        return " ".join(filter(None, [why, question, advice]))


def examples(stage: Stage, menu: Menu, seat: str | None, count: int, leave_out: Intent | None = None) -> str:
    """Things to say now: replies to the question first, and then requests, drawn afresh each time."""
    replies = [
        choice.label if comparable(choice.label) in choice.phrases else choice.phrases[0]
        for choice in menu.buttons(seat)
        if choice.phrases and not (choice.prefixed or choice.private or choice.saved or menu.prompt.racing)
    ]
    if len(replies) > MOST_REPLIES_SUGGESTED:
        replies = stage.wit.sample(replies, MOST_REPLIES_SUGGESTED)
    wordings = stage.book.section("examples")
    open_now = dict.fromkeys(c.intent for c in menu.choices if menu.is_command(c) and c.intent is not leave_out)
    requests = [stage.wit.choice(wordings[intent]) for intent in open_now if intent in wordings]
    stage.wit.shuffle(requests)
    requests[:1] = [f"{menu.prefix}, {request}" for request in requests[:1]]
    return stage.book.text("between_examples").join([*replies, *requests][:count])
