"""The start of a game: its tune, how long it will take, and who has a title to defend."""

from voice_host.host.narrator import Narrator
from voice_host.host.phrasebook import Phrasebook
from voice_host.host.saving import saves
from voice_host.host.spec import GameSpec
from voice_host.sound.names import Effect

LONG_GAME_MINUTES = 30


def open_game(game: GameSpec, narrator: Narrator) -> None:
    table, plan = narrator.table, narrator.log.plan
    stage = table.stage
    stage.memory.count_game()
    stage.play(Effect.OPENING)
    if game.minutes:
        minutes = game.minutes(plan)
        stage.say("takes_about", game=game.title, time=spoken_length(stage.book, minutes))
        if minutes >= LONG_GAME_MINUTES and not stage.games_known:
            stage.say("can_finish_early")
    if table.settings.detail != "short" and narrator.log.rules["length"] == "full":
        winners, alone = saves.last_winners(game.id), len(plan.players) == 1
        defending = len(winners) == 1 and winners[0] in plan.players and not alone
        key = "opening_defending" if defending else "opening_alone" if alone else "opening"
        stage.say_text(stage.joke(key, brief=alone, name=winners[0] if defending else plan.players[0]))


def spoken_length(book: Phrasebook, minutes: float) -> str:
    """Rounded as a person would."""
    step = 1 if minutes < 10 else 5 if minutes < 55 else 30
    hours, rest = divmod(max(1, step * round(minutes / step)), 60)
    if not hours:
        return book.counted(rest, "minute")
    return book.text(("one_hour" if hours == 1 else "hours") + ("_and_a_half" if rest else ""), hours=hours)
