"""What is no game answer is written down, and no sentence is forced onto a phrase or cut into a name."""

from dataclasses import replace

import numpy as np
import pytest

from tests.hearing.asking import acted_on, hear, on_card, saying
from voice_host.errors import HostError
from voice_host.hearing.ears import Ears
from voice_host.hearing.endpointing.listener import Decision
from voice_host.hearing.endpointing.segmenter import Burst, Utterance
from voice_host.hearing.engines.protocol import AlignSentences, TranscribeBriefly
from voice_host.hearing.language.sentences import sentence_model
from voice_host.hearing.messages import Expectation, Heard, Kind, Mode
from voice_host.hearing.modes.transcription import Sentences, Transcription
from voice_host.hearing.modes.word.listener import WordListener
from voice_host.hearing.options import HearingOptions

YES_OR_NO = Expectation(phrases=("yes", "thats right", "no", "referee pause"), names=("ana", "cy"))
NAMES = Expectation(Mode.DICTATION, ("done",))
ANIMALS = Expectation(Mode.RUN, ("referee pause",), answers=("zebra", "otter", "camel"))


class Proposing:
    """An engine that gives these scores, and a poor one to any other text."""

    def __init__(self, scores):
        self.scores, self.asked = scores, 0

    def ask(self, request):
        self.asked += 1
        return dict.fromkeys(request.texts, -40.0) | self.scores


def utterance(start_s=0.3, length_s=1.0):
    samples = np.zeros(round(16000 * (length_s + 0.5)), np.float32)
    return Utterance(samples, start_s - 0.3, start_s, start_s + length_s, peak_db=-20, room_db=-50)


def reviewed(kind, text, scores, expectation=YES_OR_NO):
    decision = Decision((Heard(kind, text, 0.3, 1.3, sure=True),))
    [heard] = Transcription([Proposing(scores)], HearingOptions()).review(decision, utterance(), expectation).heard
    return heard.kind, heard.transcript


def test_a_phrase_stands_when_no_sentence_is_likelier():
    assert reviewed(Kind.PHRASE, "thats right", {"thats right": -1, "that write": 0}) == (Kind.PHRASE, "")


@pytest.mark.parametrize(
    ("written", "kind"), [("jack swap honors delta", Kind.PHRASE), ("dont swap anas delta", Kind.TALK)]
)
def test_a_move_stands_against_a_close_respelling_but_not_a_negation(written, kind):
    moves = replace(YES_OR_NO, tokens=("jack", "swap", "anas", "delta"))
    transcription, move = Transcription([], HearingOptions()), "jack swap anas delta"
    found = Sentences({written: -10.0, move: -11.0})
    assert transcription._transcribed(Heard(Kind.PHRASE, move, 0, 2), found, moves).kind is kind


def test_a_negated_sentence_is_not_taken_for_the_phrase_in_it():
    scores = {"thats not right": 0, "thats right": -12}
    assert reviewed(Kind.PHRASE, "thats right", scores) == (Kind.TALK, "thats not right")


@pytest.mark.parametrize(("length_s", "kind"), [(0.5, Kind.PHRASE), (2.5, Kind.TALK)])
def test_a_short_reply_does_not_explain_a_long_sound(length_s, kind):
    said = replace(utterance(length_s=length_s), bursts=(Burst(0.3, 0.3 + length_s, -20),))
    transcription = Transcription([Proposing({"no": -5, "there is no tea in the pot": 0})], HearingOptions())
    [heard] = transcription.review(Decision((Heard(Kind.PHRASE, "no", 0.3, said.end_s),)), said, YES_OR_NO).heard
    assert heard.kind is kind


def test_whisper_scores_only_those_of_the_first_engines_sentences_that_could_win():
    scored = []

    class Whisper:
        def ask(self, request):
            if isinstance(request, AlignSentences):
                scored.extend(request.texts)
                return dict.fromkeys(request.texts, -3.0)
            return {"who is whining": -2.0}

    first = Proposing({"who is winning": -10, "who is whining": -12, "hose swinging": -90})
    decision = Decision((Heard(Kind.TALK, "", 0.3, 1.3),))
    [heard] = Transcription([first, Whisper()], HearingOptions()).review(decision, utterance(), YES_OR_NO).heard
    assert (heard.transcript, scored) == ("who is winning", ["who is winning"])


def test_a_sentence_is_not_cut_into_a_name():
    assert reviewed(Kind.ANSWER, "priya", {"my name is priya": 0}, NAMES) == (Kind.TALK, "my name is priya")


def test_a_name_keeps_the_spelling_that_dictation_chose():
    assert reviewed(Kind.ANSWER, "priya", {"prayer": 0}, NAMES) == (Kind.ANSWER, "priya")


@pytest.mark.parametrize("expectation", [on_card(), ANIMALS])
def test_an_answer_waits_for_no_transcript(expectation):
    engine, decision = Proposing({}), Decision((Heard(Kind.ANSWER, "otter", 0.3, 1.3),))
    assert Transcription([engine], HearingOptions()).review(decision, utterance(), expectation) is decision
    assert not engine.asked


@pytest.mark.parametrize(
    ("written", "transcript", "searches"), [("moss", "moss", False), ("hang on", "hang on a tick", True)]
)
def test_a_doubtful_try_is_searched_for_sentences_only_if_a_quick_look_finds_two_words(written, transcript, searches):
    class Rescorer(Proposing):
        adapted = True

        def ask(self, request):
            return (written, 0.0) if isinstance(request, TranscribeBriefly) else super().ask(request)

    engine, decision = Rescorer({"hang on a tick": 0}), Decision((Heard(Kind.UNSURE, "boss", 0.3, 1.3),))
    [heard] = Transcription([engine, engine], HearingOptions()).review(decision, utterance(), on_card()).heard
    assert (heard.kind, heard.transcript, bool(engine.asked)) == (Kind.UNSURE, transcript, searches)


def test_a_sleeping_box_writes_down_little_of_a_television_but_always_its_own_name():
    engine, asleep = Proposing({"more news later": 0}), replace(YES_OR_NO, wary=True)
    transcription = Transcription([engine], HearingOptions())

    def review(text, start_s):
        decision = Decision((Heard(Kind.TALK, text, start_s, start_s + 3),))
        return transcription.review(decision, utterance(start_s, 3), asleep).heard[0].transcript

    assert sum(bool(review("more news later", 4.0 * number + 1)) for number in range(200)) < 30
    assert all(review("referee wake up", 801.0 + 4 * number) for number in range(10))


def test_the_model_of_sentences_knows_the_players_and_the_hosts_name():
    model = sentence_model(Expectation(prefix="umpire", names=("cy",)))
    assert model.score("umpire remove cy") > max(model.score("empire remove cy"), model.score("umpire remove sigh"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("said", "expectation", "words"),
    [
        ("that's not right", YES_OR_NO, "thats not right"),
        ("my name is Sarah", NAMES, "my name is sara"),
        ("referee, who is winning the game?", on_card(), "winning the game"),
        ("referee, how much time is left?", ANIMALS, "how much time is left"),
    ],
)
def test_a_sentence_is_written_down_in_every_mode(ears, said, expectation, words):
    heard = hear(ears, saying(said), expectation)
    assert not acted_on(heard)
    assert words in heard[-1].transcript


def fail_once(monkeypatch):
    def fail(*_):
        monkeypatch.undo()
        raise ZeroDivisionError

    monkeypatch.setattr(WordListener, "decide", fail)


@pytest.mark.slow
def test_after_a_fault_hearing_goes_on_with_its_clock_right(vosk_model, monkeypatch, caplog):
    fail_once(monkeypatch)
    first = saying("boat")
    with Ears("vosk", live=True, options=HearingOptions(skip_behind_s=60)) as ears:
        heard = hear(ears, np.concatenate([first, saying(1.0, "bottle")]))
        assert acted_on(heard) == [(Kind.ANSWER, "bottle")]
        assert heard[-1].start_s == pytest.approx(len(first) / 16000 + 1.8, abs=0.2)
        assert [notice[:5] for notice in ears.notices()] == ["Sorry"]
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.slow
def test_a_fault_in_hearing_a_file_is_an_error_and_the_next_file_is_heard(vosk_model, monkeypatch):
    fail_once(monkeypatch)
    with Ears("vosk", live=False) as ears:
        with pytest.raises(HostError, match="ZeroDivisionError"):
            hear(ears, saying("boat"))
        assert acted_on(hear(ears, saying("bottle"))) == [(Kind.ANSWER, "bottle")]


@pytest.mark.parametrize(
    ("expectation", "said", "wait_s"),
    [
        (YES_OR_NO, "that will not be necessary", HearingOptions().sentence_wait_s),
        (YES_OR_NO, "that will", HearingOptions().rest_of_sentence_wait_s),
        (YES_OR_NO, "its", HearingOptions().rest_of_sentence_wait_s),
        (on_card(), "referee can you", HearingOptions().rest_of_sentence_wait_s),
        (on_card(), "referee who is winning", 0),
        (on_card(), "who wants the", 0),
    ],
)
def test_a_sentence_that_breaks_off_is_waited_for_unless_an_answer_might_follow(expectation, said, wait_s):
    decision = Decision((Heard(Kind.TALK, said, 0.3, 1.3),))
    decision = Transcription([Proposing({said: 0})], HearingOptions()).review(decision, utterance(), expectation)
    assert (decision.heard[0].transcript, decision.wait_s) == (said, wait_s)


@pytest.mark.parametrize("expectation", [YES_OR_NO, NAMES, ANIMALS])
@pytest.mark.parametrize(("speech_odds", "engines", "written"), [(3, 2, ["go on then"]), (-3, 2, []), (3, 1, [])])
def test_speech_with_no_word_in_its_first_pass_goes_to_the_second_engine(expectation, speech_odds, engines, written):
    sound = replace(utterance(), steps=np.array([[-20, 5, speech_odds]], np.float32))
    transcription = Transcription([Proposing({"go on then": 0})] * engines, HearingOptions())
    assert [each.transcript for each in transcription.review(Decision(), sound, expectation).heard] == written


@pytest.mark.parametrize("expectation", [YES_OR_NO, ANIMALS])
def test_one_word_that_only_the_second_engine_makes_out_is_no_reply(expectation):
    sound = replace(utterance(), steps=np.array([[-20, 5, 3]], np.float32))
    transcription = Transcription([Proposing({"pass": 0})] * 2, HearingOptions())
    assert not transcription.review(Decision(), sound, expectation).heard


@pytest.mark.parametrize(("naming", "written"), [(True, "add macy"), (False, "add may see")])
def test_a_first_name_is_likelier_while_the_table_says_who_is_playing(naming, written):
    model, expectation = sentence_model(YES_OR_NO), replace(YES_OR_NO, naming=naming)
    scores = {text: -model.score(text) / 2 for text in ("add macy", "add may see")}  # but for the word bonus, a tie
    assert reviewed(Kind.TALK, "", scores, expectation) == (Kind.TALK, written)


@pytest.mark.parametrize(
    ("before", "pause_s", "kind"),
    [
        ("its going to", 0.9, Kind.TALK),
        ("its going to", 2.0, Kind.WRONG),
        ("oh dear how about", 0.9, Kind.WRONG),
        ("this is so hard", 0.9, Kind.WRONG),
    ],
)
def test_a_wrong_word_that_finishes_a_sentence_gets_no_buzz(before, pause_s, kind):
    transcription, word = Transcription([], HearingOptions()), utterance(start_s=1 + pause_s, length_s=0.4)
    transcription.follow([Heard(Kind.TALK, before, 0, 1, transcript=before)])
    decision = Decision((Heard(Kind.WRONG, "blow", word.start_s, word.end_s, sure=True),))
    [heard] = transcription.review(decision, word, Expectation(Mode.WORD, ("referee pause",))).heard
    assert (heard.kind, heard.transcript) == (kind, f"{before} blow" if kind is Kind.TALK else "blow")


NO_CARDS = "I don't think that we have any cards in the house at the moment"


def test_a_long_line_is_written_down_whole(ears):
    [heard] = hear(
        ears,
        saying(3.0, NO_CARDS, "and we certainly have no board", "so I think that you had better read them out"),
        YES_OR_NO,
    )
    assert heard.end_s - heard.start_s > HearingOptions().longest_request_s
    assert "any card" in heard.transcript
    assert heard.transcript.endswith("read them out")


def test_a_sentence_does_not_hide_the_one_that_follows_it(ears):
    heard = hear(ears, saying(3.0, NO_CARDS, 0.25, "and we certainly have no board"), YES_OR_NO)
    assert heard[-1].transcript.endswith("have no board")


def test_a_reply_is_written_down_after_minutes_of_chat_with_no_clock():
    transcription, written = Transcription([Proposing({"go on then": 0})], HearingOptions()), []
    for start_s in range(1, 200, 4):
        for length_s in (1.5, 3):  # at a comma, and at its end
            decision = Decision((Heard(Kind.TALK, "go on", start_s, start_s + length_s),))
            written.append(transcription.review(decision, utterance(start_s, length_s), YES_OR_NO).heard[0].transcript)
    assert set(written) == {"go on then"}


def test_a_name_already_given_is_likelier_as_the_wrong_one_but_not_as_its_correction():
    fresh, seated = (sentence_model(Expectation(naming=True, seated=names)) for names in ((), ("tom",)))
    assert seated.score("take tom off") > fresh.score("take tom off") + 3
    assert seated.score("its tim not tom") > seated.score("its tom not tim")
    assert seated.score("my name is tom") == pytest.approx(fresh.score("my name is tom"), abs=1)


def test_a_rarer_name_is_listened_for_only_while_the_table_says_who_is_playing():
    assert "lachie" in sentence_model(Expectation(naming=True)).words
    assert "lachie" not in sentence_model(Expectation()).words


def test_a_negation_needs_no_plainer_a_sound_when_names_are_read_back():
    def lead_needed(expectation):
        heard = (reviewed(Kind.TALK, "", {"thats right": 0, "that isnt right": n}, expectation) for n in range(30))
        return [text for _, text in heard].index("that isnt right")

    assert 1 < lead_needed(replace(YES_OR_NO, naming=True)) <= lead_needed(YES_OR_NO) + 1
