"""One answer a breath, with each choice of models."""

from dataclasses import replace

import numpy as np
import pytest

from tests.hearing.asking import acted_on, hear, on_card, saying
from tests.voices import silence, speak
from voice_host.audio import RATE_HZ
from voice_host.hearing.ears import Ears
from voice_host.hearing.endpointing.segmenter import STEP
from voice_host.hearing.messages import Kind
from voice_host.hearing.modes.word import classifier
from voice_host.hearing.options import HearingOptions

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (["bottle"], [(Kind.ANSWER, "bottle")]),
        (["window"], [(Kind.WRONG, "window")]),
        (["keyboard"], [(Kind.WRONG, "keyboard")]),
        (["Oh, I know", 0.15, "bonfire"], [(Kind.ANSWER, "bonfire")]),
        (["window", 0.2, "bottle"], [(Kind.ANSWER, "bottle")]),
        (["Could somebody pass me that bottle of water"], []),
        (["That's not fair"], []),
        (["Bobby"], []),
        (["I challenge"], [(Kind.PHRASE, "i challenge")]),
        (["Referee", 0.4, "score"], [(Kind.PHRASE, "referee score")]),
    ],
)
def test_what_counts_as_an_answer(ears, parts, expected):
    assert acted_on(hear(ears, saying(*parts))) == expected


def test_the_prefix_alone_is_an_answer_with_its_own_time(ears):
    [heard] = hear(ears, saying("referee"), on_card("re"))
    assert (heard.kind, heard.text) == (Kind.ANSWER, "referee")
    assert heard.end_s == pytest.approx(0.8 + len(speak("referee")) / RATE_HZ, abs=0.2)


def test_a_used_word_is_a_repeat_and_a_new_one_is_not(ears):
    used = on_card(used=("bottle", "boss", "border"))
    assert acted_on(hear(ears, saying("bottle"), used)) == [(Kind.REPEAT, "bottle")]
    assert acted_on(hear(ears, saying("bonfire"), used)) == [(Kind.ANSWER, "bonfire")]


def test_silence_noise_and_broken_samples_get_no_verdict(ears):
    thump = np.random.default_rng(0).normal(0, 0.2, 6000).astype(np.float32) * np.hanning(6000)
    broken = np.full(100, np.nan, np.float32)
    assert acted_on(hear(ears, np.concatenate([silence(1), thump, silence(1), broken, silence(1)]))) == []


def test_the_size_of_the_blocks_makes_no_difference(ears):
    sound = saying("bottle", 1.0, "window")
    assert hear(ears, sound, block=97) == hear(ears, sound, block=len(sound)) != []


def test_the_thresholds_that_are_passed_in_are_those_that_decide(vosk_model):
    with Ears("vosk", live=False, options=HearingOptions(accept_odds={"normal": 100})) as ears:
        assert [kind for kind, _ in acted_on(hear(ears, saying("bottle")))] == [Kind.WRONG]


def test_talk_that_follows_an_answer_cannot_take_it_back_while_its_name_is_in_doubt(vosk_model):
    with Ears("vosk", live=False, options=HearingOptions(plain_share=2, sure_share=2, over_talk_caution=100)) as ears:
        assert acted_on(hear(ears, saying("bonfire", 0.24, "Did you see that"))) == [(Kind.ANSWER, "bonfire")]


def test_a_word_with_no_silence_round_it_is_heard(ears):
    assert acted_on(hear(ears, speak("bottle"))) == [(Kind.ANSWER, "bottle")]


def test_a_word_is_found_over_a_television_that_never_pauses(ears):
    news = speak("The minister said that talks would resume next week and that an agreement was still likely", voice=1)
    sound = 0.35 * np.resize(news, 7 * RATE_HZ)
    word = speak("bonfire")
    sound[5 * RATE_HZ :][: len(word)] += word
    assert [each.text for each in hear(ears, sound) if each.kind is Kind.ANSWER] == ["bonfire"]


def test_a_word_called_out_over_a_sentence_counts_once_and_before_the_sentence_ends(vosk_model, whisper_model):
    talk = 0.35 * speak("We went down to the market on Friday and they had sold nearly all of the fish", voice=1)
    sound, word = np.concatenate([silence(2), talk]), speak("bonfire")
    sound[3 * RATE_HZ :][: len(word)] += word
    with Ears("both", live=False) as ears:
        ears.expect(on_card())
        ears.feed(sound[: round(4.9 * RATE_HZ)])
        assert acted_on(ears.drain()) == [(Kind.ANSWER, "bonfire")]
        ears.feed(sound[round(4.9 * RATE_HZ) :])
        assert acted_on(ears.finish()) == []


def called(ears, word):
    """What was heard, and the pause after which it was reported."""
    sound = np.concatenate([silence(2), speak(word), silence(1)])
    ears.expect(on_card())
    for fed in range(STEP, len(sound), STEP):
        ears.feed(sound[fed - STEP : fed])
        if heard := ears.drain():
            break
    assert acted_on(ears.finish()) == []
    return acted_on(heard), fed / RATE_HZ - heard[0].end_s


def test_a_plain_answer_is_called_sooner_than_a_wrong_word(ears):
    (right, chime_s), (wrong, buzz_s) = called(ears, "bonfire"), called(ears, "window")
    assert (right, wrong) == ([(Kind.ANSWER, "bonfire")], [(Kind.WRONG, "window")])
    assert chime_s < 0.25 < buzz_s


def test_a_plainly_wrong_word_is_buzzed_sooner_than_a_doubtful_one(vosk_model):
    def buzzed(plain_odds):
        with Ears("vosk", live=False, options=HearingOptions(plain_answer_odds=plain_odds)) as ears:
            return called(ears, "window")

    assert buzzed(0) == ([(Kind.WRONG, "window")], pytest.approx(HearingOptions.answer_wait_s, abs=0.05))
    assert buzzed(100) == ([(Kind.WRONG, "window")], pytest.approx(HearingOptions.buzz_wait_s, abs=0.05))


@pytest.mark.parametrize("pause_s", [0.3, 0.45])
def test_a_right_word_counts_while_the_wrong_one_before_it_is_being_judged(ears, pause_s):
    assert acted_on(hear(ears, saying("window", pause_s, "bottle")))[-1] == (Kind.ANSWER, "bottle")


def test_a_word_with_a_long_stop_in_it_is_not_called_at_its_first_syllable(vosk_model):
    word, stop = speak("laptop"), round(0.26 * RATE_HZ)
    syllables = word[:stop], silence(0.12), word[stop:]
    with Ears("vosk", live=False) as ears:
        heard = hear(ears, np.concatenate([silence(2), *syllables, silence(1)]), on_card("la"))
    assert acted_on(heard) == [(Kind.ANSWER, "laptop")]


def test_a_pause_is_heard_after_a_gap_and_without_whisper_is_at_least_a_rival(ears, request):
    [heard] = hear(ears, saying("Referee", 0.4, "pause"))
    as_a_rival = heard.rival_transcripts if request.node.callspec.params["ears"] == "vosk" else ()
    assert (heard.kind, heard.text) == (Kind.PHRASE, "referee pause") or "referee pause" in as_a_rival


@pytest.mark.parametrize(("second", "expected"), [("bottle", [(Kind.ANSWER, "bottle")]), ("bonfire", [])])
def test_a_word_that_was_taken_for_talk_counts_when_it_is_said_again(vosk_model, monkeypatch, second, expected):
    odds, not_quite = classifier.odds, HearingOptions.attempt_to_accept - 1
    monkeypatch.setattr(classifier, "odds", lambda *evidence: replace(odds(*evidence), attempt=not_quite))
    with Ears("vosk", live=False) as ears:
        assert acted_on(hear(ears, saying("bottle", 1.5, second))) == expected
