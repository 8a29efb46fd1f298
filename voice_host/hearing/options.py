"""The thresholds at which hearing decides. `Ears` is handed one set, so a benchmark can vary them without patching.

Odds and margins are natural logs. Each group says where its values came from:

- tuned: by trial, on `tuning` clips or synthetic voices. The benchmark that is named shows what a change does;
- chosen: from how the host should behave, and not from data.

Weights, priors and beams are parts of a model, and stay beside the code that uses them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class HearingOptions:
    # Odds that a sound is at the table, and not the room's. Tuned; see bench.hearing.conditions.
    opens_odds: float = 1.4
    stays_open_odds: float = 0.2
    plain_odds: float = 3.0

    # Levels above the room's own, in dB. Tuned; see bench.hearing.conditions and bench.phrases.
    opens_db: float = 3.0  # a word in a loud crowd is little more than this
    faintest_command_db: float = 10.0  # while a word is awaited
    faintest_dictation_db: float = 11.0  # anything may be dictated, so only loudness tells it from the room's talk
    plain_phrase_db: float = 16.0  # below this, margins are cut: any short text fits a murmur

    # Pauses after which the speaker has finished, in seconds. Chosen: a chime should come at once, but what sounded
    # wrong may be half of a word or the start of a sentence.
    early_pause_s: float = 0.12  # judging a word starts here, and stands if it is a plain answer
    pause_s: float = 0.2  # which is called now. All else is judged here, and again if the speaker goes on
    reply_wait_s: float = 0.24
    answer_wait_s: float = 0.3
    rest_of_answer_wait_s: float = 0.44  # "Brazil" may become "Brazil nut", and "ice" "Iceland"
    unclear_wait_s: float = 0.46
    buzz_wait_s: float = 0.5
    talk_wait_s: float = 0.66
    rest_of_phrase_wait_s: float = 0.75  # players may pause 0.6 s, and a fading end and a soft start look like more
    next_letter_wait_s: float = 1.0

    # One word. Tuned, with both models, for the most right words within bounds on each kind of false accept in the
    # measured rooms. "Kind" and "strict" are chosen, either side of "normal".
    accept_odds: Mapping[str, float] = field(default_factory=lambda: {"kind": -2.0, "normal": -1.0, "strict": 0.5})

    # One word. Tuned; see training.classifier.fit and bench.hearing.conditions.
    noise_caution: float = 1.5  # added to `accept_odds` in a din, where the same odds let more wrong words in
    attempt_to_accept: float = -1.0  # an answer that is ignored costs its player more than a heckle gains
    attempt_to_buzz: float = -0.25  # a player whose wrong word meets silence loses the time to find another
    unsure_band: float = 1.2  # below `accept_odds`
    aside_margin: float = 0.5  # by which a stock cry or a name must beat the best word
    sure_share: float = 0.85  # of the chances, for a word to be named
    repeat_share: float = 0.8  # and for it to be called a repeat
    plain_answer_odds: float = 1.5  # that it fits or does not, and is an attempt, for it to be called at once
    plain_share: float = 0.6
    certain_odds: float = 2.3  # likewise, for the first pass to stand unchecked
    certain_share: float = 0.9

    # Added to the odds of an attempt. Chosen: talk seldom repeats a word that got no verdict, and a player will.
    said_twice: float = 3.0

    # Taken off both odds of a word that is cut out of talk. Tuned; see training.classifier.overlap.
    over_talk_caution: float = 0.7

    # A word with others round it, as in "how about bacon". Tuned; see training.classifier.worded.
    worded_attempt_to_accept: float = 1.0
    worded_attempt_to_buzz: float = 2.5

    # A stretch of a run. Tuned; see training.classifier.runs.
    run_odds: Mapping[str, float] = field(default_factory=lambda: {"kind": -1.5, "normal": -0.15, "strict": 0.9})
    run_attempt_to_buzz: float = 1.0

    # Margins over talk. Tuned; see bench.phrases, whose seed 0 they were set on.
    phrase_margin: float = -2.0  # when phrases are all that is awaited, or in dictation
    command_margin: float = 0.0  # of a phrase, while answers are awaited
    dictation_margin: float = -8.0  # below this, there was no word in the sound
    clear_lead: float = 3.0  # over the threshold and every rival, for a text to be sure

    # What a sleeping box adds to `phrase_margin`. Tuned; see bench.wake.
    wariness: float = 8.0

    # Transcripts. Tuned; see bench.requests and bench.phrases.
    phrase_head_start: float = 4.0  # added to the prior of the phrase that a mode heard, against other sentences
    faintest_request_db: float = 10.0
    sentence_wait_s: float = 0.5  # a sentence may have a comma in it
    rest_of_sentence_wait_s: float = 1.3  # if it has broken off, while its speaker finds the next word
    # Chosen, so that a television costs little. A line that starts with the host's name is always written down.
    longest_request_s: float = 6.5  # a longer one is written down in two parts, unless a clock runs or the box sleeps
    transcribed_share: float = 3.0  # of all the sound. A line is written down anew at each of its pauses
    transcribed_share_racing: float = 0.7
    transcribed_share_asleep: float = 0.1

    # Whose voice it was. Tuned; see training.speakers.fit and bench.learning_voices.
    sure_voice_odds: float = 2.0  # for a player to be named, or ruled out
    same_voice_odds: float = 0.0  # against a stranger's, for a word to be learnt from
    too_alike: float = 0.85  # the likeness of two players' voiceprints
    enrolment_s: float = 1.5  # of speech, for a voice to be known from set-up. Chosen

    # Keeping up, in seconds. Chosen.
    slowest_whisper_s: float = 0.45  # for one word: any longer and its score comes after the table has moved on
    hurry_behind_s: float = 1.0  # this far behind the microphone, do without rescoring
    skip_behind_s: float = 10.0  # and this far, let utterances go unheard until it has caught up
    load_limit_s: float = 120.0
    live_request_limit_s: float = 8.0
    file_request_limit_s: float = 60.0
    most_failures_in_a_row: int = 3
