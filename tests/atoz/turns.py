"""Games of A to Z that start at a chosen moment."""

from tests.harness import STEP_S, Party
from voice_host.games.atoz import outcomes as o
from voice_host.games.atoz.game import SPACES_25, AtoZGame
from voice_host.paths import home_folder
from voice_host.sound.names import Effect

ONLY_30S = "30,30,30,30,30,30"


def all_but(letters):
    return "".join(space[0] for space in SPACES_25 if not set(space) & set(letters))


def good(text):
    return o.Answered(o.GivenAnswer(o.AnswerStatus.GOOD, text, text[0], text))


def drawn(category, tries=None):
    return o.CategoryDrawn((category,), (category.capitalize(),), 1, tries)


def boards(teams, covered=(), *, all_26=False):
    """A log in which each side has had one turn, and covered its letters."""
    log = [o.Seated(tuple(tuple(team.split("+")) for team in teams), all_26=all_26)]
    for letters in [*covered, *[""] * len(teams)][: len(teams)]:
        log += [o.Rolled(o.TimerFace.LONG), drawn("earlier"), *map(good, letters), o.TurnEnded()]
    return log


def folded(log):
    game = AtoZGame()
    for outcome in log:
        game = game.after(outcome)
    return game


def turn(face="15", category="nuts", *, teams=("Ana", "Ben"), covered=(), rules=None, children=(), **options):
    """The first side's turn, just rolled. Later turns are 30 s of the same category."""
    rules = {"timer_die": ONLY_30S, "categories": category, "dead_category": "play", **(rules or {})}
    log = [*boards(teams, covered, all_26=rules.get("board") == "all_26"), o.Rolled(o.TimerFace(face))]
    players = [name for team in teams for name in team.split("+")]
    return Party.playing("atoz", players, rules, children=children, outcomes=log, **options)


def own_category(name, *lines):
    folder = home_folder() / "categories"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.txt").write_text("\n".join(lines), encoding="utf-8")
    return name


def covered_on(party, side=0):
    return "".join(sorted(party.narrator.log.game.covered(side)))


def on_turn(party):
    log = party.narrator.log
    return log.name(log.game.turn.side)


def wait_for_buzzer(party):
    """How long it took."""
    started_s, before = party.now_s, party.effects.count(Effect.BUZZER)
    while party.effects.count(Effect.BUZZER) == before:
        assert party.now_s < started_s + 100
        party.wait(STEP_S)
    return party.now_s - started_s
