"""The trials of each benchmark: what is expected, which clips are played, and what should be heard."""

import functools
import random
from dataclasses import dataclass

from bench.phrases import material
from bench.phrases.room import clips_for, synthetic, tuning_clips
from voice_host.hearing.messages import Expectation, Mode
from voice_host.words.categories import load_categories
from voice_host.words.dictionary import dictionary
from voice_host.words.text import spoken

RUN_CATEGORIES = """animals birds body-parts clothing colors countries foods fruits furniture sports supermarket-items
tools toys vegetables vehicles"""
STRANGE_CATEGORIES = "animals birds countries fruits nuts tools vegetables capital-cities"
NAME_ROUNDS = 48  # each of the twelve speakers four times


@dataclass(frozen=True)
class Trial:
    group: str
    expectation: Expectation
    clips: tuple[str, ...]  # played with 0.05 to 0.6 s between them
    right: tuple[str, ...] = ()  # none for talk


def _all_phrases():
    return Expectation(phrases=material.expected_phrases(), names=material.PLAYERS)


def _talk(expectation, fits):
    """Whatever `fits` is left out, since it would rightly be heard."""
    real = tuning_clips("chatter", "phrase", "noise") + tuning_clips("word")[::12]
    for row in real:
        if not fits(spoken(row["text"])):
            yield Trial("talk, real", expectation, (row["path"],))
    for number, text in enumerate(material.TALK):
        yield Trial("talk, synthetic", expectation, (synthetic(text, number),))


def phrases():
    everything = _all_phrases()
    for row in tuning_clips("command", "number"):
        if row["text"] in everything.phrases and row["text"] not in material.BARE:
            group = "yes and no, real" if row["text"] in ("yes", "no") else "numbers, real"
            yield Trial(group, everything, (row["path"],), (row["text"],))
    said = [f"referee, {command}" for command in material.COMMANDS] + material.BARE
    said += [form.format(player) for form in material.FOR_PLAYER for player in material.PLAYERS]
    for number, text in enumerate(said):
        yield Trial("commands, synthetic", everything, (synthetic(text, number),), (material.plain(text),))
    for number, text in enumerate(material.COMMANDS):
        clips = synthetic("referee", number + 1), synthetic(text, number + 1)
        yield Trial("with a pause, synthetic", everything, clips, (f"referee {text}",))
    for number, name in enumerate(material.PLAYERS * NAME_ROUNDS):
        yield Trial("players, synthetic", everything, (synthetic(name, number // len(material.PLAYERS)),), (name,))
    yield from _talk(everything, lambda text: text in everything.phrases)


def replies():
    """As the host really asks: a few replies are open, beside the commands."""
    commands = tuple(phrase for phrase in material.expected_phrases() if phrase.startswith("referee"))
    for group, open_replies in {"yes and no, real": ("yes", "no"), "digits, real": material.NUMBERS[:10]}.items():
        expectation = Expectation(phrases=(*open_replies, *commands))
        for row in tuning_clips("command", "number"):
            if row["text"] in open_replies:
                yield Trial(group, expectation, (row["path"],), (row["text"],))
    who = Expectation(phrases=(*material.PLAYERS, *commands), names=material.PLAYERS)
    for number, name in enumerate(material.PLAYERS * NAME_ROUNDS):
        yield Trial("players, synthetic", who, (synthetic(name, number // len(material.PLAYERS)),), (name,))
    yield from _talk(Expectation(phrases=("yes", "no", *commands)), lambda text: text in ("yes", "no"))


def unheard_replies():
    """The real digits are all `tuning` clips, so `trial` words stand in for replies that no adapter has heard.

    This is for reporting only. Set no threshold by it.
    """
    commands = tuple(f"referee {command}" for command in material.COMMANDS)
    words = [row for row in clips_for("trial", "word") if row["text"].isalpha() and 3 <= len(row["text"]) <= 6]
    rng = random.Random(0)

    def expecting(said, *open_replies):
        others = [row["text"] for row in words if row["text"] not in (said, *dictionary().homophones(said))]
        return Expectation(phrases=(*open_replies, *rng.sample(others, 10 - len(open_replies)), *commands))

    for row in words[:200]:
        yield Trial("one of ten words, real", expecting(row["text"], row["text"]), (row["path"],), (row["text"],))
    for row in words[-100:] + clips_for("trial", "chatter", "phrase", "noise"):
        yield Trial("talk, real", expecting(row["text"]), (row["path"],))


def moves():
    rng, others = random.Random(0), random.Random(1)
    commands = tuple(f"referee {command}" for command in material.COMMANDS)

    def expecting(*legal):
        legal = sorted({*legal, *(material.plain(material.move(others)) for _ in range(12))})
        return Expectation(phrases=(*commands, *legal), tokens=material.TOKENS)

    for number in range(100):
        text = material.move(rng)
        clips, move = (synthetic(text, number),), material.plain(text)
        yield Trial("listed moves, synthetic", expecting(move), clips, (move,))
        yield Trial("chains, synthetic", Expectation(phrases=commands, tokens=material.TOKENS), clips, (move,))
    words = {word for token in material.TOKENS for word in token.split()}
    yield from _talk(expecting(), lambda text: words.issuperset(text.split()) and text)


@functools.cache
def _category(name):
    category = load_categories()[0][name]
    commands = tuple(f"referee {command}" for command in material.COMMANDS)
    forms, usual = category.spoken_forms, category.usual_spoken_forms
    return category, Expectation(Mode.RUN, commands, answers=forms, usual=usual, names=material.PLAYERS)


def runs():
    rng = random.Random(0)
    words = [row for row in tuning_clips("word", "phrase") if len(row["text"]) > 2]
    for name in RUN_CATEGORIES.split():
        _, expectation = _category(name)
        known = set(expectation.answers)
        answers = [row for row in words if spoken(row["text"]) in known]
        strays = [row for row in words if row["kind"] == "word" and known.isdisjoint(spoken(row["text"]).split())]
        rng.shuffle(answers)
        for at in range(0, min(len(answers), 45) - 2, 3):
            clips = [row["path"] for row in answers[at : at + 3]]
            clips.insert(rng.randrange(4), rng.choice(strays)["path"])
            yield Trial("runs, real", expectation, tuple(clips), tuple(spoken(r["text"]) for r in answers[at : at + 3]))


def other_runs():
    rng = random.Random(0)
    sounds = dictionary().sounds
    for number, name in enumerate(STRANGE_CATEGORIES.split() * 3):
        category, expectation = _category(name)
        forms = [spoken(answer.forms[0]) for answer in category.answers]
        kinds = {
            "guessed sounds, synthetic": [form for form in forms if not all(map(sounds, form.split()))],
            "several words, synthetic": [form for form in forms if " " in form and all(map(sounds, form.split()))],
        }
        for group, pool in kinds.items():
            said = rng.sample(pool, min(3, len(pool)))
            if said:
                yield Trial(group, expectation, tuple(synthetic(text, number) for text in said), tuple(said))
        said = rng.sample([form for form in forms if dictionary().zipf(form) > 3 and " " not in form], 4)
        yield Trial("one breath, synthetic", expectation, (synthetic(" ".join(said), number),), tuple(said))
        lead_in = rng.choice(["um, I think", "oh, I know,", "let me see, uh,", "and what about"])
        yield Trial("lead-in, synthetic", expectation, (synthetic(f"{lead_in} {said[0]}", number),), (said[0],))
    _, expectation = _category("animals")
    for number, text in enumerate(material.COMMANDS[:24]):
        clips = synthetic("referee", number + 1), synthetic(text, number + 1)
        yield Trial("commands, synthetic", expectation, clips, (f"referee {text}",))
    for number, text in enumerate(material.TALK):
        if "dog" not in text:
            yield Trial("talk, synthetic", expectation, (synthetic(text, number),))


def dictation():
    commands = tuple(f"referee {command}" for command in material.COMMANDS)
    hints = tuple(name for name in dictionary().first_names if name not in material.UNLISTED_NAMES)
    naming = Expectation(Mode.DICTATION, ("done", "give me a nickname", *commands), answers=(*hints, *material.NAMES))
    for number, name in enumerate(material.NAMES + material.UNLISTED_NAMES):
        group = "common names, synthetic" if name in material.NAMES else "other names, synthetic"
        yield Trial(group, naming, (synthetic(name, number),), (name,))
    for number in range(12):
        yield Trial("done, synthetic", naming, (synthetic("done", number),), ("done",))
    anything = Expectation(Mode.DICTATION, commands)
    words = [row for row in tuning_clips("word") if row["text"].isalpha() and len(row["text"]) > 2]
    for row in words[::20]:
        yield Trial("any word, real", anything, (row["path"],), (row["text"],))
    alphabets = {}
    for row in tuning_clips("letter"):
        alphabets.setdefault(row["path"].rpartition("/")[0] + row["speaker"], {})[row["text"]] = row["path"]
    whole = [alphabet for alphabet in alphabets.values() if len(alphabet) == 26]
    for number, word in enumerate([row["text"] for row in words if len(row["text"]) < 7][::20]):
        clips = tuple(whole[number % len(whole)][letter] for letter in word)
        yield Trial("spelling, real", anything, clips, (" ".join(word),))


BENCHMARKS = {make.__name__: make for make in (phrases, replies, unheard_replies, moves, runs, other_runs, dictation)}
