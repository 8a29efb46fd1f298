"""Answers each request from a transcriber's texts and scores."""

from pathlib import Path
from typing import Any

from voice_host.audio import Samples
from voice_host.hearing.engines import protocol
from voice_host.hearing.engines.results import NBest, best_first
from voice_host.hearing.engines.transcribing import phrase, run, sentence, word
from voice_host.hearing.engines.transcribing.transcriber import Transcriber, said_once
from voice_host.hearing.engines.transcribing.vosk import VoskDecoder
from voice_host.hearing.engines.transcribing.whisper import Whisper
from voice_host.hearing.language.grammar import grammar_of
from voice_host.hearing.messages import Mode


class TranscribingEngine:
    def __init__(self, model: Transcriber) -> None:
        self._model, self.adapted = model, model.adapted
        self.label = "adapted-transcriber" if model.adapted else "transcriber"

    def warm_up(self, hiss: Samples) -> None:
        self.ask(protocol.Rescore(hiss, list("abcd")))

    def ask(self, request: protocol.Request[Any]) -> Any:
        model = self._model
        match request:
            case protocol.Prepare(expected):
                return word.prepare(expected) if expected.mode is Mode.WORD else None
            case protocol.ScoreWord(samples, expected):
                return word.WordTranscripts(model, samples).evidence(expected)
            case protocol.ScorePhrases(samples, expected):  # its margins are too narrow for wariness
                grammar = grammar_of(expected.phrases, expected.tokens)
                return phrase.score(model, samples, phrase.transcript(model, samples), grammar)
            case protocol.ScoreRun(samples, expected, from_s, until_s):
                return run.cut(model, samples, grammar_of(expected.phrases, (), expected.answers), from_s, until_s)
            case protocol.ScoreDictation(samples, expected, talk):
                hints = phrase.score(model, samples, talk, grammar_of((), (), expected.answers)).margins
                own = {} if talk in expected.phrases else {talk: phrase.ALLOWANCE / 2}
                phrases = phrase.score(model, samples, talk, grammar_of(expected.phrases))
                return phrases, NBest(best_first(own | hints), talk)
            case protocol.Transcribe(samples):
                return phrase.transcript(model, samples)
            case protocol.ProposeSentences(samples, expected, texts, may_be_noise):
                is_noise = may_be_noise and model.is_noise(samples)
                return {} if is_noise else sentence.propose(model, samples, expected, texts)
            case protocol.AlignSentences(samples, texts, prompt):
                return sentence.align(model, samples, texts, prompt)
            case protocol.Anticipate(samples):
                model.rescore(samples, [], 0)  # Whisper keeps its work on the last sound
                return None
            case protocol.Rescore(samples, texts, beam):
                return dict(zip(texts, model.rescore(samples, texts, beam), strict=True))
            case protocol.TranscribeBriefly(samples):
                text, score = model.transcribe_briefly(samples)
                return said_once(text), score
            case protocol.DetectWord(samples):
                return model.one_word_odds(samples)
            case protocol.DetectNoise(samples):
                return model.is_noise(samples, brief=True)
        raise TypeError(f"A transcriber does not answer {type(request).__name__}.")


def load_whisper(folder: Path) -> TranscribingEngine:
    return TranscribingEngine(Whisper(folder))


def load_vosk(folder: Path) -> TranscribingEngine:
    return TranscribingEngine(VoskDecoder(folder))
