"""`numerica join`, `call` and `watch`, which differ only in the role that they take."""

from typing import Annotated, Literal

from typer import Argument, Context

from numerica_client.cli import options
from numerica_client.connection.invite import Invite

InviteArgument = Annotated[str, Argument(metavar="INVITE", help="Such as http://192.168.1.20:5213/KWTBR.")]


def join(context: Context, invite: InviteArgument, name: options.Name = None, plain: options.Plain = False) -> None:
    """Play in a room, or go back to your seat there."""
    _take_seat([invite, *context.args], "player", name, plain)


def call(context: Context, invite: InviteArgument, name: options.Name = None, plain: options.Plain = False) -> None:
    """Call the numbers for a room, with no board of your own."""
    _take_seat([invite, *context.args], "caller", name, plain)


def watch(context: Context, invite: InviteArgument, name: options.Name = None, plain: options.Plain = False) -> None:
    """Follow a room's calls, standings and boards."""
    _take_seat([invite, *context.args], "watcher", name, plain)


def _take_seat(words: list[str], role: Literal["player", "caller", "watcher"], name: str | None, plain: bool) -> None:
    invite = Invite.read(" ".join(words))
    from numerica_client.cli.process import Run
    from numerica_client.cli.remote_room import join_remote

    run = Run.begin(plain=plain)
    run.until_done(join_remote(run, invite, role, name))
