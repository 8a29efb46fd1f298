"""The computer's turn. It thinks against the clock like anybody else, but its silences are cut short."""

from voice_host.games.atoz import outcomes as o
from voice_host.games.rival import Thought, think
from voice_host.host.atoz.aiming import initial
from voice_host.host.atoz.log import AtoZLog
from voice_host.host.atoz.wording import familiarity, gist, is_one_to_one, letters_of, needs_no_call, sentence_case
from voice_host.host.show import Familiarity
from voice_host.host.table import Prompt, Table
from voice_host.host.word_games.rival import familiar, skill_of
from voice_host.sound.names import Effect
from voice_host.words.children import age_of

CATEGORY_S_HELP_ZIPF = 0.6  # a category brings rarer words to mind than a few letters do
PAUSE_SHARE = 0.5  # of its thinking time, that the table sits through
LONGEST_PAUSE_S = 3.0


async def play_rival_s_turn(table: Table, log: AtoZLog) -> None:
    stage, name = table.stage, log.name(log.turn.side)
    knows_the_tones = familiarity(table, log.game) is Familiarity.KNOWN
    await _announce(table, log)
    while log.game.wanted and not log.turn.over:
        await table.finish_speaking()
        thought = _thought(table, log)
        left_s = round(log.turn.left_s - thought.seconds, 2)
        if stage.voiced:
            pause_s = min(LONGEST_PAUSE_S, PAUSE_SHARE * min(thought.seconds, log.turn.left_s))
            await _pause(table, name, pause_s)
        if left_s <= 0 or not (answers := log.umpire().on_typing(thought.word)):
            log.record(o.TimeUp())
            break
        answer, word = answers[0], sentence_case(thought.word)
        scores = answer.standing is o.AnswerStatus.GOOD and log.game.would_matter(answer)
        log.record(o.Answered(answer, left_s))
        effect, reason = (Effect.CHIME, "") if scores else (Effect.NO_CHANGE, "no change")
        stage.verdict("accept", [answer.text], shown=answer.text, reason=reason, effect=effect)
        stage.say("rival_says" if scores or knows_the_tones else "rival_slips", Word=word, letter=answer.letter.upper())
    await table.finish_speaking()


async def _announce(table: Table, log: AtoZLog) -> None:
    """Its first turn in a game pairs its bleep with its name. After that the bleep will do, where it can be heard."""
    stage, turn = table.stage, log.turn
    assert turn.drawn
    brief = is_one_to_one(table, log.game)
    await table.finish_speaking()
    stage.play(Effect.RIVAL)
    if turn.target is not None:
        key = "rival_s_hand" if needs_no_call(table, log.game, "hand") else "category"
    else:
        introduced = any(each.turn.side == turn.side and each.turn.drawn for each in log.game.finished)
        key = "category" if brief and introduced and stage.voiced else "rival_s_category"
    stage.say(key, side=log.name(turn.side), category=gist(turn.drawn) if brief else turn.drawn.title)


async def _pause(table: Table, name: str, seconds: float) -> None:
    """Commands work meanwhile, and talk does not hold it up."""
    until_s = table.clock.interface_s + seconds
    prompt: Prompt[str] = Prompt(table.stage.line("rival_thinks", name=name))
    await table.listen(prompt, window=True, until=lambda: table.clock.interface_s >= until_s)


def _thought(table: Table, log: AtoZLog) -> Thought:
    """Its slip is the usual one: a good answer for a letter that it does not need."""
    skill, wanted = skill_of(log.plan), letters_of(log.game.wanted)
    said = {answer.text for answer in log.turn.answers}
    category = log.umpire().category
    forms = (answer.forms[0] for answer in category.answers if answer.forms[0] not in said)
    known = familiar(forms, skill.rarest_zipf - CATEGORY_S_HELP_ZIPF)
    known.sort(key=lambda form: (category.rank(form), age_of(form)))
    good = [form for form in known if initial(form) in wanted]
    return think(table.rng, skill, good, [form for form in known if initial(form) not in wanted])
