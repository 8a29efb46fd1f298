import pytest

from tests.spoken import SpokenParty
from tests.tock.seated import opening
from voice_host.host.evening import host_evening
from voice_host.host.saving import saves
from voice_host.host.setup.plans import checked_plan
from voice_host.host.setup.resuming import last_unfinished

# Ana speaks with voice 0 and Ben with voice 1.
SCRIPT = [
    (0, "King, enter", "King, Bravo out"),
    (1, "Queen, Alpha", "Queen, Alpha."),
    (0, "Could somebody pass me the crisps", ""),
    (0, "Seven: Alpha three, Bravo four", "Seven, Alpha Home; Bravo four"),
    (1, "Nine, Bravo", "Nine, Bravo."),
    (0, "Where am I", "Bravo on Blue 4"),
    (0, "Jack, swap Bravo with Ben's Bravo", "Bravo swaps with Ben's Bravo"),
    (1, "Ten, Bravo", "Ten, Bravo."),
    (0, "Ace, Alpha", "Ace, Alpha."),
    (1, "Queen, Alpha", "or stay?"),
    (1, "Stay", "Queen. Ana"),  # by now the table knows the routine
]


@pytest.mark.slow
def test_a_game_by_synthetic_voice(vosk_model):
    journal = saves.new_journal(checked_plan("tock", ["Ana", "Ben"], {}))
    for outcome in opening("A 7 J K K", "9 10 Q Q Q", red="red 14, base, home 3, home 4", green="yellow 2, yellow 13"):
        journal.record(outcome)

    def story(table):
        return host_evening(table, last_unfinished(table, table.stage.say_text), one_game=True)

    with SpokenParty(story) as party:
        for voice, words, reply in SCRIPT:
            said = party.say(words, voice)
            assert reply in said if reply else not said, (words, said)
        said = party.say("King, Bravo")
        assert "Bravo Home. Takes Ben's Alpha" in said
        assert [each["players"] for each in party.events("winner")] == [["Ana"]]
