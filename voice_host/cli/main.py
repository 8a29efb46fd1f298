"""The `voice-host` command."""

import atexit
import gc
import signal
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from voice_host.app.flags import EarsChoice, Flags
from voice_host.cli import models
from voice_host.cli.categories import categories
from voice_host.cli.doctor import doctor
from voice_host.errors import HostError
from voice_host.games import GAME_IDS

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

GameChoice = StrEnum("GameChoice", GAME_IDS)  # type: ignore[misc]
Seed = Annotated[int | None, typer.Option(help="Make the dice, cards and fuses repeatable.", show_default=False)]
Rules = Annotated[
    list[str] | None, typer.Option("--rule", metavar="NAME=VALUE", help="A house rule, for this game only. Repeatable.")
]
Typed = Annotated[bool, typer.Option("--typed", help="Play by typing: no sound device or model is needed.")]
Events = Annotated[Path | None, typer.Option(metavar="FILE", help="Write what happens there, as JSON Lines.")]
Web = Annotated[bool, typer.Option("--web", help="Serve the table screen and the phones' pages.")]
Lan = Annotated[bool, typer.Option("--lan", help="Serve them to the home network, not only to this computer.")]
Port = Annotated[int | None, typer.Option(min=0, max=65535, help="The port for the pages.", show_default=False)]
Ears = Annotated[
    EarsChoice | None,
    typer.Option(case_sensitive=False, help="Which recognisers listen. By default, those installed."),
]


@app.callback(invoke_without_command=True)
def greet(
    context: typer.Context,
    seed: Seed = None,
    typed: Typed = False,
    events: Events = None,
    web: Web = False,
    lan: Lan = False,
    port: Port = None,
    ears: Ears = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Host table games by voice. With no command, greet the table and set a game up."""
    flags = Flags(seed, typed, events, web or lan, lan, port, ears)
    if version:
        from importlib.metadata import version as version_of

        typer.echo(f"voice-host {version_of('voice-host')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from voice_host.app import entry_points

        entry_points.play(None, None, [], flags)
    elif flags != Flags():
        raise HostError(f"Put the options after the command: voice-host {context.invoked_subcommand} OPTIONS.")


@app.command()
def play(
    game: Annotated[GameChoice, typer.Argument(case_sensitive=False, metavar="|".join(GAME_IDS))],
    players: Annotated[str | None, typer.Option(metavar="Ana,Ben", help="Start at once with these players.")] = None,
    rule: Rules = None,
    seed: Seed = None,
    typed: Typed = False,
    events: Events = None,
    web: Web = False,
    lan: Lan = False,
    port: Port = None,
    ears: Ears = None,
) -> None:
    """Play one of the games."""
    from voice_host.app import entry_points

    entry_points.play(game.value, players, rule or [], Flags(seed, typed, events, web or lan, lan, port, ears))


@app.command()
def resume(
    rule: Rules = None,
    seed: Seed = None,
    typed: Typed = False,
    events: Events = None,
    web: Web = False,
    lan: Lan = False,
    port: Port = None,
    ears: Ears = None,
) -> None:
    """Go on with the last unfinished game."""
    from voice_host.app import entry_points

    entry_points.resume(rule or [], Flags(seed, typed, events, web or lan, lan, port, ears))


@app.command()
def judge(ears: Ears = None) -> None:
    """Answer questions about the rules: one JSON object a line in, one out."""
    from voice_host.app.judge import serve

    serve(sys.stdin.buffer, sys.stdout, ears)


box_app = typer.Typer(rich_markup_mode=None)


@box_app.callback(invoke_without_command=True)
def box(
    context: typer.Context,
    seed: Seed = None,
    typed: Typed = False,
    events: Events = None,
    web: Web = False,
    lan: Lan = False,
    port: Port = None,
    ears: Ears = None,
) -> None:
    """Run for ever as a screenless appliance, woken by "Referee, let's play"."""
    flags = Flags(seed, typed, events, web or lan, lan, port, ears)
    if context.invoked_subcommand is None:
        from voice_host.app import entry_points

        entry_points.box(flags)
    elif flags != Flags():
        raise HostError("Put the options after the command: voice-host box install OPTIONS.")


@box_app.command()
def install(
    web: Web = False,
    lan: Lan = False,
    port: Port = None,
    ears: Ears = None,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Only write the unit, to this file.")] = None,
) -> None:
    """Write a systemd unit that starts the box at boot."""
    from voice_host.app import systemd

    typer.echo(systemd.install(Flags(web=web or lan, lan=lan, port=port, ears=ears), output))


app.add_typer(box_app, name="box")
app.add_typer(models.app, name="models")
app.command()(categories)
app.command()(doctor)


def main() -> None:
    atexit.register(gc.freeze)  # or leaving waits while the collector walks every module
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # so that devices and the terminal are put back
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")  # a name may be in a script that the terminal's encoding lacks
    try:
        app()
    except HostError as error:
        typer.echo("".join(c if c.isprintable() or c == "\n" else "?" for c in str(error)), err=True)
        sys.exit(1)
