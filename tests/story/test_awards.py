"""The awards are true of the game, and are shared round the table."""

import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from tests.story.stories import GROWN_UPS, LEVEL, SIDES, WITH_A_CHILD, WITH_A_COMPUTER, lost_by, scored
from voice_host.games.story import Hit, RoundSummary, SaidWord, Story
from voice_host.games.story.awards import Deed, awards
from voice_host.games.story.moments import Cast

WORDS = ["", "cat", "horse", "rabbit", "rainbow", "borax", "strawberry"]


def some_words(rng, sides):
    return tuple(SaidWord(rng.choice(sides), w, w == "borax") for w in rng.sample(WORDS, rng.randint(0, 4)))


def game_of_penalties(rng):
    rounds = lost_by(" ".join(rng.choices(SIDES, k=rng.randint(1, 13)))).rounds
    return Story(
        tuple(replace(each, words=some_words(rng, SIDES), escaped=rng.choice([*SIDES, "", ""])) for each in rounds)
    )


def game_of_turns(rng):
    scores, rounds, wordy = dict(LEVEL), [], rng.random() < 0.5
    for side in SIDES * rng.randint(1, 5):
        scores[side] += rng.randint(0, 6)
        hits = (Hit(side, rng.choice([each for each in SIDES if each != side])),) if rng.random() < 0.3 else ()
        rounds.append(RoundSummary(dict(scores), side, words=some_words(rng, [side]) if wordy else (), hits=hits))
    return Story(tuple(rounds), clear_lead=3)


def is_true(award, story, cast):
    """Worked out afresh from the rounds, by what the award's reason says."""
    side, rounds = award.side, story.rounds
    words = [word for each in rounds for word in each.words if word.side in cast.people]
    own = [word.text for word in words if word.side == side]
    hits = [hit for each in rounds for hit in each.hits]
    safe_runs = "".join("x" if each.loser == side else "-" for each in rounds).split("x")
    leads = [each.scores[side] - max(n for other, n in each.scores.items() if other != side) for each in rounds]

    def has_most(sides):
        counts = Counter(filter(None, sides))
        return counts[side] == award.count == max(counts.values())

    checks = {
        Deed.COMEBACK: lambda: min(0, leads[-1]) - min(leads) >= 2 * story.clear_lead,
        Deed.CLEAN_SHEET: lambda: len(safe_runs) == 1 and award.count == len(rounds),
        Deed.SAFE_RUN: lambda: award.count == max(map(len, safe_runs)),
        Deed.RARE_WORD: lambda: award.word == "borax" and "borax" in own,
        Deed.LONG_WORD: lambda: award.word in own and len(award.word) == max(len(word.text) for word in words),
        Deed.OWN_BEST_WORD: lambda: side in cast.children and award.word in own,
        Deed.ESCAPES: lambda: has_most(each.escaped for each in rounds),
        Deed.BANGS: lambda: has_most(each.loser for each in rounds),
        Deed.MOST_WORDS: lambda: has_most(word.side for word in words),
        Deed.HITS_GIVEN: lambda: has_most(hit.by for hit in hits),
        Deed.HITS_TAKEN: lambda: has_most(hit.victim for hit in hits),
        Deed.PEACE: lambda: hits and all(hit.by != side for hit in hits),
        Deed.HAUL: lambda: (
            max(len(each.words) for each in rounds if each.side == side)
            == award.count
            == max(len(each.words) for each in rounds)
        ),
        Deed.LED: lambda: award.count == sum(lead >= story.clear_lead for lead in leads),
        Deed.LEAP: lambda: any(b.scores[side] - a.scores[side] == award.count for a, b in pairwise(rounds)),
        Deed.FIRST_TO_SCORE: lambda: next(each for each in rounds if any(each.scores.values())).side == side,
        Deed.STAYED: lambda: side in story.scores,
    }
    return checks[award.deed]()


def test_two_or_three_different_awards_go_to_people_for_what_they_did():
    rng, deeds = random.Random(1), set()
    for _ in range(400):
        story = rng.choice([game_of_penalties, game_of_turns])(rng)
        cast = rng.choice([GROWN_UPS, WITH_A_CHILD, WITH_A_COMPUTER])
        given = awards(story, cast, [max(story.scores, key=story.scores.get)])
        assert 2 <= len({award.deed for award in given}) == len(given) <= 3
        assert all(award.side in cast.people and is_true(award, story, cast) for award in given), (given, story)
        deeds |= {award.deed for award in given}
    assert deeds >= set(Deed) - {Deed.STAYED}


def test_nobody_gets_a_second_award_while_another_has_earned_a_first():
    assert {award.side for award in awards(lost_by("Ana Ben Ana Ana Ana Ana"), GROWN_UPS, ["Cy"])} == set(SIDES)


def test_of_two_equal_claims_a_child_s_wins_and_the_winner_s_loses():
    story = Story((RoundSummary(LEVEL, escaped="Ben"), RoundSummary(LEVEL, escaped="Ana")))
    assert awards(story, Cast(SIDES, ["Ana"]), [])[0].side == "Ana"
    assert awards(story, GROWN_UPS, ["Ben"])[0].side == "Ana"
    assert awards(story, GROWN_UPS, ["Ana"])[0].side == "Ben"


def test_a_game_in_which_nothing_happened_invents_nothing():
    assert {award.deed for award in awards(scored((0, 0)), GROWN_UPS, ["Ana"])} == {Deed.STAYED}
    assert awards(Story(), GROWN_UPS, []) == []


def test_a_latecomer_who_was_given_a_card_has_no_clean_sheet():
    story = lost_by("Ana Ben Ana Ana")
    late = Story(tuple(replace(each, scores=each.scores | {"Cy": -1}) for each in story.rounds))
    found = [Deed.CLEAN_SHEET in {award.deed for award in awards(each, GROWN_UPS, ["Cy"])} for each in (story, late)]
    assert found == [True, False]
