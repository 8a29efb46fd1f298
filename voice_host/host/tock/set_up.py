"""Who sits where and how cards are held: the plan's rules turned into a table, and the questions that set them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from voice_host.errors import HostError
from voice_host.games.tock.board import COLOUR_NAMES
from voice_host.games.tock.outcomes import Player
from voice_host.games.tock.rules import CHOICES, Rules, rules_from
from voice_host.games.tock.seating import FEWEST_PLAYERS, MOST_PLAYERS, board_for, check_table
from voice_host.host.phrasebook import listed, phrases
from voice_host.host.plan import Plan, comparable
from voice_host.host.table import Choice, Command, Intent, Prompt, Table
from voice_host.host.table.questions import PATIENCE_S, ask, choice, confirm, yes_or_no
from voice_host.host.teams import NAMED_SIDES, TeamPlay, Teams, in_teams, named_sides, sides_just_named
from voice_host.host.tock.names import BOOK, NAMED_CARDS, NUMBERS, USUAL_MARBLE_NAMES, capital, sounds_like_any
from voice_host.understanding import Interpretation
from voice_host.understanding.clauses import reply_clauses
from voice_host.understanding.keywords import asks_for_facts
from voice_host.understanding.tokens import has_phrase
from voice_host.understanding.vocabulary import is_negated

SMALL_BOARD_SEATS = 4
LONGEST_COLOUR_LETTERS = 12
TOGETHER = "against_computer"  # the value of `teams` that puts all the people on one side

# For the estimate of a game's length. bench/tock/talk.py counts the turns.
_TURNS_EACH = {SMALL_BOARD_SEATS: 55, MOST_PLAYERS: 70}  # by the size of the board
_SIMPLE_RULES_FACTOR = 1.3  # with no jumps, every marble goes the long way round
_QUICK_GAME_TURNS = 120
_QUICK_SHARE = 0.75  # of a full game, at most
_PERSON_TURN_S, _COMPUTER_TURN_S = 10, 2


def game_rules(rules: Mapping[str, str]) -> Rules:
    teams = {"teams": "on", "six_teams": "trios"} if rules.get("teams") == TOGETHER else {}
    return rules_from({name: value for name, value in rules.items() if name in CHOICES} | teams)


def seat_players(plan: Plan) -> tuple[Player, ...]:
    """The people, then the computer players. Left to itself, the host adds just enough of those to play."""
    people, wanted, teams = len(plan.players), plan.rules.get("bots", "auto"), plan.rules.get("teams", "off")
    names = sorted(BOOK.lines("computer_names"), key=lambda name: sounds_like_any(name, plan.players))
    persons, computers = list(map(Player, plan.players)), [Player(name, computer=True) for name in names]
    if teams == TOGETHER:  # partners sit alternately
        side = [*persons, computers.pop()] if people == 1 else persons
        return tuple(player for pair in zip(side, computers, strict=False) for player in pair)
    fewest = FEWEST_PLAYERS if teams == "off" else max(SMALL_BOARD_SEATS, people + people % 2)
    return (*persons, *computers[: max(0, fewest - people) if wanted == "auto" else int(wanted)])


def count_computers(plan: Plan) -> int:
    return sum(player.computer for player in seat_players(plan))


def minutes(plan: Plan) -> float:
    players, rules = seat_players(plan), game_rules(plan.rules)
    full = _TURNS_EACH[board_for(len(players), rules).sections] * (
        _SIMPLE_RULES_FACTOR if rules.specials == "off" else 1
    )
    turns_each = full if rules.length == "full" else min(_QUICK_GAME_TURNS / len(players), _QUICK_SHARE * full)
    return turns_each * sum(_COMPUTER_TURN_S if player.computer else _PERSON_TURN_S for player in players) / 60


def minutes_of(turns: int) -> float:
    return turns * _PERSON_TURN_S / 60


def check_plan(plan: Plan) -> None:
    if plan.rules.get("teams") == TOGETHER and len(plan.players) > MOST_PLAYERS // 2:
        raise HostError(f"Up to three people can play together against the computer, not {len(plan.players)}.")
    players, rules = seat_players(plan), game_rules(plan.rules)
    check_table(len(players), rules)
    if rules.hands == "real_cards" and any(player.computer for player in players):
        raise HostError(
            "A computer player cannot hold real cards. Play with open hands or phones, or with more people."
        )


def _arranged(plan: Plan, teams: Teams) -> Plan:
    """Partners sit alternately, so the players change seats."""
    if not teams:
        plan = replace(plan, rules=plan.rules | {"teams": "on"})
    elif list(map(len, teams)) in ([2, 2], [2, 2, 2], [3, 3]):
        seated = tuple(name for row in zip(*teams, strict=True) for name in row)
        rules = {"teams": "on", "six_teams": "trios" if len(teams[0]) == 3 else "pairs", "bots": "auto"}
        plan = replace(plan, players=seated, rules=plan.rules | rules)
    else:
        raise HostError("Super Tock needs even teams: pairs, or three against three.")
    check_plan(plan)
    return plan


TEAM_PLAY = TeamPlay("teams", _arranged)


def check_colours(value: str) -> str:
    names = [comparable(name) for name in value.replace(",", " ").split()]
    words = (word for templates in BOOK.section("move_words").values() for word in phrases(templates))
    taken = {*words, *NUMBERS, *map(comparable, (*NAMED_CARDS.values(), *USUAL_MARBLE_NAMES))}
    usable = {name for name in names if name.isalpha() and len(name) <= LONGEST_COLOUR_LETTERS and name not in taken}
    if len(usable) != len(names) or len(names) not in (SMALL_BOARD_SEATS, MOST_PLAYERS):
        raise ValueError("four or six different one-word colours, clockwise, like red,black,green,orange")
    return ",".join(names)


async def ask_colours(table: Table) -> str | None:
    names: list[str] = []
    while len(names) < MOST_PLAYERS:
        choices = [Choice(name, capital(name), (name,)) for name in BOOK.lines("colours") if name not in names]
        choices += [choice(table, "done")] * (len(names) == SMALL_BOARD_SEATS)
        choices.append(choice(table, "same_colours", listed=not names))
        may_stop = len(names) == SMALL_BOARD_SEATS
        key = "first_colour" if not names else "next_colour_or_done" if may_stop else "next_colour"
        question = table.stage.line(key, colour=capital(names[-1]) if names else "")
        picked = await ask(table, Prompt(question, tuple(choices)), 2 * PATIENCE_S)
        if picked in (None, "same_colours"):
            return None
        if picked == "done":
            break
        names.append(picked)
    return ",".join(names)


async def set_up(table: Table, plan: Plan) -> Plan:
    """Asks only what the table has not settled already."""
    rules, people = {"dealer": "draw"} | plan.rules, len(plan.players)
    if "hands" not in rules:
        rules["hands"] = await _ask_hands(table, real=people > 1 and rules.get("bots", "0") in ("0", "auto"))
    if rules["hands"] == "real_cards":
        rules |= await _real_board(table, rules)
    elif people == 1 and not rules.keys() & {"bots", "teams"}:
        company = await _pick(table, table.stage.line("ask_company"), ("opponent", "partner"))
        rules["teams"] = "on" if company == "partner" else "off"
    elif 1 < people < MOST_PLAYERS and "bots" not in rules and rules.get("teams") != TOGETHER:
        wanted = await _ask_bots(table, people, may_team_up="teams" not in rules and people <= MOST_PLAYERS // 2)
        rules["teams" if wanted == TOGETHER else "bots"] = wanted
    if count_computers(replace(plan, rules=rules)) and "bot_level" not in rules:
        rules |= await _ask_level(table, replace(plan, rules=rules))
    if len(seat_players(replace(plan, rules=rules))) in (SMALL_BOARD_SEATS, MOST_PLAYERS) and "teams" not in rules:
        return await _ask_teams(table, replace(plan, rules=rules))
    return replace(plan, rules=rules)


async def _ask_teams(table: Table, plan: Plan) -> Plan:
    yes, no = yes_or_no(table)
    choices: tuple[Choice[bool | str], ...] = (yes, replace(no, spots=_wants_no_partners), named_sides(plan.players))
    if (picked := await ask(table, Prompt(table.stage.line("ask_teams"), choices))) is None:
        table.stage.say("lapsed")
    plan = replace(plan, rules=plan.rules | {"teams": "on" if picked is True else "off"})
    return await in_teams(table, TEAM_PLAY, plan, sides_just_named(table, plan)) if picked == NAMED_SIDES else plan


def _wants_no_partners(line: Interpretation) -> bool:
    return BOOK.finds(line.text, "each_alone") and not is_negated(comparable(line.text))


async def _ask_hands(table: Table, *, real: bool) -> str:
    phones = table.phones is not None
    if not (real or phones):
        return "open"
    key = "ask_hands" if real and phones else "ask_hands_alone" if phones else "ask_hands_no_phones"

    async def compare() -> None:
        table.stage.say("hands_compared")

    def saying(ways: str) -> Callable[[Interpretation], bool]:
        return lambda line: BOOK.finds(line.text, ways)

    others: list[Choice[str | Command]] = [
        Choice(Command("compare", compare), "", listed=False, intent=Intent.RULES, slot=key, spots=saying("compare"))
    ]
    if not phones:
        others.append(Choice("open", "", listed=False, spots=saying("no_pack")))
    keys = ["open", *["phones"] * phones, *["real_cards"] * real]
    return await _pick(table, table.stage.line(key), keys, 2 * PATIENCE_S, others) or "open"


async def _pick(
    table: Table,
    question: str,
    keys: Sequence[str],
    patience_s: float = PATIENCE_S,
    others: Sequence[Choice[str | Command]] = (),
) -> str | None:
    def is_picked(key: str, line: Interpretation) -> bool:
        """By its words in a clause that denies nothing: "no, you read them out for us"."""
        parts = [part for part in map(comparable, reply_clauses(line.text)) if not is_negated(part)]
        named = [each for each in keys if any(_says(part, each) for part in parts)]
        return named == [key] and not asks_for_facts(line.text)

    choices = tuple(replace(choice(table, key), spots=partial(is_picked, key)) for key in keys)
    return await ask(table, Prompt(question, (*choices, *others)), patience_s)


def _says(clause: str, key: str) -> bool:
    """One word among others may be there by chance."""
    ways = BOOK.hear(key)
    return clause in ways or has_phrase(clause, [way for way in ways if " " in way])


async def _ask_bots(table: Table, people: int, *, may_team_up: bool) -> str:
    hear = BOOK.hear
    choices = [
        Choice("auto", BOOK.label("none"), hear("no") + hear("none"), intent=Intent.NO, spots=_wants_only_people)
    ]
    for count in range(1, MOST_PLAYERS - people + 1):
        ways = hear("computers", number=NUMBERS[count]) + (hear("yes") if count == 1 else ())
        intent, spots = Intent.YES if count == 1 else None, partial(_wants_computers, count)
        choices.append(Choice(str(count), capital(NUMBERS[count]), ways, intent=intent, spots=spots))
    choices += [Choice(TOGETHER, BOOK.label("together"), hear("together"))] * may_team_up
    question = table.stage.line("ask_bots_or_team" if may_team_up else "ask_bots")
    return await ask(table, Prompt(question, tuple(choices))) or "auto"


def _wants_only_people(line: Interpretation) -> bool:
    """The three of "just the three of us" are no computers."""
    counts_people = any(has_phrase(comparable(line.text), BOOK.hear("so_many_of_us", number=n)) for n in NUMBERS[2:])
    is_about_company = BOOK.finds(line.text, "a_computer", "together")
    return BOOK.finds(line.text, "no_company") or (counts_people and not is_about_company)


def _wants_computers(count: int, line: Interpretation) -> bool:
    ways = [way for way in BOOK.hear("computers", number=NUMBERS[count]) if " " in way]
    return any(has_phrase(part, ways) and not is_negated(part) for part in map(comparable, reply_clauses(line.text)))


async def _ask_level(table: Table, plan: Plan) -> dict[str, str]:
    """It says how many computers there are, since the table may have been misunderstood."""
    count = count_computers(plan)
    none = Choice("none", "", BOOK.hear("none"), listed=False, spots=_wants_only_people)
    question = table.stage.line("ask_level" if count == 1 else "ask_levels", count=count)
    picked = await _pick(table, question, ("easy", "strong"), others=[none] * ("bots" in plan.rules))
    return {"bots": "auto"} if picked == "none" else {"bot_level": picked or "easy"}


async def _real_board(table: Table, rules: Mapping[str, str]) -> dict[str, str]:
    usual = listed([capital(name) for name in COLOUR_NAMES[:SMALL_BOARD_SEATS]])
    settled = rules.keys() & {"colours", "home_branch"}
    if settled or not await confirm(table, table.stage.line("ask_board", colours=usual)):
        return {}
    board = {"colours": await ask_colours(table) or "standard"}
    choices = tuple(Choice(number, number, (NUMBERS[int(number)],)) for number in CHOICES["home_branch"])
    board["home_branch"] = await ask(table, Prompt(table.stage.line("ask_branch"), choices)) or "16"
    table.remember(rules=table.settings.rules | board)
    return board
