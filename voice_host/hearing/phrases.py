"""Listens for the expected phrases, and lets all other talk pass."""

from voice_host.hearing.listener import REST_OF_PHRASE_WAIT_S, Listener, Ruling
from voice_host.hearing.messages import Expectation, Heard, Kind
from voice_host.hearing.phrase_scores import prepare_phrases, weigh_phrases
from voice_host.hearing.repertoire import Repertoire, Weighing, repertoire_of
from voice_host.hearing.segmenter import Utterance
from voice_host.hearing.transcriber import is_trimmed
from voice_host.hearing.transcripts import on_a_reply, weigh_transcript

TAIL_S = 0.25
SHORT_REPLY_S = 1.2  # of anything longer, Vosk has heard enough to need no help in choosing
REPLY_WAIT_S = 0.24
# Margins are natural logs of the odds against talk.
ENOUGH_MARGIN = -2.0
CLEAR_LEAD = 3.0
PLAIN_MARGIN = 3.0
WARINESS = 8.0
OPENING_MARGIN = -8.0
PLAINLY_ABOVE_ROOM_DB = 16.0


class PhraseListener(Listener):
    longest_s = 7.0

    def prepare(self, expectation: Expectation) -> None:
        if network := self.recognisers.network:
            network.run(prepare_phrases, expectation.phrases, expectation.pieces)

    def rule(self, utterance: Utterance, expectation: Expectation) -> Ruling:
        if not expectation.phrases and not expectation.pieces:
            return Ruling()
        weighing = self._weigh(utterance, expectation)
        texts = [text for text, margin in weighing.margins.items() if margin > ENOUGH_MARGIN]
        times = utterance.start_s, utterance.end_s
        wait_s = wait_for_the_rest_s(weighing, repertoire_of(expectation.phrases, expectation.pieces))
        if texts:
            return Ruling((Heard(Kind.PHRASE, texts[0], *times, _clear(weighing), tuple(texts[1:])),), wait_s)
        return Ruling((Heard(Kind.TALK, weighing.talk, *times),) if weighing.talk else (), wait_s)

    def _weigh(self, utterance: Utterance, expectation: Expectation) -> Weighing:
        samples, above_room_db = utterance.between(0, utterance.end_s + TAIL_S), utterance.above_room_db
        network, transcriber = self.recognisers.network, self.recognisers.transcriber
        if not network:
            assert transcriber
            weighing = transcriber.run(weigh_transcript, samples, expectation.phrases, expectation.pieces)
            return weighing.less(faintness(weighing, above_room_db))
        weighing = network.run(weigh_phrases, samples, expectation.phrases, expectation.pieces)
        weighing = weighing.less(faintness(weighing, above_room_db) + WARINESS * expectation.wary)
        if not transcriber or weighing.best <= ENOUGH_MARGIN - CLEAR_LEAD:
            return weighing
        # Without trims, Whisper is as apt as Vosk to hear other words. A move is strange English to it either way.
        checking = weighing.best < PLAIN_MARGIN and not expectation.pieces and transcriber.run(is_trimmed)
        if checking or (not _clear(weighing) and utterance.length_s < SHORT_REPLY_S):
            return transcriber.run(on_a_reply, samples, weighing, expectation.names, checking=checking)
        return weighing


def _clear(weighing: Weighing) -> bool:
    best, *others = weighing.margins.values()
    return best > max([ENOUGH_MARGIN, *others]) + CLEAR_LEAD


def wait_for_the_rest_s(weighing: Weighing, repertoire: Repertoire) -> float:
    """Longer after what may be the beginning of a phrase."""
    if weighing.best > ENOUGH_MARGIN:
        unfinished = (
            repertoire.may_go_on(next(iter(weighing.margins)))
            or weighing.opening_margin > weighing.best - 2 * CLEAR_LEAD
        )
    else:
        near = [text for text, margin in weighing.margins.items() if margin > OPENING_MARGIN]
        unfinished = weighing.opening_margin > OPENING_MARGIN or any(map(repertoire.may_go_on, near))
    return REST_OF_PHRASE_WAIT_S if unfinished else REPLY_WAIT_S


def faintness(weighing: Weighing, above_room_db: float) -> float:
    """What to take off the margins. Any short text fits a murmur, above all one in which no word was made out."""
    short_db = max(0.0, PLAINLY_ABOVE_ROOM_DB - above_room_db)
    return max(0.5 * short_db, 2.5 * (short_db - 4)) if weighing.talk else 1.0 + short_db
