"""What a line can mean, and how the open question changes that."""

from enum import StrEnum, auto


class Intent(StrEnum):
    TALK = auto()  # not meant for the host
    UNKNOWN = auto()  # meant for the host, but beyond it

    YES = auto()
    NO = auto()
    READY = auto()
    DONE = auto()
    CANCEL = auto()
    THANKS = auto()

    WAKE = auto()
    PLAY = auto()
    GAME_INFO = auto()
    ADD_PLAYER = auto()
    REMOVE_PLAYER = auto()
    RENAME = auto()
    CHILDREN = auto()
    ADULT = auto()  # a player is no child
    LESSON = auto()
    SKIP_LESSON = auto()
    REMATCH = auto()
    TIE_BREAK = auto()
    NEW_GAME = auto()
    QUIT = auto()

    PAUSE = auto()
    RESUME = auto()
    UNDO = auto()
    REPEAT = auto()
    SPELL = auto()
    LOUDER = auto()
    QUIETER = auto()
    SLOWER = auto()
    FASTER = auto()
    SHORTER = auto()
    LONGER = auto()
    EASIER = auto()
    HARDER = auto()
    HOUSE_RULES = auto()
    NO_CLOCK = auto()
    LAST_ROUND = auto()
    END_NOW = auto()
    SKIP_CATEGORY = auto()
    GIVE_UP = auto()

    SCORE = auto()
    LEADERBOARD = auto()
    WHOSE_TURN = auto()
    PLAYERS = auto()
    PROGRESS = auto()
    RULES = auto()
    WHY = auto()
    HELP = auto()
    HINT = auto()
    SOUND_CHECK = auto()
    WORDS_SO_FAR = auto()
    COULD_HAVE_SAID = auto()
    LETTERS = auto()
    HAND = auto()
    BOARD = auto()

    ANSWER = auto()
    PICK = auto()
    MOVE = auto()
    CHALLENGE = auto()
    APPEAL = auto()
    WRONG_VOICE = auto()
    SEND_BACK = auto()
    CALL_VOTE = auto()


class QuestionKind(StrEnum):
    """Questions that have replies of their own: "we know how" is a no only when a lesson is on offer."""

    GAME = auto()
    NAMES = auto()
    READ_BACK = auto()
    CHILDREN = auto()
    OFFER = auto()  # of a lesson
    READY = auto()
    PAUSED = auto()
    VOTE = auto()  # yes lets the word stand
    CLAIM = auto()  # yes claims an answer that the host did not know
    LETTER = auto()
    PLAYER = auto()
    AGAIN = auto()


# What an intent amounts to as a reply to a kind of question, if that reply is open.
AS_A_REPLY: dict[QuestionKind | None, dict[Intent, Intent]] = {
    QuestionKind.NAMES: {Intent.READY: Intent.DONE, Intent.UNDO: Intent.NO},
    QuestionKind.READ_BACK: {Intent.READY: Intent.YES, Intent.RULES: Intent.LESSON},
    QuestionKind.OFFER: {Intent.LESSON: Intent.YES, Intent.READY: Intent.NO, Intent.SKIP_LESSON: Intent.NO},
    QuestionKind.READY: {Intent.YES: Intent.READY, Intent.RESUME: Intent.READY, Intent.REMATCH: Intent.READY},
    QuestionKind.PAUSED: {Intent.YES: Intent.RESUME, Intent.READY: Intent.RESUME},
    QuestionKind.VOTE: {Intent.CHALLENGE: Intent.NO, Intent.APPEAL: Intent.YES},
    QuestionKind.CLAIM: {Intent.WRONG_VOICE: Intent.NO},  # "that wasn't an answer"
    QuestionKind.LETTER: {Intent.ANSWER: Intent.PICK},
    QuestionKind.AGAIN: {
        Intent.YES: Intent.REMATCH,
        Intent.READY: Intent.REMATCH,
        Intent.NO: Intent.QUIT,
        Intent.END_NOW: Intent.SCORE,  # it has ended, so all that is left of that is "who won?"
    },
}

# Replies that were taught for one question, and that people give to another.
CARRIED_OVER: dict[QuestionKind | None, set[tuple[Intent, QuestionKind]]] = {
    QuestionKind.READ_BACK: {(Intent.ADD_PLAYER, QuestionKind.NAMES)},
    QuestionKind.CLAIM: {(Intent.YES, QuestionKind.VOTE), (Intent.NO, QuestionKind.VOTE)},
    None: {(Intent.DONE, QuestionKind.NAMES)},
}

# What an intent that is not open amounts to: the first of these that is.
STAND_INS: dict[Intent, tuple[Intent, ...]] = {
    Intent.READY: (Intent.RESUME, Intent.WAKE, Intent.DONE),
    Intent.RESUME: (Intent.READY,),
    Intent.CANCEL: (Intent.NO, Intent.UNDO),
    Intent.SOUND_CHECK: (Intent.WAKE,),
    Intent.LETTERS: (Intent.REPEAT,),
    Intent.SPELL: (Intent.REPEAT,),
    Intent.GAME_INFO: (Intent.RULES,),
    Intent.LESSON: (Intent.RULES,),
    Intent.SKIP_LESSON: (Intent.READY,),
    Intent.PLAYERS: (Intent.REPEAT,),
    Intent.WHOSE_TURN: (Intent.REPEAT,),
    Intent.PROGRESS: (Intent.GAME_INFO,),
    Intent.NO_CLOCK: (Intent.HOUSE_RULES,),
    Intent.LEADERBOARD: (Intent.SCORE,),
    Intent.COULD_HAVE_SAID: (Intent.HINT,),
    Intent.HINT: (Intent.HELP,),
    Intent.REMATCH: (Intent.NEW_GAME,),
    Intent.TIE_BREAK: (Intent.REMATCH, Intent.RULES),
    Intent.END_NOW: (Intent.QUIT,),
    Intent.CALL_VOTE: (Intent.CHALLENGE,),
    Intent.SEND_BACK: (Intent.NO,),
}

# A wrong reply to these is soon put right.
HARMLESS = frozenset({QuestionKind.READ_BACK, QuestionKind.OFFER, QuestionKind.CLAIM})

OPPOSITES = {Intent.YES: Intent.NO, Intent.REMATCH: Intent.QUIT}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}

# A mistake here loses a turn, a player or a game.
COSTLY = frozenset(
    {
        Intent.QUIT,
        Intent.NEW_GAME,
        Intent.UNDO,
        Intent.REMOVE_PLAYER,
        Intent.RENAME,
        Intent.GIVE_UP,
        Intent.LAST_ROUND,
        Intent.END_NOW,
        Intent.EASIER,
        Intent.HARDER,
    }
)

# These change a saved setting, which a transcript does only if it is beyond doubt.
SETTINGS = frozenset(
    {Intent.LOUDER, Intent.QUIETER, Intent.SLOWER, Intent.FASTER, Intent.SHORTER, Intent.LONGER, Intent.NO_CLOCK}
)

# A sleeping box answers these without its name if they are typed, since there is nobody else to type them to.
ROUSING = frozenset({Intent.SOUND_CHECK, Intent.HELP})

# Cries that need no address while a clock runs, even when they are short.
URGENT = frozenset(
    {
        Intent.PAUSE,
        Intent.CHALLENGE,
        Intent.APPEAL,
        Intent.WRONG_VOICE,
        Intent.SEND_BACK,
        Intent.CALL_VOTE,
        Intent.GIVE_UP,
    }
)
