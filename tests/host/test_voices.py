"""Telling players apart, with made-up embeddings in place of the speaker model's."""

import numpy as np
import pytest

from tests.harness import Party
from voice_host.hearing.messages import Heard, Kind, VoiceSample
from voice_host.hearing.speakers import voiceprints
from voice_host.hearing.speakers.known import KnownVoices
from voice_host.host.commands.enrolling import enrol_newcomers
from voice_host.host.plan import Plan, comparable
from voice_host.host.table import Prompt
from voice_host.host.table.messages import Caption, Typed
from voice_host.host.table.questions import ask_who, yes_or_no
from voice_host.host.word_games.voting import vote

PLAYERS = ("Ana", "Ben", "Cy")
VOICES = (*PLAYERS, "Mum", "hoarse Ana", "television", "visitor", *(f"stranger {number}" for number in range(12)))
AXES = np.eye(len(VOICES), dtype=np.float32)


@pytest.fixture(autouse=True)
def plain_cosines(monkeypatch):
    plain = voiceprints.Projection(np.zeros(len(VOICES)), AXES)
    backend = voiceprints.Backend(plain, plain, voiceprints.fitted_backend().weights)
    monkeypatch.setattr(voiceprints, "fitted_backend", lambda: backend)


def sample(voice, length_s=0.6):
    """No voice has anything in common with another."""
    return VoiceSample(*[AXES[VOICES.index(voice)]] * 2, length_s, 20.0)


def say(party, voice, text, kind=Kind.ANSWER, length_s=0.6, **fields):
    party.wait(1.0)
    voice = sample(voice, length_s) if party.table.expectation.voices else None
    return party.feed(Heard(kind, text, party.now_s - 0.4, party.now_s, True, voice=voice, **fields))


def the_line(party):
    return comparable(next(each for each in party.said if "your voices" in each).partition(": ")[2])


def with_model(party):
    party.table.voices.available = True
    party.table.ask(party.table.menu.prompt)
    return party


def bomb(enrolled=PLAYERS, **rules):
    party = Party.playing("bomb", PLAYERS, {"fuse": "80-90", **rules})
    for name, voice in zip(PLAYERS, enrolled, strict=False):
        party.table.voices.known.enrol(name, [sample(voice, 3)])
    return with_model(party)


def holder(party):
    return party.table.menu.prompt.seats[0]


def fresh_word(party):
    expected = party.table.expectation
    return next(word for word in expected.answers if word not in expected.used)


def passes(party, voice):
    before = holder(party)
    say(party, voice, fresh_word(party))
    return holder(party) != before


def test_only_the_holders_word_passes_the_bomb():
    party = bomb()
    assert [passes(party, voice) for voice in ("Ben", "television", "Ana", "Ben")] == [False, False, True, True]
    assert [each["verdict"] for each in party.events("verdict")] == ["ignore", "ignore", "accept", "accept"]


def test_an_opponents_wrong_word_is_not_buzzed_at():
    party = bomb()
    say(party, "Ben", "xylophone", Kind.WRONG)
    assert [each["verdict"] for each in party.events("verdict")] == ["ignore"]


def test_a_helper_is_teased_once_and_then_only_named_on_screen_until_they_persist():
    party = bomb()
    assert "Ben" in say(party, "Ben", fresh_word(party))
    assert not say(party, "Ben", fresh_word(party))
    assert any("That sounded like Ben" in caption for caption in party.captions)
    assert "that was me" in say(party, "Ben", fresh_word(party))


def test_a_caption_says_who_spoke():
    party = bomb()
    passes(party, "Ana")
    assert [each.speaker for each in party.outputs if isinstance(each, Caption) and each.source == "player"] == ["Ana"]


def test_with_the_house_rule_off_anybodys_word_counts():
    party = bomb(voices="off")
    assert not party.table.expectation.voices
    assert passes(party, "Ben")


def test_voices_that_are_alike_are_not_relied_on():
    party = bomb(enrolled=("Mum", "Mum", "Cy"))
    assert party.table.voices.known.reliable == {"Cy"}
    assert passes(party, "Ana")


def test_a_player_who_was_ignored_says_so_and_is_learnt_again():
    party = bomb()
    assert not passes(party, "hoarse Ana")
    assert "That was me" in [choice.label for choice in party.table.menu.command_buttons(None)]
    say(party, "hoarse Ana", "that was me", Kind.PHRASE)
    assert holder(party) == "Ben"
    assert all(passes(party, voice) for voice in ("Ben", "Cy", "hoarse Ana") * 2)
    assert party.table.voices.can_tell(PLAYERS)


def test_an_unknown_voice_that_says_its_word_again_is_believed_but_a_known_one_is_not():
    party = bomb()
    assert [passes(party, voice) for voice in ("Ben", "Ben", "hoarse Ana", "hoarse Ana")] == [False, False, False, True]


def test_steady_voices_are_learnt_from_play():
    party = bomb(enrolled=())
    assert all(passes(party, voice) for voice in PLAYERS * 3)
    assert not passes(party, "Cy")


def test_voices_that_keep_changing_lose_no_word_and_are_given_up_on():
    party = bomb(enrolled=())
    assert all(passes(party, f"stranger {number}") for number in range(12))
    assert not party.table.expectation.voices


def know_everybody(table):
    table.voices.available = True
    for name in PLAYERS:
        table.voices.known.enrol(name, [sample(name, 3)])


def asked(question):
    """A table of known voices, and a list that gets the result."""
    results = []

    async def story(table):
        know_everybody(table)
        results.append(await question(table))

    return Party(story), results


def test_me_is_whoever_said_it_and_a_stranger_is_asked_for_a_name():
    party, results = asked(lambda table: ask_who(table, "Who?", PLAYERS))
    assert say(party, "visitor", "me", Kind.PHRASE) == "Which name?"
    say(party, "Cy", "me", Kind.PHRASE)
    assert results == ["Cy"]


def voting():
    return asked(lambda table: vote(table, "Good?", {name: (name,) for name in PLAYERS}, on_a_tie=True))


def test_known_voices_vote_in_any_order_and_only_once():
    party, results = voting()
    for name, ballot in (("Cy", "no"), ("Cy", "no"), ("Ana", "yes"), ("Ben", "yes")):
        assert not results
        say(party, name, ballot, Kind.PHRASE)
    assert (results[0].yes, results[0].no, len(party.said)) == (2, 1, 1)


def test_those_who_have_not_voted_are_asked_by_name():
    party, _ = voting()
    say(party, "Ana", "no", Kind.PHRASE)
    party.wait(3)
    assert party.said[-1] == "Ben?"


def test_a_challenge_needs_no_name():
    party = bomb()
    passes(party, "Ana")
    say(party, "Cy", "i challenge", Kind.PHRASE)
    assert party.table.phase.narrator.log.round.challenge.challenger == "Cy"


def test_voices_can_be_learnt_again_during_a_game():
    party = bomb(enrolled=("Ben", "Cy", "Ana"))
    party.feed(Typed("Referee, learn our voices"))
    for name in PLAYERS:
        say(party, name, "", Kind.TALK, 2.5, transcript=the_line(party))
    assert [passes(party, voice) for voice in ("Ben", "Ana")] == [False, True]


def test_a_reply_for_somebody_else_counts_when_it_is_said_again():
    replies = []

    async def story(table):
        know_everybody(table)
        for seats in (("Ana",), PLAYERS):
            replies.append(await table.listen(Prompt("Well?", yes_or_no(table), seats)))

    party = Party(story)
    assert "Ana" in say(party, "Ben", "yes", Kind.PHRASE)
    assert not replies
    say(party, "Ben", "yes", Kind.PHRASE)
    party.wait(1)
    say(party, "Cy", "no", Kind.PHRASE)
    assert [(reply.value, reply.speaker) for reply in replies] == [(True, None), (False, "Cy")]


def setting_up(*, available=True):
    async def story(table):
        table.voices.available = available
        await enrol_newcomers(table, Plan("bomb", PLAYERS))

    return Party(story)


def test_each_voice_is_learnt_from_one_line_even_if_it_comes_in_pieces():
    party = setting_up()
    for name, length_s in (("Ana", 2.5), ("Ben", 2.5), ("Cy", 1.0)):
        say(party, name, "", Kind.TALK, length_s, transcript=the_line(party)[:20])
    party.feed(Heard(Kind.TALK, the_line(party)[20:], party.now_s, party.now_s, voice=sample("Cy", 1.0)))
    assert party.said[1:] == ["Ana.", "Ben.", "Cy."]
    assert party.conversation.over
    assert party.table.voices.can_tell(PLAYERS)


def test_a_remark_is_not_learnt_as_the_voice_that_was_asked_for():
    party = setting_up()
    assert say(party, "Cy", "", Kind.TALK, 2.5, transcript="is there any more of that cake").startswith("Ana, say:")
    for name in PLAYERS:
        say(party, name, "", Kind.TALK, 2.5, transcript=the_line(party))
    assert party.table.voices.can_tell(PLAYERS)


def test_a_player_who_will_not_say_the_line_holds_nobody_up():
    party = setting_up()
    for _ in range(3):
        say(party, "Ana", "", Kind.TALK, 2.5, transcript="is there any more of that cake")
    assert party.said[-1] == "Ben."
    assert not party.table.voices.known.has_heard_enough("Ana")


def test_an_ignored_word_can_be_claimed_after_the_reminder():
    party = bomb()
    party.wait(9)
    assert not passes(party, "hoarse Ana")
    assert party.wait(3) == "Still Ana."
    say(party, "hoarse Ana", "", Kind.TALK, transcript="referee can you hear me")
    assert holder(party) == "Ben"


def test_learning_voices_ends_at_a_silence_and_needs_a_model():
    party = setting_up()
    party.wait(9)
    assert party.conversation.over
    assert not setting_up(available=False).said


def test_a_voice_learnt_from_play_is_relied_on_only_while_the_table_is_steady():
    known = KnownVoices()
    for name in PLAYERS * 3:
        known.learn(name, sample(name))
    assert known.reliable == set(PLAYERS)
    for number, name in enumerate(PLAYERS):
        known.learn(name, sample(f"stranger {number}"))
    assert not known.reliable and not known.keep_changing


def test_a_voice_learnt_from_play_yields_only_to_another_player():
    known = KnownVoices()
    for name in PLAYERS * 3:
        known.learn(name, sample(name))
    ruled_out = [known.identified(Heard(Kind.ANSWER, "", 0, 0, voice=sample(v))).not_by for v in ("Ben", "visitor")]
    assert ruled_out == [{"Ana", "Cy"}, set()]


def test_me_with_a_name_needs_no_known_voice():
    async def story(table):
        table.stage.say_text(await ask_who(table, "Who?", PLAYERS))

    assert Party(story).type("That's me, Ben") == "Ben"


def test_a_child_who_is_named_while_voices_are_learnt_is_not_forgotten():
    party = with_model(Party())
    party.type("the bomb one with Ana, Ben and Cy", "yes", "Ben is twelve")
    say(party, "Ana", "", Kind.TALK, 2.5, transcript="oh and go gently with cy too shes only eight")
    for name in PLAYERS:
        say(party, name, "", Kind.TALK, 2.5, transcript=the_line(party))
    party.wait(1)
    assert "I'll go gently with Ben and Cy." in party.said


def test_a_grown_up_who_was_called_a_child_can_say_so_while_voices_are_learnt():
    party = with_model(Party())
    party.type("the bomb one with Ana, Ben and Cy", "yes", "Ben is twelve")
    said = say(party, "Ben", "", Kind.TALK, 2.5, transcript="no wait ben is not a kid im thirty four")
    assert said.startswith("No more help for Ben.")
    for name in PLAYERS:
        say(party, name, "", Kind.TALK, 2.5, transcript=the_line(party))
    party.type("Ana", "no", "ready")
    assert party.narrator.log.plan.children == ()


@pytest.mark.parametrize(
    ("voice", "opening", "on_turn"), [("Ana", "ugh", "Ben"), ("Cy", "ugh", "Ana"), ("Ana", "my", "Ana")]
)
def test_a_word_after_a_groan_counts_in_the_holders_voice(voice, opening, on_turn):
    party = bomb()
    line = f"{opening} {fresh_word(party)}"
    say(party, voice, line, Kind.TALK, transcript=line)
    assert holder(party) == on_turn
