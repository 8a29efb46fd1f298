"""Turns of events that break off whatever conversation is under way."""

from voice_host.host.plan import Plan


class Interruption(Exception):
    """No failure: the conversation catches each kind where it can go on."""


class Restart(Interruption):
    """The game's state has changed under the narrator (undo, a player leaving), so the turn is announced afresh."""


class Rebuild(Interruption):
    """The journal's past has changed (a name was put right), so the game is folded again from its start."""


class Quit(Interruption):
    """Stop, keeping the game for later."""


class Deserted(Quit):
    """Nobody has replied for a long time."""


class Stuck(Quit):
    """The host keeps failing."""


class NewGame(Interruption):
    """Give up this game and set up another. With that one's id, the same table plays it."""

    def __init__(self, game: Plan | str | None = None, asked_as: str = "") -> None:
        super().__init__()
        self.game, self.asked_as = game, asked_as


class Planned(Interruption):
    """A game was set up on the table screen."""

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self.plan = plan
