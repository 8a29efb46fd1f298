"""Listens for the expected phrases, and lets all other talk pass."""

from voice_host.hearing.endpointing.listener import Decision, Listener
from voice_host.hearing.endpointing.segmenter import Utterance
from voice_host.hearing.engines.protocol import ScorePhrases
from voice_host.hearing.engines.results import NBest
from voice_host.hearing.language.grammar import Grammar, grammar_of
from voice_host.hearing.messages import Expectation, Heard, Kind
from voice_host.hearing.modes.rescoring import rescore_reply
from voice_host.hearing.options import HearingOptions

TAIL_S = 0.25
SHORT_REPLY_S = 1.2  # of anything longer, the first pass has heard enough to need no help in choosing
OPENING_MARGIN = -8.0


class PhraseListener(Listener):
    longest_s = sentence_s = 10.0

    def decide(self, utterance: Utterance, expectation: Expectation) -> Decision:
        if not (expectation.phrases or expectation.tokens or expectation.voices):
            return Decision()
        nbest = self._score(utterance, expectation)
        times = utterance.start_s, utterance.end_s
        wait_s = wait_for_the_rest_s(nbest, grammar_of(expectation.phrases, expectation.tokens), self.options)
        if texts := list(nbest.above(self.options.phrase_margin)):
            return Decision((Heard(Kind.PHRASE, texts[0], *times, self._is_clear(nbest), tuple(texts[1:])),), wait_s)
        return Decision(
            (Heard(Kind.TALK, nbest.talk, *times, runners_up=tuple(nbest.margins)[:2]),) if nbest.talk else (), wait_s
        )

    def _score(self, utterance: Utterance, expectation: Expectation) -> NBest:
        (first, *rescorers), options = self.engines, self.options
        samples = utterance.between(0, utterance.end_s + TAIL_S)
        nbest = first.ask(ScorePhrases(samples, expectation, options.wariness * expectation.wary))
        short_db = max(0.0, options.plain_phrase_db - utterance.above_room_db)
        # Any short text fits a murmur, above all one in which no word was made out.
        nbest = nbest.less(max(0.5 * short_db, 2.5 * (short_db - 4)) if nbest.talk else 1.0 + short_db)
        for engine in rescorers if nbest.best > options.phrase_margin - options.clear_lead else ():
            # Unadapted, it is as apt as the first pass to hear other words. A move is strange English to it either way.
            checking = nbest.best < options.clear_lead and not expectation.tokens and engine.adapted
            if checking or (not self._is_clear(nbest) and utterance.length_s < SHORT_REPLY_S):
                nbest = rescore_reply(engine, samples, nbest, expectation.names, checking=checking)
        return nbest

    def _is_clear(self, nbest: NBest) -> bool:
        best, *others = nbest.margins.values()
        return best > max([self.options.phrase_margin, *others]) + self.options.clear_lead


def wait_for_the_rest_s(nbest: NBest, grammar: Grammar, options: HearingOptions) -> float:
    """Longer after what may be the beginning of a phrase."""
    if nbest.best > options.phrase_margin:
        unfinished = grammar.may_go_on(nbest.text) or nbest.opening_margin > nbest.best - 2 * options.clear_lead
    else:
        unfinished = nbest.opening_margin > OPENING_MARGIN or any(map(grammar.may_go_on, nbest.above(OPENING_MARGIN)))
    return options.rest_of_phrase_wait_s if unfinished else options.reply_wait_s
