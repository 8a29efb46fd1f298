"""Synthetic speech, lest a model learn that people say only the words that we have recordings of.

It needs Debian's `flite`. The voices that read `../shared/talk`'s lines say no request here.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from random import Random

import numpy as np

from bench.voices import FLITE_VOICES, flite, said_by
from training.intents.examples import BEFORE, SLOT, fillings
from training.recordings import Recording, is_held_out, kept
from voice_host.hearing.language.asides import lead_ins
from voice_host.hearing.language.priors import full_prior
from voice_host.paths import LEXICON
from voice_host.understanding.vocabulary import first_names, listed, training_lines
from voice_host.words.categories import load_categories
from voice_host.words.dictionary import dictionary
from voice_host.words.text import spoken

PIPER_SPEAKERS = ("0", "1", "3", "4", "6", "9", "10")  # the two quick voices, at several pitches
SPEAKERS = (*FLITE_VOICES * 4, *PIPER_SPEAKERS)
REQUEST_SPEAKERS = (*["kal16"] * 3, *PIPER_SPEAKERS)
WORDS = 4000
LONG_ANSWERS = 300
REMARKS = 1000
REQUESTS = 7000
LONGEST_REQUEST_WORDS = 15
WITH_AN_ASIDE, WITH_ANOTHER = 0.2, 0.25  # of requests


def say(speaker: str, text: str) -> np.ndarray:
    return flite(speaker, text) if speaker in FLITE_VOICES else said_by(int(speaker), text)


@cache
def synthetic() -> dict[str, list[Recording]]:
    """By kind: word, remark, request and lead-in."""
    return kept("synthetic", _synthesised)


def _synthesised() -> dict[str, list[Recording]]:
    chooser = Random(0)
    texts = {
        "word": [(chooser.choice(SPEAKERS), text) for text in _words(chooser)],
        "remark": [(chooser.choice(SPEAKERS), text) for text in chooser.choices(_remarks(), k=REMARKS)],
        "request": [(chooser.choice(REQUEST_SPEAKERS), text) for text in _requests(chooser)],
        "lead-in": [(speaker, text) for text in lead_ins() for speaker in (*FLITE_VOICES, "0", "1")],
    }
    return {
        kind: [Recording(who, spoken(t), say(who, t).astype(np.float16), _is_held_out(kind, t)) for who, t in group]
        for kind, group in texts.items()
    }


def _is_held_out(kind: str, text: str) -> bool:
    """No classifier is fitted to requests, so they can all be learnt from."""
    return kind != "request" and is_held_out(text)


def _words(chooser: Random) -> list[str]:
    """Each is as likely as the host expects it to be in play."""
    words = [word for word in dictionary().words[100:30000] if word.isalpha() and dictionary().sounds(word)]
    drawn = sorted(words, key=lambda word: chooser.expovariate(1) / np.exp(full_prior(word)))
    answers = [form for category in load_categories()[0].values() for form in category.spoken_forms[:30]]
    return drawn[:WORDS] + chooser.sample(sorted({form for form in answers if form.count(" ") == 1}), LONG_ANSWERS)


def _remarks() -> list[str]:
    """The short clauses of the host's own lines, which are the plainest English to hand."""
    lines = [tomllib.loads(path.read_text("utf-8")).get("say", {}) for path in (LEXICON / "phrases").glob("*.toml")]
    texts = [text for said in lines for each in said.values() for text in ([each] if isinstance(each, str) else each)]
    clauses = [clause.strip() for text in texts for clause in re.split(r"[.,:;!?]", str(text))]
    return sorted({clause.lower() for clause in clauses if re.fullmatch(r"[A-Za-z']+( [A-Za-z']+){1,3}", clause)})


def _requests(chooser: Random) -> Iterator[str]:
    """Lines that teach the intents. Those with a name, a letter or a game in them are the most often misheard."""
    lines = [line for _, line in training_lines() if len(line.split()) <= LONGEST_REQUEST_WORDS]
    slots = fillings() | {"PLAYER": sorted(first_names())}
    asides = (*BEFORE.split("|"), *sorted(listed("plain_yes") | listed("plain_no")))
    calls = (*["{}"] * 7, "referee {}", "referee, {}", "hey referee, {}", "{} referee", "ref {}")
    for line in chooser.choices(lines, [2 if SLOT.search(line) else 1 for line in lines], k=REQUESTS):
        line = chooser.choice(calls).format(line)
        if chooser.random() < WITH_AN_ASIDE:
            line = f"{chooser.choice(asides)}, {line}"
        both = f"{line}{chooser.choice(',.')} {chooser.choice(lines)}"
        line = both if chooser.random() < WITH_ANOTHER and len(both.split()) <= LONGEST_REQUEST_WORDS else line
        yield SLOT.sub(lambda slot: chooser.choice(slots[slot[0]]), line)
