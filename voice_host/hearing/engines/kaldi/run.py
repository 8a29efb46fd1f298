"""Cuts a run of speech into answers and other words."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from voice_host.hearing.engines.kaldi.acoustics import Acoustics
from voice_host.hearing.engines.kaldi.decoder import Arc
from voice_host.hearing.engines.kaldi.graph import Frames, SearchGraph, TalkModel, entries, talk, talk_entries
from voice_host.hearing.engines.kaldi.network import FRAME_S
from voice_host.hearing.engines.results import NBest, Stretch
from voice_host.hearing.language.grammar import grammar_of
from voice_host.hearing.language.priors import answer_priors
from voice_host.hearing.messages import Expectation

TALK = TalkModel(20000)
CANDIDATES = 4
PHRASE_COST = 3.0
HEAD_START = 2.0  # when cutting, so that a blurred "Haiti" stays whole and is not "high" and "tea"
JOINED_GAP_FRAMES = 1  # other words this close together are one stray
MARGIN_FRAMES = 3
WORD_FRAMES = (8, 40)
SLACK_FRAMES = 7
PLAIN_MARGIN = 3.5


class _Span(NamedTuple):
    start: int  # frames
    end: int
    settled: bool
    expected: bool  # the search took it for an answer or a phrase


_talk_entries = cache(talk_entries)


@lru_cache(maxsize=2)
def _graphs(
    acoustics: Acoustics, phrases: tuple[str, ...], answers: tuple[str, ...], usual: tuple[str, ...]
) -> tuple[SearchGraph, SearchGraph]:
    """The expected texts alone, and mixed with everyday words."""
    priors, commands = dict(answer_priors(answers, usual)), grammar_of(phrases).phrases
    priors |= {phrase: prior - PHRASE_COST for phrase, prior in commands.items()}
    priors |= {word: prior - PHRASE_COST for word, prior in grammar_of(phrases, (), answers).openings.items()}
    favoured = {text: prior + HEAD_START for text, prior in priors.items()}
    mixed = entries(favoured, commands) + _talk_entries(TALK)
    return SearchGraph(acoustics, entries(priors, commands)), SearchGraph(acoustics, mixed)


def prepare(acoustics: Acoustics, expectation: Expectation) -> None:
    talk(acoustics, TALK)
    _graphs(acoustics, expectation.phrases, expectation.answers, expectation.usual)


def against_talk(acoustics: Acoustics, sound: Frames, expected: SearchGraph) -> NBest:
    chatter = talk(acoustics, TALK).transcribe(sound)
    return NBest(expected.likeliest(sound, CANDIDATES), chatter.text).less(chatter.score)


def cut(
    acoustics: Acoustics,
    whole: Frames,
    expectation: Expectation,
    from_s: float,
    until_s: float,
    bursts: Iterable[tuple[float, float]],
) -> list[Stretch]:
    expected, mixed = _graphs(acoustics, expectation.phrases, expectation.answers, expectation.usual)
    first = round(from_s / FRAME_S)
    sound = whole.between(first, len(whole))
    path = mixed.transcribe(sound)
    settled_starts = {arc.start for arc in path.trellis.arcs(path.trellis.open_start)}
    spans = [
        _Span(group[0].start, group[-1].end, group[-1].start in settled_starts, group[0].index < len(expected.texts))
        for group in _grouped(path.arcs, first_of_talk=len(expected.texts))
    ]

    @cache
    def weigh(start: int, end: int) -> NBest:
        return against_talk(acoustics, sound.between(start, end), expected)

    def heard(span: _Span) -> NBest:
        earliest = max([0, span.start - MARGIN_FRAMES, *(each.end for each in spans if each.end <= span.start)])
        latest = min([span.end + MARGIN_FRAMES, *(each.start for each in spans if each.start >= span.end)])
        return weigh(earliest, latest)

    for start_s, end_s in bursts:
        start, end = round(start_s / FRAME_S) - first, min(round(end_s / FRAME_S) - first, len(sound))
        if start >= -1 and WORD_FRAMES[0] <= end - start <= WORD_FRAMES[1]:
            spans = _with_burst(spans, max(start, 0), end, lambda span: heard(span).best > PLAIN_MARGIN)
    return [
        Stretch((first + span.start) * FRAME_S, (first + span.end) * FRAME_S, heard(span), span.settled)
        for span in spans
        if (first + span.end) * FRAME_S <= until_s
    ]


def _with_burst(spans: list[_Span], start: int, end: int, is_plain: Callable[[_Span], bool]) -> list[_Span]:
    """In noise the search hears only scraps of a word, or none of it. So a short burst is taken whole."""
    inside = [span for span in spans if span.start < end and span.end > start]
    if any(span.start < start - SLACK_FRAMES or span.end > end + SLACK_FRAMES for span in inside):
        return spans
    if any(span.expected and is_plain(span) for span in inside):
        return spans
    start, end = min([start, *(span.start for span in inside)]), max([end, *(span.end for span in inside)])
    whole = _Span(start, end, all(span.settled for span in inside), expected=False)
    return sorted([*(span for span in spans if span not in inside), whole])


def _grouped(arcs: list[Arc], first_of_talk: int) -> list[list[Arc]]:
    groups: list[list[Arc]] = []
    for arc in arcs:
        last = groups[-1][-1] if groups else None
        if last and min(last.index, arc.index) >= first_of_talk and arc.start - last.end <= JOINED_GAP_FRAMES:
            groups[-1].append(arc)
        else:
            groups.append([arc])
    return groups
