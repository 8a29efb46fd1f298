"""What was remarkable about the round just played, and whether the host has been quiet for long enough to say so."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile

from voice_host.games.story.lead import COMEBACK_LEADS, deficit, ground_made_up, leaders
from voice_host.games.story.records import Record, feats
from voice_host.games.story.summary import FAR_BEHIND_LEADS, Story

LONG_WORD_LETTERS = 10
CHILDS_LONG_WORD_LETTERS = 7
LONG_RALLY_WORDS = 15
GOOD_TURN_WORDS = 3
STREAK = 3
SAFE_ROUNDS = 5
FEUD_HITS = 4
QUIET_ROUNDS = 2  # between remarks
QUIET_LAPS = 2  # of the table, in a game of turns


class Topic(StrEnum):
    """The best first. Each value names its lines in the phrasebook."""

    RECORD_RALLY = "record_rally"
    RECORD_HAUL = "record_haul"
    RECORD_WORD = "record_word"
    RECORD_HITS = "record_hits"
    COMEBACK = "comeback"
    LEAD_CHANGE = "lead_change"
    CAUGHT_UP = "caught_up"
    CLEAN_SHEET_LOST = "clean_sheet_lost"
    CLEAN_SHEET = "clean_sheet"
    BIG_WORD = "big_word"  # from a child
    RIVALRY = "rivalry"
    REVENGE = "revenge"
    ESCAPE = "escape"
    LOSING_STREAK = "losing_streak"
    SCORING_STREAK = "scoring_streak"
    SAFE_STREAK = "safe_streak"
    RARE_WORD = "rare_word"
    LONG_WORD = "long_word"
    FIRST_LEAD = "first_lead"
    LONG_RALLY = "long_rally"


_RANKS = {topic: rank for rank, topic in enumerate(Topic)}
_CANNOT_WAIT = _RANKS[Topic.COMEBACK]  # this and all before it
HEADLINES = frozenset(topic for topic in Topic if _RANKS[topic] <= _RANKS[Topic.CAUGHT_UP])  # records, and the lead


@dataclass(frozen=True)
class Moment:
    topic: Topic
    side: str = ""
    rival: str = ""
    count: int = 0
    word: str = ""


@dataclass(frozen=True)
class Cast:
    """Which sides are who. One that is not among the people is a computer."""

    people: Collection[str]
    children: Collection[str] = ()  # a team with a child in it counts
    unhurried: Collection[str] = ()  # those who need extra time, for whom being slow is no joke


def moments(story: Story, cast: Cast, records: Mapping[Record, int]) -> list[Moment]:
    """All that the last round brought, the best first. `records` are those from before this game."""
    if not story.rounds:
        return []
    found = [
        *_records(story, cast, records),
        *_lead(story),
        *_penalties(story, cast),
        *_words(story, cast),
        *_hits(story),
    ]
    if escaped := story.rounds[-1].escaped:
        found.append(Moment(Topic.ESCAPE, escaped))
    return sorted(found, key=lambda moment: _RANKS[moment.topic])


def is_due(topic: Topic, story: Story, told: Sequence[tuple[int, str]]) -> bool:
    """`told` holds the round and topic of each remark in this game. A topic waits twice as long after each telling."""
    now, quiet = len(story.rounds), max(QUIET_ROUNDS, QUIET_LAPS * story.lap)
    if told and now - told[-1][0] <= (0 if _RANKS[topic] <= _CANNOT_WAIT else quiet):
        return False
    before = [number for number, each in told if each == topic]
    return not before or now - before[-1] >= quiet << (len(before) + 1)


def may_tease(story: Story, cast: Cast, side: str) -> bool:
    spared = side in cast.children or side in cast.unhurried or story.is_far_behind(side)
    return side not in cast.people or not spared


def _records(story: Story, cast: Cast, records: Mapping[Record, int]) -> Iterator[Moment]:
    """With nothing to beat, as in a family's first game, nothing is a record."""
    beaten = [feat for feat in feats(story, cast.people) if feat.size > records.get(feat.record, feat.size)]
    latest = {feat.record: feat for feat in beaten if feat.round_number == len(story.rounds)}
    if any(feat.record is Record.HITS and feat.round_number < len(story.rounds) for feat in beaten):
        latest.pop(Record.HITS, None)  # a running total would break its own record at every hit
    for record, feat in latest.items():
        yield Moment(Topic(f"record_{record}"), feat.side, count=feat.size, word=feat.word)


def _lead(story: Story) -> Iterator[Moment]:
    if len(story.rounds) <= max(QUIET_ROUNDS, story.lap):  # whoever starts is ahead at first
        return
    *before, leader = leaders(story)
    if leader != before[-1]:
        made_up = ground_made_up(story, leader, before)
        if not before[-1]:
            yield Moment(Topic.FIRST_LEAD, leader)
        elif before[-1] in story.scores:
            topic = Topic.COMEBACK if made_up >= COMEBACK_LEADS * story.clear_lead else Topic.LEAD_CHANGE
            yield Moment(topic, leader, before[-1])
        return
    for side in story.scores:
        if side != leader and leader in story.scores and not deficit(story.scores, side):
            gaps = list(takewhile(bool, (deficit(each.scores, side) for each in reversed(story.rounds[:-1]))))
            if max(gaps, default=0) >= FAR_BEHIND_LEADS * story.clear_lead:
                yield Moment(Topic.CAUGHT_UP, side, leader)


def _penalties(story: Story, cast: Cast) -> Iterator[Moment]:
    losers = [each.loser for each in story.rounds]
    if not (loser := losers[-1]):
        return
    run = len(list(takewhile(loser.__eq__, reversed(losers))))
    if run >= STREAK and may_tease(story, cast, loser):
        yield Moment(Topic.LOSING_STREAK, loser, count=run)
    unscathed = [side for side in story.scores if side in story.rounds[0].scores and side not in losers[:-1]]
    if len(unscathed) == 1 and len(losers) >= SAFE_ROUNDS:
        if unscathed == [loser]:
            yield Moment(Topic.CLEAN_SHEET_LOST, loser, count=len(losers) - 1)
        else:
            yield Moment(Topic.CLEAN_SHEET, unscathed[0], count=len(losers))
    notable = max(SAFE_ROUNDS, 2 * len(story.scores))
    for side in story.scores:
        if side in losers and losers[::-1].index(side) == notable:
            yield Moment(Topic.SAFE_STREAK, side, count=notable)


def _words(story: Story, cast: Cast) -> Iterator[Moment]:
    *earlier, last = story.rounds
    for word in sorted(last.words, key=lambda word: -word.length):
        if not word.text.isalpha() or word.side not in cast.people:  # a phrase is no feat
            continue
        if word.side in cast.children and word.side not in story.teams and word.length >= CHILDS_LONG_WORD_LETTERS:
            yield Moment(Topic.BIG_WORD, word.side, word=word.text)
        elif word.rare or word.length >= LONG_WORD_LETTERS:
            yield Moment(Topic.RARE_WORD if word.rare else Topic.LONG_WORD, word.side, "", word.length, word.text)
    if last.side:
        turns = (each for each in reversed(story.rounds) if each.side == last.side)
        run = len(list(takewhile(lambda turn: len(turn.words) >= GOOD_TURN_WORDS, turns)))
        if run >= STREAK:
            yield Moment(Topic.SCORING_STREAK, last.side, count=run)
    elif earlier and len(last.words) > max(LONG_RALLY_WORDS - 1, *(len(each.words) for each in earlier)):
        yield Moment(Topic.LONG_RALLY, count=len(last.words))


def _hits(story: Story) -> Iterator[Moment]:
    earlier = [(hit.by, hit.victim) for each in story.rounds[:-1] for hit in each.hits]
    for hit in story.rounds[-1].hits:
        given, taken = earlier.count((hit.by, hit.victim)) + 1, earlier.count((hit.victim, hit.by))
        last_blow = next((pair for pair in reversed(earlier) if hit.by in pair), None)
        # With two sides there is nobody else to hit.
        if len(story.scores) > 2 and min(given, taken) >= FEUD_HITS // 2:
            yield Moment(Topic.RIVALRY, hit.by, hit.victim, given + taken)
        if last_blow == (hit.victim, hit.by):
            yield Moment(Topic.REVENGE, hit.by, hit.victim)
