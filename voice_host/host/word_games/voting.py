"""Putting a question to the table."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce

from voice_host.games.vote import Tally
from voice_host.host.phrasebook import listed
from voice_host.host.plan import comparable
from voice_host.host.table import Choice, Prompt, QuestionKind, Reply, Table
from voice_host.host.table.questions import yes_or_no
from voice_host.host.word_games.testimony import bears_out, contradicts
from voice_host.understanding import Intent, Interpretation
from voice_host.understanding.clauses import reply_clauses
from voice_host.understanding.keywords import asks_for_facts
from voice_host.understanding.tokens import has_phrase
from voice_host.understanding.vocabulary import is_negated

VOTE_SILENCE_S = 4.0
OPEN_VOTE_SILENCE_S = 2.5  # then the rest are asked by name

Voters = Mapping[str, tuple[str, ...]]  # the name to call, and the seats that may answer for it


def who(reply: Reply[object]) -> str | None:
    """Known by their phone or by their voice."""
    return reply.player


async def vote(
    table: Table,
    motion: str,
    voters: Voters,
    *,
    on_a_tie: bool,
    cast: Mapping[str, bool] | None = None,
    put: bool = False,
    claimed: str = "",
) -> Tally:
    """It stops once the result is certain. Voices that the host knows need no roll call.

    Nobody is asked whose ballot is already `cast`. If the motion has been `put`, it is not said again.
    If it is that a `claimed` word was said, people may vote by telling what was.
    """
    stage, cast = table.stage, cast or {}
    tally = reduce(Tally.after, cast.values(), Tally(len({*voters, *cast}), on_a_tie))
    waiting = [name for name in voters if name not in cast]
    preface, ballots = "" if put else motion, _ballots(table, claimed, cast)
    seats = {seat: name for name in waiting for seat in voters[name]}
    if len(waiting) > 1 and not tally.certain and table.voices.can_tell(seats):
        prompt = Prompt(motion, ballots, tuple(seats), kind=QuestionKind.VOTE)
        stage.say_text(f"{preface} {stage.line('open_vote', names=listed(waiting))}")
        preface = ""
        while waiting and not tally.certain:
            reply = await table.listen(prompt, timeout_s=OPEN_VOTE_SILENCE_S)
            if not reply or reply.player not in seats:
                break
            if (name := seats[reply.player]) in waiting:
                waiting.remove(name)
                tally = tally.after(reply.value)
        stage.hush()
    while waiting and not tally.certain:
        name = waiting.pop(0)
        prompt = Prompt(f"{motion} {name}?", ballots, voters[name], kind=QuestionKind.VOTE)
        stage.say_text(stage.line("your_vote", name=name) if put else f"{preface} {name}?")
        reply = await table.listen(prompt, timeout_s=VOTE_SILENCE_S * _slowdown(table, voters[name]))
        stage.hush()
        tally, preface, put = tally.after(reply.value if reply else None), "", False
    return tally


def _ballots(table: Table, claimed: str, cast: Mapping[str, bool]) -> tuple[Choice[bool], ...]:
    """A no and a verdict make a vote, whatever reason comes between them. So do a yes and a reason for it.

    To side with somebody is to vote as they have.
    """
    book, (yes, no) = table.stage.book, yes_or_no(table)

    def sides_with(ballot: bool, line: Interpretation) -> bool:
        names = (name for name in cast if cast[name] is ballot)
        ways = [way for name in names for way in book.hear("siding_with", name=name, names=f"{name}'s")]
        said = comparable(line.text)
        return has_phrase(said, ways) and not (is_negated(said) or asks_for_facts(line.text) or "but" in said.split())

    def is_against(line: Interpretation) -> bool:
        first, *others = [comparable(part) for part in reply_clauses(line.text)] or [""]
        gives_a_verdict = any(book.closes(part, "does_not_count") for part in others)
        says_so = first in book.hear("dissent") and "?" not in line.text and gives_a_verdict
        says_so |= (
            book.closes(line.text, "upholding") and not is_negated(comparable(line.text)) and "?" not in line.text
        )
        return says_so or sides_with(False, line) or (bool(claimed) and contradicts(line.text, claimed))

    def is_for(line: Interpretation) -> bool:
        said = comparable(line.text)
        is_doubted = line.intent is Intent.NO or "?" in line.text or is_negated(said) or "but" in said.split()
        says_so = book.opens(said, "yes_with_a_reason") and not is_doubted
        return says_so or sides_with(True, line) or (bool(claimed) and bears_out(line.text, claimed))

    return replace(yes, spots=is_for), replace(no, spots=is_against)


def _slowdown(table: Table, seats: tuple[str, ...]) -> float:
    narrator = table.phase.narrator
    return max(map(narrator.log.extra_time, seats), default=1.0) if narrator else 1.0
