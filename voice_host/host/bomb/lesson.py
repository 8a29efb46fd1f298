"""The lesson: one untimed word for each face of the die, then a bang."""

from dataclasses import replace

from voice_host.games.bomb import outcomes as o
from voice_host.games.letters import Face
from voice_host.host.bomb.fuse import Fuse
from voice_host.host.bomb.log import BombLog
from voice_host.host.table import Table
from voice_host.host.table.questions import choice
from voice_host.sound.names import Effect

PRACTICE_CARDS = (("bo", Face.TICK), ("er", Face.TOCK), ("an", Face.BOOM))
PRACTICE_PATIENCE_S = 20.0
UNHEARD_BEFORE_A_TIP = 2


async def teach(table: Table, log: BombLog) -> None:
    stage = table.stage
    stage.say("lesson_start")
    log.record(o.RoundDrawn(*PRACTICE_CARDS[0], fuse_s=0))
    fuse = Fuse(table, log)
    for letters, face in PRACTICE_CARDS:
        log.record(o.CardReplaced(letters, face))
        stage.say(f"lesson_{face.value}", name=log.round.holder)
        if not await _practise(table, log, fuse):
            return
    stage.say("lesson_bang")
    await table.finish_speaking()
    stage.play(Effect.SOFT_BANG)
    stage.say("lesson_end", name=log.round.holder)


async def _practise(table: Table, log: BombLog, fuse: Fuse) -> bool:
    """Wait for one good word. False means that the table has had enough of the lesson."""
    stage = table.stage
    prompt = replace(fuse.prompt(), choices=(choice(table, "skip_lesson"),))
    await table.finish_speaking(prompt)
    unheard = 0
    while reply := await table.listen(prompt, timeout_s=PRACTICE_PATIENCE_S):
        if reply.value:
            return False
        ruling = fuse.ruling_on(reply)
        fuse.apply(ruling, reply.end_s)
        if ruling.verdict == "accept":
            return True
        if ruling.verdict != "ignore":
            stage.say("lesson_try_again" if ruling.verdict == "refuse" else "again")
        elif reply.spoken and (unheard := unheard + 1) == UNHEARD_BEFORE_A_TIP:
            stage.say("lesson_one_word", name=log.round.holder)
    word = log.example(log.round, stage.wit) or ""
    stage.say("would_have_worked", word=word, Word=word.title())
    return True
