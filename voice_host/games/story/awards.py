"""The awards at the end of a game: for what really happened, and shared round the table."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby, pairwise

from voice_host.games.story.lead import clear_leader, deficit, worst_deficit
from voice_host.games.story.moments import Cast
from voice_host.games.story.summary import Story

FEWEST_AWARDS = 2
MOST_AWARDS = 3


class Deed(StrEnum):
    """Each value names its titles and its reason in the phrasebook."""

    COMEBACK = "comeback"
    CLEAN_SHEET = "clean_sheet"
    RARE_WORD = "rare_word"
    LONG_WORD = "long_word"
    OWN_BEST_WORD = "own_best_word"  # a child's, whatever the grown-ups said
    ESCAPES = "escapes"
    SAFE_RUN = "safe_run"
    HAUL = "haul"
    MOST_WORDS = "most_words"
    HITS_GIVEN = "hits_given"
    HITS_TAKEN = "hits_taken"
    PEACE = "peace"
    LED = "led"
    LEAP = "leap"
    BANGS = "bangs"
    FIRST_TO_SCORE = "first_to_score"
    STAYED = "stayed"


@dataclass(frozen=True)
class Award:
    deed: Deed
    side: str
    merit: float  # about 1 for something that the table would have noticed
    count: int = 0
    word: str = ""


def awards(story: Story, cast: Cast, winners: Collection[str], most: int = MOST_AWARDS) -> list[Award]:
    """Two, or three at a bigger table. `winners` are sides; they have a prize already, so others come first."""
    people = [side for side in story.scores if side in cast.people]
    left = [
        award
        for award in (*_for_words(story, cast), *_for_scores(story, winners), *_for_knocks(story))
        if award.side in people
    ]
    given: list[Award] = []

    def claim(award: Award) -> tuple[bool, float]:
        favour = (2 if award.side in cast.children else 1) * (0.5 if award.side in winners else 1)
        return all(award.side != each.side for each in given), min(award.merit, 2) * favour

    wanted = min(most, max(FEWEST_AWARDS, len(people)))
    while left and len(given) < wanted:
        given.append(best := max(left, key=claim))
        left = [each for each in left if each.deed is not best.deed and not (each.word and each.word == best.word)]
    # In a game that ended before much had happened.
    unrewarded = [side for side in people if all(side != each.side for each in given)]
    return [*given, *(Award(Deed.STAYED, side, 0) for side in unrewarded or people)][:wanted]


def _most(deed: Deed, counts: Mapping[str, int], notable: float, fewest: int = 1) -> Iterator[Award]:
    most = max(counts.values(), default=0)
    return (Award(deed, side, most / notable, most) for side, count in counts.items() if count == most >= fewest)


def _for_words(story: Story, cast: Cast) -> Iterator[Award]:
    said = [word for each in story.rounds for word in each.words if word.side in cast.people]
    longest = max((word.length for word in said), default=0)
    for word in sorted((word for word in said if word.text), key=lambda word: -word.length):
        if word.rare and word.text.isalpha():
            yield Award(Deed.RARE_WORD, word.side, 1, word=word.text)
        if word.length == longest > 0:
            yield Award(Deed.LONG_WORD, word.side, longest / 11, longest, word.text)
        elif word.side in cast.children:
            yield Award(Deed.OWN_BEST_WORD, word.side, word.length / 9, word=word.text)
    hauls: Counter[str] = Counter()
    for each in story.rounds:
        if each.side:
            hauls[each.side] = max(hauls[each.side], len(each.words))
    yield from _most(Deed.HAUL, hauls, notable=6, fewest=2)
    totals = Counter(word.side for word in said)
    yield from _most(Deed.MOST_WORDS, totals, notable=2 * len(said) / max(1, len(totals)))


def _for_scores(story: Story, winners: Collection[str]) -> Iterator[Award]:
    lead = story.clear_lead
    for side in story.scores:
        made_up = worst_deficit(story, side) - deficit(story.scores, side)
        if made_up >= 2 * lead and not story.is_far_behind(side):
            yield Award(Deed.COMEBACK, side, made_up / (3 * lead))
    in_front = Counter(clear_leader(each.scores, lead) for each in story.rounds)
    for side, rounds in in_front.items():
        if side not in winners and rounds > 1:
            yield Award(Deed.LED, side, 3 * rounds / len(story.rounds), rounds)
    leaps: Counter[str] = Counter()
    for before, after in pairwise(story.rounds):
        if after.side in before.scores and after.side in after.scores and not after.words:
            leaps[after.side] = max(leaps[after.side], after.scores[after.side] - before.scores[after.side])
    yield from _most(Deed.LEAP, leaps, notable=2 * lead, fewest=lead)
    if first := next((each.side for each in story.rounds if each.scores.get(each.side, 0) > 0), ""):
        yield Award(Deed.FIRST_TO_SCORE, first, 0.3)


def _for_knocks(story: Story) -> Iterator[Award]:
    yield from _most(Deed.ESCAPES, Counter(each.escaped for each in story.rounds if each.escaped), notable=2)
    if bangs := Counter(each.loser for each in story.rounds if each.loser):
        yield from _most(Deed.BANGS, bangs, notable=len(story.rounds))
        for side in story.scores:
            safe = [each.loser != side for each in story.rounds if side in each.scores]
            run = max((len(list(rounds)) for was_safe, rounds in groupby(safe) if was_safe), default=0)
            if all(safe) and not story.scores[side]:  # a latecomer may have been given some
                yield Award(Deed.CLEAN_SHEET, side, run / (2 * len(story.scores)), run)
            elif run > 1:
                yield Award(Deed.SAFE_RUN, side, run / (3 * len(story.scores)), run)
    hits = [hit for each in story.rounds for hit in each.hits]
    given, taken = Counter(hit.by for hit in hits), Counter(hit.victim for hit in hits)
    fair_share = max(2, len(hits) / max(1, len(story.scores)))
    yield from _most(Deed.HITS_GIVEN, given, notable=fair_share, fewest=2)
    yield from _most(Deed.HITS_TAKEN, taken, notable=1.5 * fair_share, fewest=2)
    yield from (Award(Deed.PEACE, side, min(1, len(hits) / 6)) for side in story.scores if hits and side not in given)
