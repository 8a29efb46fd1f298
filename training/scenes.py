"""Trials of every kind for fitting, made from clips, rooms and noises that are in no benchmark's trial."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from random import Random

import numpy as np

from bench.hearing.cards import card_for
from bench.hearing.rooms import RATE, coloured, faster, gain, pick, through, unit
from bench.voices import FLITE_VOICES
from training.party import BACKGROUNDS, Party, draw_background
from training.recordings import Recording, clause, evenly
from training.synthetic import say
from training.wordings import SPEAKERS_OF_WORDINGS, draw_mention, draw_wording, short_lines
from voice_host.games.letters import Card
from voice_host.hearing.language.asides import lead_ins, table_talk
from voice_host.hearing.language.priors import answer_priors
from voice_host.words.categories import Category, load_categories
from voice_host.words.dictionary import dictionary

SHARES = {"word": 0.43, "overlapped": 0.09, "led": 0.07, "heckle": 0.18, "conversation": 0.14, "noise": 0.09}
AFTER_TALK = 0.25  # the share of answers that follow somebody's sentence
THINKING_ALOUD = 0.35  # the share of those in which it is the player's own
IN_QUIET, MURMURS = range(10_000, 20_000), range(20_000, 30_000)  # the numbers of such scenes
OVERLAPS, ACTED = range(30_000, 40_000), range(40_000, 50_000)
WORDED, MENTIONS, LISTS = range(50_000, 60_000), range(60_000, 70_000), range(70_000, 80_000)
CHAT = range(80_000, 90_000)
CHAT_SHARES = {"word": 0.2, "heckle": 0.2, "murmur": 0.35, "acted": 0.15, "noise": 0.1}
OVERLAP_SHARES = {"word": 0.55, "heckle": 0.07, "conversation": 0.14, "sentence": 0.24}
MUMBLED = 0.25  # of the clauses of talk
FEWEST_RECORDED_ANSWERS = 6
PRIOR_TRUSTED = 0.7  # the power to which it is raised, as people surprise it
# Model-written, and not in the host's own list of table talk.
REMARKS = """get on with it, you're slow, tick tock, it's ticking, any day now, nearly there, so easy, that's rubbish,
poor you, oh mum, look out, sit down, big word, he's stuck, she knows, almost done, stop laughing, wake up, no pressure,
not again dad, love it, what a word, too loud, clever girl, speak up, so unfair, last chance, one more, pretty good,
you wish, never heard of it, we're waiting, more tea, dream on, fair enough, don't panic, move along, keep quiet,
beat that, very funny, lucky you, try harder, she's right, I'm next, go ahead, what now, my bad, real fast"""
REMARKS = [" ".join(remark.lower().split()) for remark in REMARKS.split(",")]
# Model-written: what people say while somebody else has the floor.
REPLIES = """yeah, yes, no, okay, right, so, well, sure, true, really, exactly, sorry, what, and, but, then, maybe,
mhm, oh, um, yep, nope, good, cool, i see, you know, i mean, oh yeah, yeah yeah, oh right, that's true, i think so,
is it, do you, not really, and then, all right, why not, kind of, like that, or something, it is, we could"""
REPLIES = [" ".join(reply.split()) for reply in REPLIES.split(",")]


@dataclass(frozen=True)
class Said:
    text: str
    start_s: float
    end_s: float
    loudest_s: float  # a clip may have a second of hiss at one end


@dataclass(frozen=True)
class Scene:
    kind: str
    background: str
    sound: np.ndarray
    said: list[Said]  # the attempts at an answer, or the one sound that is none
    cards: dict[str, Card]  # by the kind of trial that each makes
    category: Category | None = None
    seconds: float = 0.0  # of speech and its pauses


_said = cache(say)


def _synthetic(chooser: Random, texts: Sequence[str]) -> tuple[str, np.ndarray]:
    text = chooser.choice(texts)
    return text, _said(chooser.choice((*FLITE_VOICES, "0", "1")), text)


def _thought_of(rng: np.random.Generator, category: Category, answers: Sequence[str], count: int) -> list[str]:
    priors = answer_priors(category.spoken_forms, category.usual_spoken_forms)
    chances = np.exp([PRIOR_TRUSTED * priors[answer] for answer in answers])
    return [answers[at] for at in rng.choice(len(answers), count, replace=False, p=chances / chances.sum())]


def _is_playable(text: str) -> bool:
    return text.isalpha() and len(text) > 2 and text in dictionary() and text not in table_talk()


def _loudest_s(sound: np.ndarray) -> float:
    return float(np.convolve(sound[::8] ** 2, np.ones(RATE // 80), "same").argmax() * 8 / RATE)


def _mumbled(sound: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A voice in which few words can be made out, as in much real talk: muffled, and perhaps backwards."""
    return unit(np.convolve(sound[:: rng.choice([1, -1])], np.hanning(rng.integers(8, 30)), "same"))


def _no_din(rng: np.random.Generator, louder_db: float) -> tuple[str, float]:
    """Like `draw_background`, but one in which soft talk can be heard."""
    kind = pick(rng, ("quiet", "clatter", "clatter", "babble"))
    return kind, rng.uniform(*BACKGROUNDS[kind][1]) - louder_db


def _pause(seconds: float) -> np.ndarray:
    return np.zeros(int(seconds * RATE), np.float32)


class Scenes:
    def __init__(self, party: Party) -> None:
        self._party = party
        self._words = [each for each in party.real["word"] if _is_playable(each.text)]
        self._synthetic_words = [each for each in party.synthetic["word"] if _is_playable(each.text)]
        # "A bee" and "to cook" are no heckles.
        remarks = [each for each in party.real["remark"] if len(each.text.split()) <= 4]
        self._remarks = [each for each in remarks if each.text.split()[0] not in lead_ins()]

    def word(self, number: int) -> Scene:
        """For one answer a breath."""
        chooser, rng = Random(number), np.random.default_rng(number)
        if number in MURMURS:
            murmur = [("talk", self._murmur(chooser, rng))]
            played = self._played(rng, murmur, _no_din(rng, louder_db=rng.uniform(0, 10)))
            return Scene("conversation", *played, self._cards(chooser, "conversation", "talk"))
        if number in ACTED:
            played = self._played(rng, [("talk", self._acted_line(chooser, rng))], _no_din(rng, rng.uniform(-3, 3)))
            return Scene("conversation", *played, self._cards(chooser, "conversation", "talk"))
        if number in OVERLAPS:
            return self._overlap(chooser, rng)
        if number in WORDED:
            return self._worded(chooser, rng)
        if number in CHAT:
            return self._chat(chooser, rng)
        kind = chooser.choices(list(SHARES), list(SHARES.values()))[0]
        speaker, text, sound = self._utterance(chooser, rng, kind)
        parts = [(text, sound)]
        if kind == "led" and rng.random() < 0.5:  # in one breath
            speaker, text = chooser.choice(FLITE_VOICES), chooser.choice(self._everyday)
            parts = [(text, say(speaker, f"{chooser.choice(lead_ins())}{chooser.choice((',', ''))} {text}"))]
        elif kind == "led":
            lead_in = _synthetic(chooser, lead_ins())[1] * gain(rng.uniform(-5, 1))
            parts[:0] = [("", lead_in), ("", _pause(rng.uniform(0, 0.25)))]
        if kind in ("word", "led") and rng.random() < AFTER_TALK:
            is_own = rng.random() < THINKING_ALOUD
            talk = self._muttering(chooser, rng, speaker) if is_own else self._talk(chooser, rng, 2)
            parts[:0] = [("", talk * gain(rng.normal(-3, 3))), ("", _pause(rng.uniform(0.4 if is_own else 0.25, 2)))]
        room = ("quiet", rng.uniform(*BACKGROUNDS["quiet"][1])) if number in IN_QUIET else draw_background(rng)
        return Scene(kind, *self._played(rng, parts, room), self._cards(chooser, kind, text))

    def _chat(self, chooser: Random, rng: np.random.Generator) -> Scene:
        """A sound of any kind in a lull. If only answers came after talk, talk would become the sign of an answer."""
        kind = chooser.choices(list(CHAT_SHARES), list(CHAT_SHARES.values()))[0]
        if kind in ("murmur", "acted"):
            say_it = self._murmur if kind == "murmur" else self._acted_line
            kind, text, sound = "conversation", "talk", say_it(chooser, rng)
        else:
            _, text, sound = self._utterance(chooser, rng, kind)
        talk = self._talk(chooser, rng, 2) * gain(rng.normal(-3 if kind == "word" else 0, 3))
        parts = [("", talk), ("", _pause(rng.uniform(0.5, 3.5))), (text, sound)]
        return Scene(kind, *self._played(rng, parts, _no_din(rng, 0)), self._cards(chooser, kind, text))

    def _overlap(self, chooser: Random, rng: np.random.Generator) -> Scene:
        """A word or a heckle over softer talk that has only just begun; or talk alone, with its own stresses."""
        kind = chooser.choices(list(OVERLAP_SHARES), list(OVERLAP_SHARES.values()))[0]
        if kind == "sentence":
            source = chooser.choice(self._party.real[chooser.choice(("talk", "dialogue"))])
            kind, (text, sound) = "conversation", ("talk", clause(source.sound, rng, rng.uniform(1.3, 4)))
        else:
            _, text, sound = self._utterance(chooser, rng, kind)
        room = _no_din(rng, louder_db=-rng.uniform(2, 12))
        played = self._played(rng, [(text, sound)], room, over_talk=kind != "conversation")
        return Scene(kind, *played, self._cards(chooser, kind, text))

    def _worded(self, chooser: Random, rng: np.random.Generator) -> Scene:
        """An answer with words round it, or else a short line of talk in the same voices."""
        speaker, way = chooser.choice(SPEAKERS_OF_WORDINGS), rng.random()
        before, twice, after = draw_wording(chooser)
        if way < 0.4:
            text = chooser.choice(short_lines())
            kind, sound = "heckle", say(speaker, text)
        elif way < 0.8:
            text = chooser.choice(self._everyday)
            kind, sound = "led", say(speaker, f"{before} {', '.join([text] * (1 + twice))}{after}".strip())
        else:  # a real word, lest a synthetic voice become the sign of an answer
            clip = next(evenly(chooser, self._words))
            sounds = [say(speaker, before)] if before else []
            sounds += [clip.sound, *[faster(clip.sound, rng.uniform(0.93, 1.12))] * twice]
            sounds += [say(speaker, after.strip(", "))] if after else []
            parts = [part for each in sounds for part in (each * gain(rng.normal(0, 2)), _pause(rng.uniform(0, 0.15)))]
            kind, text, sound = "led", clip.text, np.concatenate(parts[:-1])
        parts = [(text, coloured(faster(sound, rng.uniform(0.9, 1.2)), rng, 3))]
        if rng.random() < AFTER_TALK:
            talk = self._talk(chooser, rng, 2) * gain(rng.normal(-3, 3))
            parts[:0] = [("", talk), ("", _pause(rng.uniform(0.4, 2)))]
        room = draw_background(rng) if rng.random() < 0.5 else _no_din(rng, 0)
        return Scene(
            kind, *self._played(rng, parts, room), self._cards(chooser, "word" if kind == "led" else kind, text)
        )

    def run(self, number: int) -> Scene:
        """For many answers a breath: a few answers and a stray word, with fillers and talk; or talk alone."""
        chooser, rng = Random(number), np.random.default_rng([number, 1])
        category, recorded = chooser.choice(self._categories)
        over_talk = number in OVERLAPS
        if number in WORDED:
            return self._worded_run(chooser, rng, category)
        if number in LISTS:
            return self._list(chooser, rng, category)
        if number in MENTIONS:
            [named] = _thought_of(rng, category, category.spoken_forms, 1)
            sentence = say(chooser.choice(SPEAKERS_OF_WORDINGS), draw_mention(chooser, named))
            kind, parts = "conversation", [("", coloured(faster(sentence, rng.uniform(0.9, 1.2)), rng, 3))]
        elif rng.random() < 0.4 and not over_talk:
            kind, parts = "conversation", [("", self._talk(chooser, rng, 5))]
        else:
            answers = [chooser.choice(recorded[text]) for text in _thought_of(rng, category, list(recorded), 3)]
            clips = [*answers, chooser.choice(self._words)]
            words = [(clip.text, clip.sound) for clip in chooser.sample(clips, len(clips))]
            if rng.random() < 0.3:  # the recorded answers are common and short, and others are not
                words[0] = _synthetic(chooser, _thought_of(rng, category, category.spoken_forms, 1))
            kind, parts, pace = "run", [], rng.choice([1, 1, rng.uniform(0.9, 1.25)])
            if rng.random() < AFTER_TALK:
                parts += [
                    ("", self._talk(chooser, rng, 2) * gain(rng.normal(-3, 3))),
                    ("", _pause(rng.uniform(0.3, 2))),
                ]
            for text, sound in words:
                if rng.random() < 0.12:
                    parts += [("", _synthetic(chooser, lead_ins())[1] * 0.7), ("", _pause(rng.uniform(0, 0.3)))]
                parts += [(text, faster(sound, pace) * gain(rng.normal(0, 1.5))), ("", _pause(rng.uniform(0.02, 0.7)))]
        room = _no_din(rng, louder_db=-rng.uniform(2, 12)) if over_talk else draw_background(rng)
        played = self._played(rng, parts, room, over_talk=over_talk)
        return Scene(kind, *played, {}, category, sum(len(sound) for _, sound in parts) / RATE)

    def _worded_run(self, chooser: Random, rng: np.random.Generator, category: Category) -> Scene:
        speaker, [answer] = chooser.choice(SPEAKERS_OF_WORDINGS), _thought_of(rng, category, category.spoken_forms, 1)
        before, twice, after = draw_wording(chooser)
        kind, sound = "run", say(speaker, f"{before} {', '.join([answer] * (1 + twice))}{after}".strip())
        if rng.random() < 0.35:
            kind, answer, sound = "conversation", "", say(speaker, chooser.choice(short_lines()))
        background, heard, said = self._played(rng, [(answer, sound)], _no_din(rng, 0))
        unplaced = [replace(each, loudest_s=0) for each in said]  # so only a stretch that names it counts as it
        return Scene(kind, background, heard, unplaced, {}, category, len(sound) / RATE)

    def _list(self, chooser: Random, rng: np.random.Generator, category: Category) -> Scene:
        """Answers in one breath, which run into each other as words that were recorded apart do not."""
        *first, last = answers = _thought_of(rng, category, category.spoken_forms, chooser.randint(2, 6))
        pause = chooser.choice((", ", " "))
        line = f"{pause.join(first)}{chooser.choice((pause, pause, ' and '))}{last}"
        sound = coloured(faster(say(chooser.choice(SPEAKERS_OF_WORDINGS), line), rng.uniform(0.9, 1.2)), rng, 3)
        room = draw_background(rng) if rng.random() < 0.3 else _no_din(rng, 0)
        background, heard, [whole] = self._played(rng, [(line, sound)], room)
        unplaced = [replace(whole, text=answer, loudest_s=0) for answer in answers]
        return Scene("run", background, heard, unplaced, {}, category, len(sound) / RATE)

    @cached_property
    def _categories(self) -> list[tuple[Category, dict[str, list[Recording]]]]:
        """Each with the clips of its answers."""
        by_text = defaultdict(list)
        for clip in self._words:
            by_text[clip.text].append(clip)
        return [
            (category, {text: by_text[text] for text in category.spoken_forms if text in by_text})
            for category in load_categories()[0].values()
            if len(by_text.keys() & category.usual_spoken_forms) >= FEWEST_RECORDED_ANSWERS
        ]

    def _utterance(self, chooser: Random, rng: np.random.Generator, kind: str) -> tuple[str, str, np.ndarray]:
        """Its speaker, if it is one recording, its text and its sound."""
        if kind == "noise":
            return "", "noise", self._party.noise(rng)
        if kind == "conversation":
            return "", "talk", self._talk(chooser, rng, 4)
        speaker, way = "", rng.random()
        if kind == "heckle" and way < 0.15:
            return "", "talk", clause(chooser.choice(self._party.real["talk"]).sound, rng, rng.uniform(0.7, 1.3))
        if kind == "heckle" and way < 0.3:
            text, sound = _synthetic(chooser, REMARKS)
        else:  # some words are synthetic too, lest a synthetic voice become a sign of talk
            synthetic = self._party.synthetic["remark"] if kind == "heckle" else self._synthetic_words
            real = self._remarks if kind == "heckle" else self._words
            is_real = way > (0.45 if kind == "heckle" else 0.15)
            said = next(evenly(chooser, real)) if is_real else chooser.choice(synthetic)
            speaker, text, sound = said.speaker, said.text, said.sound
        if kind == "overlapped":
            start = int(rng.uniform(0.05, 0.45) * RATE)
            other = np.pad(chooser.choice(self._words).sound * gain(rng.uniform(-9, -5)), (start, len(sound)))
            other[: len(sound)] += sound
            sound = np.trim_zeros(other, "b")
        if rng.random() < 0.5:  # raised: higher, and brighter or duller
            sound = coloured(faster(sound, rng.uniform(0.9, 1.25)), rng, 3)
        return speaker, text, unit(sound)

    @cached_property
    def _by_speaker(self) -> dict[str, list[Recording]]:
        found = defaultdict(list)
        for each in (*self._party.real["word"], *self._party.real["remark"], *self._party.synthetic["remark"]):
            found[each.speaker].append(each)
        return found

    def _muttering(self, chooser: Random, rng: np.random.Generator, speaker: str) -> np.ndarray:
        """A sentence in the voice of somebody who may have recorded only words: a few of them, run together."""
        clips = chooser.choices(self._by_speaker.get(speaker) or self._words, k=chooser.randint(2, 4))
        return unit(np.concatenate([c.sound[len(c.sound) // 12 : len(c.sound) * 3 // 4] for c in clips]))

    @cached_property
    def _everyday(self) -> list[str]:
        return [word for word in dictionary().words[300:9000] if word.isalpha() and len(word) > 3]

    def _talk(self, chooser: Random, rng: np.random.Generator, clauses: int) -> np.ndarray:
        """Two readers cut up into something like conversation: quicker, in fits and starts, and uneven in level."""
        pace, parts = rng.uniform(0.95, 1.2), []
        readers = [each.sound for each in chooser.sample(self._party.real["talk"], 2)]
        for _ in range(clauses):
            way, seconds = rng.random(), float(np.exp(rng.uniform(-0.8, 1.0)))
            if way < 0.2:
                said = _synthetic(chooser, REPLIES)[1] * gain(-2)
            elif way < 0.32 and parts:  # the last word of a sentence, after a search for it, or somebody's guess at it
                word = chooser.choice(self._words)
                if rng.random() < 0.75:
                    parts[-2] = self._muttering(chooser, rng, word.speaker)
                parts[-1], said = _pause(rng.uniform(0.15, 0.9)), word.sound * gain(-2)
            elif way < 0.45:  # in another language, which stands for talk that cannot be made out
                said = clause(chooser.choice(self._party.real["dialogue"]).sound, rng, seconds + 0.3)
            else:
                said = clause(chooser.choice(readers), rng, seconds)
            if rng.random() < MUMBLED:
                said = _mumbled(said, rng)
            parts += [said * gain(rng.normal(0, 3)), _pause(float(np.exp(rng.uniform(-2.2, 0.5))))]
        return faster(np.concatenate(parts[:-1]), pace)

    def _acted_line(self, chooser: Random, rng: np.random.Generator) -> np.ndarray:
        """Whole, as somebody would say it. The shorter of two, since a long one is seldom taken for a word."""
        line = min(chooser.sample(self._party.real["acted"], 2), key=lambda each: len(each.samples))
        return coloured(faster(line.sound, rng.uniform(0.9, 1.25)), rng, 3)

    def _murmur(self, chooser: Random, rng: np.random.Generator) -> np.ndarray:
        """A few words to a neighbour, out of silence. One of them may be clear, or two people may talk at once."""

        def mumble() -> np.ndarray:
            source = chooser.choice(self._party.real[chooser.choice(("talk", "talk", "dialogue"))])
            said = (
                _synthetic(chooser, REPLIES)[1]
                if rng.random() < 0.25
                else clause(source.sound, rng, rng.uniform(0.4, 1))
            )
            return _mumbled(said, rng) if rng.random() < 0.6 else said

        sound, way = mumble(), rng.random()
        if way < 0.45:
            parts = [sound * gain(rng.uniform(-8, -1)), _pause(rng.uniform(0, 0.15)), chooser.choice(self._words).sound]
            sound = np.concatenate(parts[:: chooser.choice((1, 1, -1))])
        elif way < 0.65:
            other = np.pad(mumble(), (rng.integers(len(sound)), len(sound)))
            sound = np.trim_zeros(other + np.pad(sound, (0, len(other) - len(sound))), "b")
        return unit(sound)

    def _played(
        self,
        rng: np.random.Generator,
        parts: list[tuple[str, np.ndarray]],
        room: tuple[str, float],
        *,
        over_talk: bool = False,
    ) -> tuple[str, np.ndarray, list[Said]]:
        """One after another in a room, at anything from a murmur to a shout that clips."""
        kind, below_db = room
        sounds = [
            _pause(rng.choice([1, rng.uniform(1, 4.5), rng.uniform(2, 4.5)])),
            *(sound for _, sound in parts),
            _pause(0.9),
        ]
        edges_s = np.cumsum([len(sound) for sound in sounds]) / RATE
        heard = dry = np.concatenate(sounds)
        if rng.random() < {"quiet": 0.3, "clatter": 0.7}.get(kind, 1):
            heard = through(dry, self._party.room(rng))
        background = self._party.some_background(rng, kind, len(heard)) * gain(-below_db)
        if over_talk:
            start_s, end_s = max(0.2, edges_s[0] - rng.uniform(0, 2)), edges_s[-2] + rng.uniform(-0.3, 1.2)
            talking = np.interp(np.arange(len(heard)) / RATE, start_s + np.array([0, 0.03]), [0, 1])
            talking *= np.interp(np.arange(len(heard)) / RATE, end_s + np.array([0, 0.2]), [1, 0])
            background += (
                talking * self._party.some_background(rng, "television", len(heard)) * gain(-rng.uniform(2, 10))
            )
        heard = (heard / heard[dry != 0].std() + background) * gain(rng.uniform(-36, -10))
        said = [
            Said(text, edges_s[at], edges_s[at + 1], edges_s[at] + _loudest_s(sound))
            for at, (text, sound) in enumerate(parts)
            if text
        ]
        return kind, np.clip(heard + rng.normal(0, 1e-4, len(heard)), -1, 1).astype(np.float32), said

    def _cards(self, chooser: Random, kind: str, text: str) -> dict[str, Card]:
        if kind == "word":
            other = chooser.choice(("wrong", "misplaced", "soundalike"))
            trials = ("right", other)[: chooser.choice((1, 2))]  # a card costs more time than its sound does
            cards = {trial: card_for(chooser, text, trial) for trial in trials}
        else:
            said = [word for word in text.split() if len(word) > 2 and word.isalpha() and text not in ("talk", "noise")]
            cards = {kind: card_for(chooser, chooser.choice(said or self._everyday), "right")}
        return {trial: card for trial, card in cards.items() if card}
