from dataclasses import replace

import pytest

from voice_host.hearing.engines.protocol import Rescore, TranscribeBriefly
from voice_host.hearing.engines.results import NOISE, Evidence, Hypothesis, TextScore
from voice_host.hearing.messages import Expectation, Kind, Mode
from voice_host.hearing.modes.setting import Setting
from voice_host.hearing.modes.word import classifier
from voice_host.hearing.modes.word.classifier import Odds, Weights
from voice_host.hearing.modes.word.rescoring import overrules, rescored
from voice_host.hearing.modes.word.verdicts import verdict
from voice_host.hearing.options import HearingOptions

TURN = Expectation(Mode.WORD, answers=("boss", "box"))
FEATURES = {"over_talk": 0.0, "misfit": 0.0, "talk_words": 1}
FOUND = Evidence((), 0.0, "boss", FEATURES)
SETTING = Setting(0.5, 20, {"speech": 5.0, "quiet": 0.0, "noisy": 0.0, "talk_lately": 0.0, "louder_than_talk": 0.0})
OPTIONS = HearingOptions()
LINE, UNSURE_BAND = OPTIONS.accept_odds["normal"], OPTIONS.unsure_band


def ruled(fits, answers=None, attempt=8.0, second_try=False, **changes):
    odds = Odds(answers or {"boss": 0.5}, {"moss": 0.1}, fits, attempt, second_try)
    return verdict(FOUND, odds, replace(TURN, **changes), SETTING, OPTIONS)


@pytest.mark.parametrize(
    ("fits", "kind"), [(LINE + 0.1, Kind.ANSWER), (LINE - 0.1, Kind.UNSURE), (LINE - UNSURE_BAND - 0.1, Kind.WRONG)]
)
def test_doubt_lies_between_accepting_and_refusing(fits, kind):
    assert ruled(fits).kind is kind


def test_a_close_call_that_counts_in_quiet_is_asked_for_again_in_a_din():
    din = replace(SETTING, features=SETTING.features | {"noisy": 1.0})
    odds = Odds({"boss": 0.5}, {"moss": 0.1}, LINE + OPTIONS.noise_caution / 2, 8.0)
    assert [verdict(FOUND, odds, TURN, each, OPTIONS).kind for each in (SETTING, din)] == [Kind.ANSWER, Kind.UNSURE]


def test_talk_is_neither_accepted_nor_buzzed_at():
    assert {ruled(fits, attempt=-8).kind for fits in (-9, LINE - 0.1, 9)} == {Kind.TALK}


def test_however_well_it_fits_it_must_be_likelier_an_attempt_than_talk():
    assert ruled(9, attempt=OPTIONS.attempt_to_accept + 0.1).kind is Kind.ANSWER
    assert ruled(9, attempt=OPTIONS.attempt_to_accept - 0.1).kind is Kind.TALK


def test_two_doubts_that_would_each_pass_refuse_a_word_together():
    barely_fits, barely_an_attempt = LINE + 0.5, OPTIONS.attempt_to_accept + 0.5
    assert ruled(barely_fits).kind is ruled(8, attempt=barely_an_attempt).kind is Kind.ANSWER
    assert ruled(barely_fits, attempt=barely_an_attempt).kind is not Kind.ANSWER


def test_a_close_call_is_suspect_only_in_quiet_and_when_nobody_cuts_in():
    def suspicion(quiet, other_voice_s):
        setting = replace(SETTING, features=SETTING.features | {"quiet": quiet})
        found = replace(FOUND, features=FEATURES | {"soft_after": other_voice_s})
        return classifier.fit_features(found, {"boss": 0.6}, {"moss": 0.4}, setting)["near_miss"]

    assert suspicion(1, 0) == pytest.approx(1)
    assert suspicion(1, 0.1) == suspicion(0, 0) == 0


def test_a_filler_is_no_answer_even_if_it_fits():
    assert ruled(9, {"yeah": 0.9}).kind is Kind.TALK


def test_judging_moves_the_line():
    assert ruled(LINE - 0.5, leniency="kind").kind is Kind.ANSWER
    assert ruled(LINE + 0.5, leniency="strict").kind is Kind.UNSURE


def test_a_second_try_gets_the_benefit_of_the_doubt():
    assert ruled(LINE - 0.1, second_try=True).kind is Kind.ANSWER


def test_a_second_try_is_weighed_with_the_first():
    found = replace(FOUND, hypotheses=(Hypothesis("boss", 0, 0), Hypothesis("moss", 0, 0)))
    weights = Weights({"sound": 1}, {"margin": 1}, {})

    def fits(first_try):
        return classifier.odds(found, TURN.answers, weights, SETTING, first_try).fits

    assert fits(Odds({"boss": 0.5}, {"toss": 0.5}, 0, 0)) > fits(None) > fits(Odds({"box": 0.5}, {"moss": 0.5}, 0, 0))


def test_a_word_is_named_or_called_a_repeat_only_when_clear():
    clear, torn = {"boss": 0.9, "box": 0.01}, {"boss": 0.45, "box": 0.45}
    assert ruled(5, clear).sure and not ruled(5, torn).sure
    assert ruled(5, clear, used=("boss",)).kind is Kind.REPEAT
    unclear = ruled(5, torn, used=("boss",))
    assert (unclear.kind, unclear.text, unclear.sure) == (Kind.ANSWER, "box", False)


@pytest.mark.parametrize(("margin", "liked", "stands"), [(1, -1, True), (1, -9, False), (6, -1, False)])
def test_whisper_overrules_a_command_only_when_it_is_surer_than_vosk(margin, liked, stands):
    text_scores = {"concern": TextScore(liked), "i challenge": TextScore(-12, tokens=2)}
    assert overrules(replace(FOUND, phrase_margin=margin), text_scores, "concern", "i challenge") is stands


# With both engines, the probes do most of the telling of noise from a word.
@pytest.mark.parametrize(("labels", "by"), [("kaldi+adapted-transcriber", 0), ("adapted-transcriber", 1)])
def test_a_sound_that_whisper_would_rather_write_as_a_noise_is_less_likely_an_attempt(labels, by):
    def attempt(noise_score):
        features = FEATURES | {"noise_score": noise_score, "written_as_noise": noise_score > -5}
        found = replace(FOUND, hypotheses=(Hypothesis("boss", 0, 0, text_score=TextScore(-5)),), features=features)
        return classifier.odds(found, TURN.answers, classifier.fitted(labels), SETTING).attempt

    assert attempt(-0.1) < attempt(-15) - by


class Writing:
    """An adapted rescorer that is sure of one text."""

    adapted = True

    def __init__(self, text):
        self._text = text

    def ask(self, request):
        if isinstance(request, Rescore):
            return {text: TextScore(-0.2 if text == self._text else -15) for text in request.texts}
        return (self._text, -0.2) if isinstance(request, TranscribeBriefly) else None


@pytest.mark.parametrize(("written", "best"), [("boss", "boss"), ("bosk bosk", "box"), ("bzzrk", "box")])
def test_a_word_that_only_whisper_thought_of_can_be_named(written, best):
    engine = Writing(written)
    found = replace(FOUND, hypotheses=(Hypothesis("box", -9, 0), Hypothesis("moss", -9, -2), Hypothesis("top", -9, -3)))
    scores = engine.ask(Rescore(None, ["box", "moss", "top", NOISE]))
    found = rescored(found, scores, engine, None, TURN.answers)
    odds = classifier.odds(found, TURN.answers, classifier.fitted("kaldi+adapted-transcriber"), SETTING)
    assert next(iter(odds.answers)) == best
