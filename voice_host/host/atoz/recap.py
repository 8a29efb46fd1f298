"""Answers to questions about a turn: what was said, what counted, and what would have."""

from voice_host.games.atoz.game import AtoZGame
from voice_host.games.atoz.outcomes import AnswerStatus, GivenAnswer
from voice_host.games.atoz.turn import Turn
from voice_host.host.atoz.log import AtoZLog
from voice_host.host.atoz.remarks import named_in
from voice_host.host.atoz.wording import sentence_case, shown
from voice_host.host.phrasebook import listed
from voice_host.host.table import Table
from voice_host.words.offensive import censor


async def words_so_far(table: Table, log: AtoZLog) -> None:
    """What came of the answer asked about, or else the good answers of this turn or the last."""
    stage, turns = table.stage, _last_two_turns(log.game)
    for turn, scored in turns:
        if places := named_in(table.request.text, dict(enumerate(turn.answers))):
            answer = turn.answers[places[0]]
            fate = "fitted" if answer.standing is AnswerStatus.GOOD else "did_not_count"
            fate = "counted" if answer.key in [each.key for each in scored] else fate
            stage.say(fate, Word=sentence_case(censor(answer.text)), letter=answer.letter.upper())
            return
    words, earlier_words, *_ = [*(_good_words(turn) for turn, _ in turns), "", ""]
    stage.say("words_so_far" if words else "no_words_so_far", words=words)
    if earlier_words and not words:
        stage.say("last_turn_s_words", words=earlier_words)


async def could_have_said(table: Table, log: AtoZLog) -> None:
    """Only of a turn that is over."""
    stage, game = table.stage, log.game
    over = [(each.turn, each.unchanged) for each in game.finished if each.turn.drawn]
    over += [(game.turn, game.wanted)] if game.turn and game.turn.over else []
    if not over:
        stage.say("nothing_played_yet")
    elif word := log.example(*over[-1], stage.wit):
        stage.say("would_have_worked", word=word, Word=sentence_case(word))
    else:
        stage.say("nothing_would_have_worked")


def _last_two_turns(game: AtoZGame) -> list[tuple[Turn, tuple[GivenAnswer, ...]]]:
    """Of those that had a category, the later first, each with the answers that changed a letter."""
    turns = [(each.turn, each.answers) for each in game.finished]
    turns += [(game.turn, tuple(change.answer for change in game.changes.values()))] if game.turn else []
    return [(turn, scored) for turn, scored in reversed(turns) if turn.drawn][:2]


def _good_words(turn: Turn) -> str:
    words = (shown(answer) for answer in turn.answers if answer.standing is AnswerStatus.GOOD)
    return listed(list(dict.fromkeys(filter(None, words))))
