"""Listens for something that nobody could list beforehand: a name, a word, or its spelling."""

from voice_host.audio import Samples
from voice_host.hearing.dictation_scores import own_transcript, prepare_dictation, weigh_dictation
from voice_host.hearing.listener import Listener, Ruling
from voice_host.hearing.messages import Expectation, Heard, Kind
from voice_host.hearing.phrases import ENOUGH_MARGIN, REPLY_WAIT_S, TAIL_S, wait_for_the_rest_s
from voice_host.hearing.repertoire import Weighing, best_first, repertoire_of
from voice_host.hearing.runs import FILLERS
from voice_host.hearing.segmenter import Utterance
from voice_host.hearing.transcripts import ALONE_ALLOWANCE, second_opinion, transcript, weigh_transcript

NEXT_LETTER_WAIT_S = 1.0
MOST_WORDS = 4
FAINTEST_DB = 11.0  # above the room: anything may be dictated, so only loudness tells it from the room's own talk
CLEAR_LEAD = 3.0
RUNNER_UP_WITHIN = 10.0
LEAST_MARGIN = -8.0  # below this, there was no word in the sound


class DictationListener(Listener):
    longest_s = 10.0

    def prepare(self, expectation: Expectation) -> None:
        if network := self.recognisers.network:
            network.run(prepare_dictation, expectation.phrases, expectation.answers)

    def rule(self, utterance: Utterance, expectation: Expectation) -> Ruling:
        if utterance.above_room_db < FAINTEST_DB:
            return Ruling()
        phrases, texts = self._weigh(utterance.between(0, utterance.end_s + TAIL_S), expectation)
        times = utterance.start_s, utterance.end_s
        wait_s = wait_for_the_rest_s(phrases, repertoire_of(expectation.phrases))
        has_words = bool(texts.talk) and texts.best >= LEAST_MARGIN
        likeliest = has_words and phrases.best > texts.best  # a poor "done" is still no player called Dome
        if likeliest or phrases.best > max(ENOUGH_MARGIN, texts.best + ENOUGH_MARGIN):
            return Ruling((Heard(Kind.PHRASE, next(iter(phrases.margins)), *times, sure=True),), wait_s)
        if not has_words:
            return Ruling()
        best, *others = (text for text, margin in texts.margins.items() if margin > texts.best - RUNNER_UP_WITHIN)
        if any(_is_spelled(text) and texts.margins[text] > texts.best - CLEAR_LEAD for text in [best, *others]):
            wait_s = NEXT_LETTER_WAIT_S
        words = best.split()
        if (len(words) > MOST_WORDS and not _is_spelled(best)) or FILLERS.issuperset(words):
            return Ruling((Heard(Kind.TALK, best, *times),), max(wait_s, REPLY_WAIT_S))
        sure = all(texts.margins[other] < texts.best - CLEAR_LEAD for other in others)
        return Ruling((Heard(Kind.ANSWER, best, *times, sure, tuple(others)),), wait_s)

    def _weigh(self, samples: Samples, expectation: Expectation) -> tuple[Weighing, Weighing]:
        network, transcriber = self.recognisers.network, self.recognisers.transcriber
        if not network:
            assert transcriber
            phrases = transcriber.run(weigh_transcript, samples, expectation.phrases)
            hints = transcriber.run(weigh_transcript, samples, (), (), expectation.answers)
            own = {} if phrases.talk in expectation.phrases else {phrases.talk: ALONE_ALLOWANCE / 2}
            return phrases, Weighing(best_first(own | hints.margins), phrases.talk)
        proposals = [transcriber.run(transcript, samples) if transcriber else network.run(own_transcript, samples)]
        phrases, texts = network.run(weigh_dictation, samples, expectation.phrases, expectation.answers, proposals)
        if not transcriber or _is_spelled(next(iter(texts.margins), "")):
            return phrases, texts
        near = {text: margin for text, margin in phrases.margins.items() if margin > texts.best - RUNNER_UP_WITHIN}
        both = transcriber.run(
            second_opinion, samples, Weighing(texts.margins | near, texts.talk), proposals[0]
        ).margins
        return (
            Weighing({t: margin for t, margin in both.items() if t in near}, phrases.talk, phrases.opening_margin),
            Weighing({t: margin for t, margin in both.items() if t not in near}, texts.talk),
        )


def _is_spelled(text: str) -> bool:
    return all(len(word) == 1 for word in text.split())
