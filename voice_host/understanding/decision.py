"""From a line and its moment to what the host should do."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace

from voice_host.understanding.address import split_address
from voice_host.understanding.ages import ages_in, children_in
from voice_host.understanding.choices import ANY_GAME, card_in, game_in, games_in, letter_in, marble_in
from voice_host.understanding.classifier import IntentClassifier, Label, ngram_classifier
from voice_host.understanding.corrections import versions
from voice_host.understanding.features import normalise
from voice_host.understanding.intents import (
    AS_A_REPLY,
    CARRIED_OVER,
    COSTLY,
    OPPOSITES,
    ROUSING,
    SETTINGS,
    STAND_INS,
    URGENT,
    Intent,
    QuestionKind,
)
from voice_host.understanding.interpretation import Certainty, Context, Interpretation, UnderstandingOptions
from voice_host.understanding.keywords import asks_for_facts
from voice_host.understanding.names import (
    correction_in,
    is_known_name,
    is_list_of_names,
    new_names_in,
    only_tells_who_is_away,
    players_in,
    players_meant,
    players_picked,
    short_names,
    with_possessives,
)
from voice_host.understanding.spelling import as_spelled
from voice_host.understanding.tokens import has_phrase
from voice_host.understanding.vocabulary import is_negated, listed, slot_words
from voice_host.words.text import spoken

_DEFAULTS = UnderstandingOptions()
_NAMING = ("name", "names", "call", "called", "rename", "spelt", "spelled")
_FOR_A_WHILE = re.compile(r"\bfor (?:[\w-]+ ){1,3}(?:minute|second)s?\b", re.IGNORECASE)
_LONGEST_LINE = 600  # characters; nobody's request is longer


def understand(
    text: str, context: Context, classifier: IntentClassifier | None = None, options: UnderstandingOptions = _DEFAULTS
) -> Interpretation:
    classifier = classifier or ngram_classifier()
    called, rest = split_address(as_spelled(text[:_LONGEST_LINE]), context.prefixes)
    addressed = called or context.addressed
    nothing = Interpretation(
        Intent.UNKNOWN if addressed else Intent.TALK,
        Certainty.LOST if addressed else Certainty.TALK,
        1.0,
        addressed,
        rest,
    )
    strangers = _strangers(rest, context)
    if context.question is QuestionKind.PLAYER:
        line = normalise(with_possessives(rest, context.players), (*context.players, *short_names(context.players)))
    else:
        line = normalise(rest, context.players, strangers)

    def sure(intent: Intent) -> Interpretation:
        return replace(nothing, intent=intent, certainty=Certainty.SURE, values=_values(intent, rest, context))

    answering = context.clock_running and Intent.ANSWER in context.replies
    opens_with_call = called and bool(line) and not text.strip().startswith(rest)
    if answering and not opens_with_call and (context.fits(text) if context.fits else not line):
        return replace(sure(Intent.ANSWER), text=text, addressed=False)
    if not line:
        return sure(Intent.WAKE) if called and Intent.WAKE in context.replies else nothing
    if context.needs_address and not addressed:
        rouses = not context.transcribed and _chance_of(ROUSING, classifier.chances(line)) >= options.sure_if_costly
        return understand(text, replace(context, addressed=True), classifier, options) if rouses else nothing
    if not answering and context.fits and context.fits(rest):
        return sure(context.fitting)
    if (
        context.question is QuestionKind.NAMES
        and Intent.ADD_PLAYER in context.replies
        and strangers
        and is_list_of_names(rest, context.players)
    ):
        return sure(Intent.ADD_PLAYER)
    if Intent.REMOVE_PLAYER in context.replies and only_tells_who_is_away(rest, context.players):
        return sure(Intent.REMOVE_PLAYER)

    if answering and called and context.fits and not context.fits(rest):  # "Referee, wait" is no try at the card
        context = replace(context, replies={*context.replies} - {Intent.ANSWER})
    if answering and context.fits and " " not in line:  # one word that does not fit is as likely a cry as a try
        options = replace(options, command_weight_unaddressed=options.reply_weight)
    labels = classifier.chances(line)
    chances = _weigh(labels, context, addressed, options)
    if answering and not addressed and len(rest.split()) <= options.longest_bare_answer and not asks_for_facts(rest):
        chances = _without_commands(chances, rest, known_misfit=context.fits is not None)
    for intent in (Intent.PLAY, Intent.PICK):  # these mean nothing without their choice
        if intent in chances and not _values(intent, rest, context):
            another = intent is Intent.PLAY and Intent.NEW_GAME in chances and context.question is not QuestionKind.GAME
            another &= addressed or context.question is QuestionKind.AGAIN
            chances[Intent.NEW_GAME if another else nothing.intent] += chances.pop(intent)

    if not addressed and Intent.PLAY not in context.replies and _values(Intent.PLAY, rest, context) == (ANY_GAME,):
        chances[Intent.TALK] += chances.pop(Intent.PLAY, 0.0)  # in a game, "you choose" is not about games
    if not addressed and context.cards and marble_in(rest):
        chances[Intent.TALK] += chances.pop(Intent.ADD_PLAYER, 0.0)  # Charlie is a marble here
    if all(len(word) == 1 for word in spoken(rest).split()):  # to spell is not to ask for a spelling
        chances[nothing.intent] += chances.pop(Intent.SPELL, 0.0)
    if Intent.PICK in chances and correction_in(rest, context.players)[1] in context.players:  # "Cy, not Ben"
        chances[Intent.PICK] += chances.pop(Intent.RENAME, 0.0)
    if Intent.MOVE in chances and _is_about_the_move(rest, context):
        chances[Intent.MOVE] += chances.pop(Intent.RENAME, 0.0)
    if Intent.MOVE in chances and _is_about_a_capture(rest):
        chances[Intent.MOVE] += chances.pop(Intent.REMOVE_PLAYER, 0.0)

    lost = chances.pop(nothing.intent)
    best = max(chances, key=chances.__getitem__, default=nothing.intent)
    chance = chances.get(best, 0.0)
    if chance < max(lost, options.confirm) or (not addressed and lost > options.most_for_talk):
        if context.needs_address and context.transcribed:  # its name was more likely misheard
            return replace(nothing, intent=Intent.TALK, certainty=Certainty.TALK, chance=lost)
        if answering and context.fits and context.fits(rest):  # "referee, fans, pies", at a big match
            return replace(sure(Intent.ANSWER), text=text, addressed=False)
        wanted = max(labels, key=labels.__getitem__)
        closed = (
            addressed and labels[wanted] >= options.sure and wanted[0] not in (*chances, Intent.TALK, Intent.UNKNOWN)
        )
        return replace(nothing, chance=lost, not_now=wanted[0] if closed else None)
    # "For a minute" is as often how long something took, so the other words must ask for the pause.
    may_be_a_story = best is Intent.PAUSE and not (addressed or context.clock_running) and _FOR_A_WHILE.search(rest)
    if may_be_a_story and understand(_FOR_A_WHILE.sub("", rest), context, classifier, options).intent is not best:
        return nothing
    costly = best in COSTLY or (context.transcribed and best in SETTINGS) or (best is Intent.YES and is_negated(line))
    doubted = best in OPPOSITES and chances.get(OPPOSITES[best], 0.0) >= options.most_for_opposite
    doubted |= best in OPPOSITES and len(versions(rest)) > 1  # a change of mind has the words of both
    doubted |= best is Intent.RESUME and _chance_of({Intent.YES}, labels) >= 0.5  # a stray yes must not light the fuse
    overheard = context.transcribed and not addressed
    doubted |= overheard and best in SETTINGS  # it may have been said to a person
    certain = best is Intent.ANSWER or (chance >= (options.sure_if_costly if costly else options.sure) and not doubted)
    certain |= best is Intent.ADD_PLAYER and context.question is QuestionKind.NAMES  # names are read back anyway
    certain |= best is Intent.PAUSE and answering  # stopping a clock is cheap
    is_blurred = overheard and chance * context.confidence < options.confirm_if_overheard
    interrupts = overheard and answering and best in COSTLY - URGENT  # "try another" was said to the holder
    if (is_blurred or interrupts) and not certain:
        return replace(nothing, chance=lost)
    certain &= not (is_blurred and best is Intent.YES and listed("plain_yes").isdisjoint(line.split()))
    return replace(
        sure(best),
        chance=chance,
        certainty=Certainty.SURE if certain else Certainty.CONFIRM,
        replaces=correction_in(rest, context.players)[0] if best is Intent.RENAME else None,
    )


def _is_about_the_move(text: str, context: Context) -> bool:
    """It names a marble or a card, and neither a player nor a name."""
    is_about_a_name = players_in(text, context.players) or has_phrase(spoken(text), _NAMING)
    return not is_about_a_name and bool(marble_in(text) or card_in(text, context.cards) in context.cards)


def _is_about_a_capture(text: str) -> bool:
    """True of "take Ben out", and false of "take Ben out of the game"."""
    line, words = spoken(text), slot_words()["captures"]
    return has_phrase(line, words["verbs"]) and not has_phrase(line, words["leaving"])


def _chance_of(intents: Collection[Intent], labels: dict[Label, float]) -> float:
    return sum(chance for (intent, _), chance in labels.items() if intent in intents)


def _strangers(text: str, context: Context) -> tuple[str, ...]:
    """Any odd word may be a name when names are asked for. At the read-back, "Gran" is one but "yessir" is not."""
    if context.question not in (QuestionKind.NAMES, QuestionKind.READ_BACK):
        return ()
    names = new_names_in(text, context.players)
    return names if context.question is QuestionKind.NAMES else tuple(filter(is_known_name, names))


def _weigh(
    labels: dict[Label, float], context: Context, addressed: bool, options: UnderstandingOptions
) -> dict[Intent, float]:
    """Chances among the open intents, with all else under `UNKNOWN` if the host was addressed and `TALK` if not."""
    neither = Intent.UNKNOWN if addressed else Intent.TALK
    is_open = {*context.replies, *context.commands}
    as_a_reply, may_be_an_answer = AS_A_REPLY.get(context.question, {}), context.clock_running and not addressed
    weighed: dict[Intent, float] = defaultdict(float, {neither: 1e-12})
    for (meant, question), chance in labels.items():
        carried_over = (meant, question) in CARRIED_OVER.get(context.question, ()) and meant in is_open
        if question not in (None, context.question) and not carried_over:
            continue
        stand_ins = (each for each in STAND_INS.get(meant, ()) if not (may_be_an_answer and each in COSTLY))
        readings = (as_a_reply.get(meant), meant, *stand_ins)
        intent = next((reading for reading in readings if reading and reading in is_open), None)
        if meant is Intent.TALK:
            weighed[neither] += chance * (options.talk_weight_addressed if addressed else 1)
        elif meant is Intent.UNKNOWN:
            weighed[neither] += chance
        elif intent is None:
            weighed[neither] += chance * options.closed_weight
        elif intent in context.replies:
            weighed[intent] += chance * options.reply_weight
        else:
            weighed[intent] += chance * (1 if addressed else options.command_weight_unaddressed)
    total = sum(weighed.values())
    return {intent: weight / total for intent, weight in weighed.items()}


def _without_commands(chances: dict[Intent, float], line: str, *, known_misfit: bool) -> dict[Intent, float]:
    """Under a clock "louder" is a try at the card. Only a cry such as "hang on" or "challenge" is anything else."""
    cries = {*URGENT} if " " in line else {Intent.CHALLENGE, Intent.PAUSE} if known_misfit else set()
    cries |= {Intent.YES, Intent.NO}  # these are open only if a question has been put
    kept = {intent: chance for intent, chance in chances.items() if intent in cries or intent is Intent.TALK}
    return kept | {Intent.ANSWER: 1 - sum(kept.values())}


def _values(intent: Intent, text: str, context: Context) -> tuple[str, ...]:
    one: str | None = None
    match intent:
        case Intent.ADD_PLAYER:
            return new_names_in(text, context.players)
        case Intent.CHILDREN:
            named = children_in(text, context.players)
            ages = {} if context.question is QuestionKind.CHILDREN else ages_in(text, context.players)
            return tuple(name for name in named if name in ages) or named  # "it's Mum, Dad and Poppy, who's seven"
        case Intent.PICK if context.question is QuestionKind.LETTER:
            one = letter_in(text)
        case Intent.PICK:
            return players_picked(text, context.players)[-1:]
        case Intent.REMOVE_PLAYER | Intent.ADULT | Intent.LETTERS | Intent.HAND | Intent.BOARD:
            return players_meant(text, context.players)
        case Intent.RENAME:
            one = correction_in(text, context.players)[1]
        case Intent.GAME_INFO if len(games := games_in(text)) > 1:
            return games
        case Intent.PLAY | Intent.GAME_INFO:
            one = _last_choice(text, lambda said: game_in(said, context.games))
        case Intent.MOVE:
            one = _last_choice(text, lambda said: card_in(said, context.cards))
    return (one,) if one else ()


def _last_choice(text: str, choice_in: Callable[[str], str | None]) -> str | None:
    """The nine, in "the four, no wait, the nine"."""
    return next(filter(None, map(choice_in, reversed(versions(text)))), None)
