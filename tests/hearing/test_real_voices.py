"""Recorded people whom no adapter has heard, across a noisy table. The full figures come from `bench/`."""

from random import Random

import numpy as np
import pytest

from bench.hearing import rooms
from bench.hearing.cards import answers, card_for
from tests.hearing.asking import hear, on_card
from voice_host.hearing.ears import Ears
from voice_host.hearing.messages import Kind, Mode

pytestmark = pytest.mark.slow

WORDS = 30


@pytest.mark.parametrize("which", ["vosk", "both"])
def test_most_right_words_are_accepted_and_few_wrong_ones(vosk_model, whisper_model, recordings, which):
    clips, chooser, rng = rooms.clips_marked("trial", recordings), Random(1), np.random.default_rng(1)
    known = {clip.speaker for clip in rooms.tuning_clips(recordings)}
    words = [clip for clip in rooms.lone_words(clips) if len(clip.text) > 4 and clip.speaker not in known]
    babble = rooms.babble(rng, [clip for clip in clips if clip.kind == "chatter"], 5, 20)
    accepted = {"right": 0, "wrong": 0}
    with Ears(which, live=False) as ears:
        for clip in chooser.sample(words, WORDS):
            sound = rooms.Room(rng, babble, 15).hear(clip.sound, lead_s=2)
            for trial in accepted:
                heard = hear(ears, sound, on_card(answers=answers(card_for(chooser, clip.text, trial))))
                accepted[trial] += any(each.kind is Kind.ANSWER for each in heard)
    assert accepted["right"] >= 0.85 * WORDS
    assert accepted["wrong"] <= 0.15 * WORDS


@pytest.mark.parametrize("mode", [Mode.WORD, Mode.RUN, Mode.DICTATION])
def test_talk_across_the_room_is_nobodys_answer(vosk_model, recordings, mode):
    talk = [clip for clip in rooms.clips_marked("trial", recordings) if clip.kind == "chatter"]
    babble = 0.014 * rooms.unit(rooms.babble(np.random.default_rng(1), talk, 5, 120))
    with Ears("vosk", live=False) as ears:
        heard = hear(ears, babble.astype(np.float32), on_card(mode=mode))
    assert [each.text for each in heard if each.kind is Kind.ANSWER] == []


def test_words_that_are_spelled_with_pauses_are_taken_down(vosk_model, recordings):
    letters = [clip for clip in rooms.tuning_clips(recordings) if clip.kind == "letter"]  # no adapter hears those
    voice = {clip.text: clip.sound for clip in letters if clip.path.parent == letters[0].path.parent}
    talk = [clip for clip in rooms.clips_marked("trial", recordings) if clip.kind == "chatter"]
    words, rng = ("spring", "stone", "money", "number", "button"), np.random.default_rng(1)
    babble, right = rooms.babble(rng, talk, 5, 20), 0
    with Ears("vosk", live=False) as ears:
        for word in words:
            spelled = np.concatenate([np.pad(voice[letter], (0, rooms.RATE // 4)) for letter in word])
            heard = hear(ears, rooms.Room(rng, babble, 15).hear(spelled, lead_s=3), on_card(mode=Mode.DICTATION))
            right += [each.text for each in heard] == [" ".join(word)]
    assert right >= len(words) - 1
