"""Weighs expected texts against what Whisper would write by itself. It runs in Whisper's child process."""

import math
from collections.abc import Collection
from dataclasses import replace

from voice_host.audio import Samples
from voice_host.hearing.repertoire import Weighing, best_first, repertoire_of
from voice_host.hearing.transcriber import Transcriber
from voice_host.hearing.word_transcripts import said_once
from voice_host.words.dictionary import dictionary
from voice_host.words.text import spoken

SHORT_TOKENS = 8
CANDIDATES = 5
LEAST_LIKENESS = 45.0  # of 100
WHISPER_WEIGHT = 0.8
WHISPER_ALLOWANCE = 3.0  # how much less likely than Whisper's own choice a rightly heard text usually is
ALONE_ALLOWANCE = 4.0
REPLY_WEIGHT = 0.5
NOISE_COST = 3.0
CHECK_WEIGHT = 0.4
CHECK_ALLOWANCE = 5.0  # how far behind a trimmed Whisper's own choice a text may be, and lose nothing
CHECK_PER_WORD = 2.0
CHECK_WORST = -15.0
FAMILIAR_ZIPF = 3.5
NAME_ALLOWANCE = 10.0
NAME_BONUS = 1.0  # a name that is asked for is said more often than any one command


def transcript(engine: Transcriber, samples: Samples) -> str:
    return spoken(engine.transcribe(samples)[0][0])


def short_transcript(engine: Transcriber, samples: Samples) -> str:
    """Of a word or two, quickly."""
    return said_once(engine.transcribe(samples, most_tokens=SHORT_TOKENS, lone_word=True, brief=True)[0][0])


def second_opinion(engine: Transcriber, samples: Samples, weighing: Weighing, written: str) -> Weighing:
    """Vosk's margins, moved by how Whisper likes each text beside Vosk's talk and what it has `written` itself."""
    texts = list(weighing.margins)
    rivals = [text for text in dict.fromkeys([weighing.talk, written]) if text and text not in texts]
    scores = [each.total for each in engine.opinions(samples, texts + rivals, lone_word=True, brief=True)]
    margins = {
        text: weighing.margins[text] + WHISPER_WEIGHT * (score - max(scores) + WHISPER_ALLOWANCE)
        for text, score in zip(texts, scores, strict=False)
    }
    return replace(weighing, margins=best_first(margins))


def on_a_reply(
    engine: Transcriber, samples: Samples, weighing: Weighing, names: Collection[str], *, checking: bool
) -> Weighing:
    """Whisper chooses among the texts, and tells them from noise. If `checking`, it weighs them against talk too."""
    opinions = engine.opinions(samples, list(weighing.margins), lone_word=True, brief=True)
    scores = {text: opinion.total for text, opinion in zip(weighing.margins, opinions, strict=True)}
    best = max(scores.values())
    margins = {text: margin + REPLY_WEIGHT * (scores[text] - best) for text, margin in weighing.margins.items()}
    if checking:
        [(_, own)] = engine.transcribe(samples, most_tokens=SHORT_TOKENS, lone_word=True, brief=True)
        margins = {t: margin + agreement(t, max(own, best) - scores[t], names) for t, margin in margins.items()}
    return replace(weighing, margins=best_first(margins)).less(NOISE_COST * engine.is_noise(samples, brief=True))


def agreement(text: str, behind: float, names: Collection[str]) -> float:
    """What to add to a margin. Whisper seldom thinks of a name or a rare word, so it never speaks against one."""
    if text in names:
        return NAME_BONUS + CHECK_WEIGHT * min(max(NAME_ALLOWANCE - behind, 0), CHECK_ALLOWANCE)
    words = text.split()
    if any(word in name.split() for word in words for name in names):
        return 0.0
    if min(map(dictionary().zipf, words)) < FAMILIAR_ZIPF:
        return 0.0
    allowed = CHECK_ALLOWANCE + CHECK_PER_WORD * (len(words) - 1)
    return CHECK_WEIGHT * min(max(allowed - behind, CHECK_WORST), CHECK_ALLOWANCE)


def weigh_transcript(
    engine: Transcriber,
    samples: Samples,
    phrases: tuple[str, ...],
    pieces: tuple[str, ...] = (),
    answers: tuple[str, ...] = (),
) -> Weighing:
    """For Whisper alone: the expected texts that look like its transcript are weighed against that."""
    repertoire = repertoire_of(phrases, pieces, answers)
    talk = transcript(engine, samples)
    opening_margin = 0.0 if repertoire.may_open(talk) else -math.inf
    if meaning := repertoire.meaning(talk):
        return Weighing({meaning: ALONE_ALLOWANCE}, talk, opening_margin)
    texts = [text for text, likeness in repertoire.nearest(talk, CANDIDATES) if likeness >= LEAST_LIKENESS]
    if not texts:
        return Weighing({}, talk, opening_margin)
    own, *scores = engine.score(samples, [talk, *texts])
    margins = {text: score - own + ALONE_ALLOWANCE for text, score in zip(texts, scores, strict=True)}
    return Weighing(best_first(margins), talk, opening_margin)
