"""Answers each request from the network's scores."""

from functools import cached_property
from pathlib import Path
from typing import Any

from voice_host.audio import Samples
from voice_host.hearing.engines import protocol
from voice_host.hearing.engines.kaldi import dictation, phrase, run, sentence, word, wording
from voice_host.hearing.engines.kaldi.acoustics import Acoustics
from voice_host.hearing.engines.kaldi.graph import SearchGraph, analyse, entries
from voice_host.hearing.engines.transcribing.vosk import VoskDecoder
from voice_host.hearing.messages import Mode
from voice_host.words.text import spoken

_SEARCHES = {Mode.WORD: word, Mode.PHRASES: phrase, Mode.RUN: run, Mode.DICTATION: dictation}


class KaldiEngine:
    label, adapted = "kaldi", True

    def __init__(self, folder: Path) -> None:
        self._acoustics = Acoustics(folder)

    def warm_up(self, hiss: Samples) -> None:
        self._acoustics.scores(hiss)

    def ask(self, request: protocol.Request[Any]) -> Any:
        acoustics = self._acoustics
        match request:
            case protocol.Prepare(expectation):
                if expectation.phrases and expectation.mode in (Mode.PHRASES, Mode.DICTATION):
                    sentence.prepare(acoustics, expectation)
                if expectation.mode is Mode.WORD:
                    wording.prepare(acoustics)
                return _SEARCHES[expectation.mode].prepare(acoustics, expectation)
            case protocol.ScoreWord(samples, expectation):
                return word.WordSearch(acoustics, samples).evidence(expectation)
            case protocol.FindWording(samples, expectation):
                return wording.WordingSearch(acoustics, samples).wording(expectation)
            case protocol.ScorePhrases(samples, expectation, wariness):
                return phrase.score(acoustics, analyse(acoustics, samples), expectation).less(wariness)
            case protocol.ScoreRun(samples, expectation, from_s, until_s, bursts):
                return run.cut(acoustics, analyse(acoustics, samples), expectation, from_s, until_s, bursts)
            case protocol.ScoreDictation(samples, expectation, transcript):
                return dictation.take_down(acoustics, analyse(acoustics, samples), expectation, transcript)
            case protocol.ScoreAnswer(samples, text, prior):
                answer = SearchGraph(acoustics, entries({text: prior}))
                return run.against_talk(acoustics, analyse(acoustics, samples), answer).best
            case protocol.ProposeSentences(samples, expectation, texts):
                return sentence.propose(acoustics, analyse(acoustics, samples), expectation, texts)
            case protocol.AlignSentences(samples, texts):
                return sentence.align(acoustics, analyse(acoustics, samples), texts)
            case protocol.Transcribe(samples):
                return spoken(self._own_decoder.transcribe(samples)[0][0])
        raise TypeError(f"The first pass does not answer {type(request).__name__}.")

    @cached_property
    def _own_decoder(self) -> VoskDecoder:
        """It knows many more names than are searched for here, and which words go together."""
        return VoskDecoder(self._acoustics.folder)
