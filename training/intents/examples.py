"""The lines in lexicon/intents/, as they might come out in speech."""

import random
import re
import zlib
from dataclasses import dataclass
from functools import cache

import numpy as np

from voice_host.understanding.classifier import parse_label
from voice_host.understanding.features import normalise
from voice_host.understanding.vocabulary import first_names, is_negated, listed, training_lines
from voice_host.words.lists import read_list
from voice_host.words.text import plain

PLAYER = "Zedekiah"
SLOT = re.compile(r"[A-Z]{3,}")
SLIPS = 0.4  # the share of longer lines that are also taught with a slip in them
TO_A_PERSON = 0.3  # the share of requests that are also taught as said to somebody else
BARE_COPIES = {"WORD": 300}  # so that a word never seen before is no reply
HELD_OUT = 16  # one line in this many is kept back, to calibrate the chances

GAMES = (
    "tick tock boom|tick tock boom|tick tock|the bomb game|the bomb one|bomb|the one with the bomb|the ticking one|"
    "the one that explodes|boom|a to z|a to z|a to zed|a to zee|the alphabet game|the alphabet one|the abc one|"
    "the one with the categories|the letters one|super tock|super tock|tock|marbles|the marble game|the marbles one|"
    "the one with the marbles|the board game|the one with cards and marbles"
)
ANIMALS_AND_FOOD = "zebra|otter|camel|goat|yak|newt|emu|koala|tiger|walrus|mango|leek|pasta|olive|kiwi|france|peru"
PHRASES = (
    "polar bear|guinea pig|killer whale|new york|south africa|ice cream|fish and chips|harry potter|sea lion|"
    "great white shark|mountain goat|table tennis|fire engine|apple pie|the lion king|red panda|hot dog|ice cream cone"
)
BEFORE = (
    "um|er|uh|oh|so|well|hey|erm|ah|hmm|okay|right|look|actually|oh um|and|now|ugh|haha|phew|oops|like|dude|arre|"
    "alright|oh my god|yo"
)
AFTER = "then|now|mate|love|man|dear|yaar|guys|dude|though|haha|lol|buddy|na|sir|already|real quick"
PEOPLE = f"{PLAYER}|{PLAYER}|{PLAYER}|{PLAYER}|mum|dad|gran|grandad|mom|kids|you two"
ASKED_OF_PEOPLE = {"repeat", "louder", "quieter", "slower", "faster", "help", "hint", "cancel", "thanks", "sound_check"}
# Only a request is softened or wrapped in a ramble.
POLITE = (
    "please|please|thanks|thank you|if you can|would you|for me|if you don't mind|for us please|"
    "if you would be so kind|i'd appreciate it|thanks a lot"
)
FOR_SOMEBODY = 0.15  # the share of requests that are also made on somebody's behalf
RAMBLES = (
    "sorry|excuse me|sorry to be a pain but|i was just wondering|quick question|do me a favour|i'm sorry but|"
    "you know what|before we go on|if it's not too much trouble|i think|listen|oh for goodness sake|just a thought|"
    "i hate to ask but|we were just saying|honestly|one thing|i was going to say|i mean|"
    "i'm gonna need you to|go ahead and|kindly|do one thing|i would really appreciate it if you could|to be honest"
)
# Why a request is made. Said alone, each is table talk.
REASONS = {
    "pause": f"{PLAYER} needs the loo|NAME needs the bathroom|someone's at the door|the phone's ringing|"
    f"the baby's crying|the pizza's here|NAME has spilt her drink|{PLAYER} isn't back yet|the dog wants out|"
    "i have to check the oven|"
    "NAME needs a wee|the doorbell rang|grandma's getting her glasses|i gotta take this call|the cooker is whistling",
    "repeat": "the dog was barking|i was miles away|everyone was talking|i zoned out|NAME was shouting|a truck went by",
    "louder": "the dishwasher's on|grandpa is hard of hearing|the fan is running|it's noisy in here",
    "quieter": "the baby's asleep|it's late|NAME is on a call|i have a headache|the neighbors will complain",
    "slower": "english is not my first language|NAME is only little|i'm writing it down",
    "quit": "it's past bedtime|dinner's ready|our ride is here|we have school tomorrow",
}
# The verbs that open an order which a negation would cancel, and would not reverse.
ORDERS = {
    "pause": "pause stop freeze halt suspend",
    "undo": "undo reverse",
    "skip_category": "skip change swap",
    "hint": "give",
    "new_game": "restart start switch change",
    "end_now": "end finish",
}
FORBIDDING = "don't|don't|don't|please don't|do not|no need to|don't you dare|it's fine don't|you needn't"
SUBJECTS = {"i", "we", "you", "it", "that", "they", "there", "he", "she"}
AUXILIARIES = {"am", "is", "are", "was", "were", "do", "does", "did", "have", "has", "will", "would", "can", "should"}
DANGLING = {"we", "they", "he", "she", "the", "an", "my", "our", "your", "their", "or", "of", "to", "with", "at"}
ASSENT = {"yes", "yeah", "yep", "sure", "so", "and", "but", "please"}  # a "not" would not cancel the rest
LONGEST_DENIAL, LONGEST_OPENING, LONGEST_SENTENCE = 7, 3, 6  # words
# These are also taught after a remark, as a mistake over one costs little.
AFTER_TALK = {"ready", "score", "whose_turn", "progress", "letters", "hint", "talk"}
# And these before one or after it. A bare yes is not, as "yes, it's in the fridge" is talk.
BESIDE_TALK = {"rematch", "quit", "resume", "done @ names"}
BESIDE_TALK |= {f"{reply} @ {question}" for reply in ("yes", "no") for question in ("vote", "offer", "children")}
WITH_A_REASON = 0.4  # the share of those requests that are also taught with one
SOUND_ALIKE = (
    "to two too|for four|right write|hear here|there their they're|your you're|one won|wait weight|pause paws|"
    "by bye buy|whose who's|our are|than then|of off|an and|sure shore|new knew|would wood|we're were|bit bid|said set"
)


@dataclass(frozen=True)
class Examples:
    names: list[str]  # of the labels
    texts: list[str]
    labels: np.ndarray
    sources: np.ndarray  # the place of the line that each was made from
    held_out: np.ndarray


def examples() -> Examples:
    written = training_lines() + [("talk", reason) for reasons in REASONS.values() for reason in reasons.split("|")]
    names = sorted({label for label, _ in written}, key=lambda label: str(parse_label(label)))
    made = [(at, label, text) for at, (label, line) in enumerate(written) for text in variants(label, line)]
    made += [(at, "talk", text) for at, text in (*said_to_a_person(written), *forbidden(written))]
    made += [(at, "talk", text) for at, text in broken_off(written)]
    made += [*denied(written), *after_talk(written)]
    sources, labels, texts = zip(*made, strict=True)
    held_out = np.array([zlib.crc32(written[at][1].encode()) % HELD_OUT == 0 for at in sources])
    return Examples(names, list(texts), np.array(list(map(names.index, labels))), np.array(sources), held_out)


@cache
def fillings() -> dict[str, list[str]]:
    small = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    names = sorted(first_names())
    words = [word for word in read_list("built/everyday") if len(word) > 3]
    return {
        "PLAYER": [PLAYER],
        "NAME": names[::8] + sorted(listed("relatives"))[::2] + read_list("built/rare-names")[::2500],
        "GAME": GAMES.split("|"),
        "WORD": words[::40] + read_list("built/rare")[::600] + ANIMALS_AND_FOOD.split("|") * 20,
        "PHRASE": PHRASES.split("|"),
        "CARD": [*small, "ace", "king", "king", "queen", "jack", "jack"],
        "MARBLE": ["alpha", "bravo", "charlie", "delta"],
        "LETTER": [*"abcdefghijklmnopqrstuvwxyz", "zed", "zee", "queue", "ex"],
        "NUMBER": [*small, "eleven", "twelve", "thirteen"],
        "AGE": [*small, "eleven", "twelve"],
    }


def variants(label: str, line: str) -> list[str]:
    """The line with its slots filled, and as it might come out in speech. Each line has its own seed."""
    rng = random.Random(label + line)

    def pick(choices: str) -> str:
        return rng.choice(choices.split("|"))

    def filled(text: str = line) -> str:
        return SLOT.sub(lambda slot: rng.choice(fillings()[slot[0]]), text)

    varied = set(SLOT.findall(line)) - {"PLAYER"}
    copies = 1 if not varied else BARE_COPIES.get(line, 25) if line in varied else 3
    dressings = [f"{pick(BEFORE)} {filled()}", f"{filled()} {pick(AFTER)}"]
    if label not in ("talk", "answer"):
        dressings += [f"{filled()} {pick(POLITE)}", f"{pick(RAMBLES)} {filled()}"]
    texts = [filled() for _ in range(copies)] + rng.sample(dressings, 2 if len(line.split()) < 3 else 1)
    if label in ASKED_OF_PEOPLE and rng.random() < FOR_SOMEBODY:
        texts.append(f"{filled()} for {pick(PEOPLE)}")
    if label in REASONS and rng.random() < WITH_A_REASON:
        texts.append(filled(rng.choice(["{0} {1}", "{0} {1}", "{1} {0}"]).format(line, pick(REASONS[label]))))
    if len(line.split()) > 3 and rng.random() < SLIPS:
        texts.append(slipped(filled(), rng))
    if len(line.split()) > 2 and rng.random() < SLIPS and (heard := misheard(filled(), rng)):
        texts.append(heard)
    return [normalise(text, [PLAYER]) for text in texts]


def said_to_a_person(written: list[tuple[str, str]]) -> list[tuple[int, str]]:
    """Requests turned into table talk by a name, as in "speak up, Gran". Each has the place of its line."""
    rng = random.Random(0)
    found = []
    for at, (label, line) in enumerate(written):
        if label in ASKED_OF_PEOPLE and not SLOT.search(line) and rng.random() < TO_A_PERSON:
            person = rng.choice(PEOPLE.split("|"))
            found.append((at, normalise(rng.choice([f"{line} {person}"] * 3 + [f"{person} {line}"]), [PLAYER])))
    return found


def forbidden(written: list[tuple[str, str]]) -> list[tuple[int, str]]:
    """Orders turned into table talk by a negation, as in "don't stop the clock". Each has the place of its line."""
    rng = random.Random(1)
    return [
        (at, normalise(f"{rng.choice(FORBIDDING.split('|'))} {line}", [PLAYER]))
        for at, (label, line) in enumerate(written)
        if label in ORDERS and line.split()[0] in ORDERS[label].split() and not SLOT.search(line)
        if len(line.split()) > 2 and not is_negated(plain(line))
    ]


def broken_off(written: list[tuple[str, str]]) -> list[tuple[int, str]]:
    """Openings that say nothing yet, as "can we" does. Each has the place of the first line that it opens."""
    lines = [[] if SLOT.search(line) else normalise(line).split() for _, line in written]
    whole, empty = set(map(" ".join, lines)), listed("grammar") - listed("negations") - ASSENT
    found: dict[str, int] = {}
    for at, words in enumerate(lines):
        for length in range(1, min(len(words), LONGEST_OPENING + 1)):
            opening = words[:length]
            if empty.issuperset(opening) and (opening[-1] in DANGLING or AUXILIARIES.issuperset(opening)):
                found.setdefault(" ".join(opening), at)
    return [(at, text) for text, at in found.items() if text not in whole]


def after_talk(written: list[tuple[str, str]]) -> list[tuple[int, str, str]]:
    """A remark and a request, which a transcript runs together. Two remarks are still talk."""
    rng, found = random.Random(2), []
    short = [(at, *each) for at, each in enumerate(written) if 1 < len(each[1].split()) <= LONGEST_SENTENCE]
    plain_ones = [(at, label, line) for at, label, line in short if set(SLOT.findall(line)) <= {"PLAYER"}]
    remarks = [line for _, label, line in plain_ones if label == "talk"]
    for at, label, line in plain_ones:
        if label in AFTER_TALK:
            both = f"{rng.choice(remarks)} {line}".replace("PLAYER", PLAYER)
            found.append((at, label, normalise(both, [PLAYER])))
        elif label in BESIDE_TALK and len(line.split()) > 2:
            both = " ".join(rng.sample([rng.choice(remarks), line], 2)).replace("PLAYER", PLAYER)
            found.append((at, label, normalise(both, [PLAYER])))
    return found


def denied(written: list[tuple[str, str]]) -> list[tuple[int, str, str]]:
    """A short yes with "not" after its one verb is a no: "you have not got it right"."""
    found = []
    for at, (label, line) in enumerate(written):
        if label.startswith("yes") and not SLOT.search(line) and not is_negated(plain(line)):
            words = normalise(line).split()
            verbs = [place for place, word in enumerate(words) if word in AUXILIARIES]
            if verbs == [1] and words[0] in SUBJECTS and len(words) <= LONGEST_DENIAL and not {*words} & ASSENT:
                found.append((at, label.replace("yes", "no"), " ".join([*words[:2], "not", *words[2:]])))
    return found


def slipped(line: str, rng: random.Random) -> str:
    """With one small word lost or misheard, as in hasty typing or a transcript. A negation is never touched."""
    words = line.split()
    small = [at for at, word in enumerate(words) if word in listed("grammar") - listed("negations") - {"yes", "yeah"}]
    if small:
        words[rng.choice(small)] = rng.choice(["", "", "the", "a", "to", "it", "and", "in"])
    return " ".join(words)


def misheard(line: str, rng: random.Random) -> str | None:
    """With one word swapped for another that sounds like it. None if it has no such word."""
    words, groups = line.split(), [group.split() for group in SOUND_ALIKE.split("|")]
    swaps = [(at, other) for at, word in enumerate(words) for group in groups if word in group for other in group]
    swaps = [(at, other) for at, other in swaps if other != words[at]]
    if not swaps:
        return None
    at, words[at] = rng.choice(swaps)
    return " ".join(words)
