"""The commands that take a seat: host, join, call, watch and solo."""

from typing import Annotated, Literal

from typer import Argument, Context, Option

from numerica_client.cli import options
from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.terminal import own_name
from numerica_client.connection.invite import DEFAULT_PORT, Invite
from numerica_protocol.rules import DEFAULT_GAME

InviteArgument = Annotated[str, Argument(metavar="INVITE", help="Such as http://192.168.1.20:5213/KWTBR.")]


def host(
    game: options.GameOption = DEFAULT_GAME,
    name: options.Name = None,
    caller: Annotated[bool, Option("--caller", help="Only call the numbers, with no board of your own.")] = False,
    calling: Annotated[
        Literal["auto", "leader", "box"],
        Option(help="Call when all have placed, at the leader's key press, or from a real box of counters."),
    ] = "auto",
    rounds: options.Rounds = "1",
    clock: Annotated[float | None, Option(metavar="SECONDS", help="A time limit for each call.")] = None,
    beat: Annotated[
        float | None, Option(metavar="SECONDS", help="The pause before an automatic call.  [default: 0.7]")
    ] = None,
    wait: Annotated[
        float | None, Option(metavar="SECONDS", help="How long to wait for a player who drops out.  [default: 60]")
    ] = None,
    partners: Annotated[Literal["off", "host", "players"], Option(help="Play in teams, and who picks them.")] = "off",
    hints: Annotated[bool, Option("--hints", help="Allow hints.")] = False,
    bots: options.Bots = 0,
    level: options.BotLevel = "club",
    deal: options.Deal = None,
    daily: options.Daily = False,
    deal_file: options.DealFile = None,
    port: Annotated[
        int | None,
        Option(metavar="N", min=0, max=65535, help=f"Listen here; 0 picks a free port.  [default: {DEFAULT_PORT}]"),
    ] = None,
    public_url: Annotated[str | None, Option(metavar="URL", help="The address to put in the invite.")] = None,
    server: Annotated[str | None, Option(metavar="URL", help="Open the room on a `numerica serve`.")] = None,
    web: Annotated[bool, Option("--web", help="Take your seat in a browser.")] = False,
    resume: options.Resume = None,
    plain: options.Plain = False,
) -> None:
    """Open a room, get its invite, and play in it."""
    from numerica_client.cli.new_room import NewRoom, read_settings

    settings = read_settings(
        game,
        rounds,
        deal_file,
        calling=calling,
        clock=clock,
        beat=beat,
        wait=wait,
        partners=partners,
        hints=hints,
        deal=deal,
        daily=daily,
    )
    new_room = NewRoom(own_name(name, "host"), "caller" if caller else "player", settings, bots, level)
    if server is None:
        from numerica_client.cli.own_room.run import Hosting, run_room

        public = None if public_url is None else Invite.read_server(public_url)
        run_room(Hosting("host", port, public, web), new_room, resume=resume, plain=plain)
        return
    for flag, given in {"port": port is not None, "public-url": public_url, "web": web, "resume": resume}.items():
        if given:
            raise Failure(f"--{flag} is for a room on this machine, so it does not go with --server.", Exit.USAGE)
    from numerica_client.cli.process import Run
    from numerica_client.cli.remote_room import host_remote

    run = Run.begin(plain=plain)
    run.until_done(host_remote(run, Invite.read_server(server), new_room))


def join(context: Context, invite: InviteArgument, name: options.Name = None, plain: options.Plain = False) -> None:
    """Play in a room, or go back to your seat there."""
    _visit([invite, *context.args], "player", name, plain)


def call(context: Context, invite: InviteArgument, name: options.Name = None, plain: options.Plain = False) -> None:
    """Call the numbers for a room, with no board of your own."""
    _visit([invite, *context.args], "caller", name, plain)


def watch(context: Context, invite: InviteArgument, name: options.Name = None, plain: options.Plain = False) -> None:
    """Follow a room's calls, standings and boards."""
    _visit([invite, *context.args], "watcher", name, plain)


def solo(
    game: options.GameOption = DEFAULT_GAME,
    name: options.Name = None,
    rounds: options.Rounds = "1",
    bots: options.Bots = 0,
    level: options.BotLevel = "club",
    deal: options.Deal = None,
    daily: options.Daily = False,
    deal_file: options.DealFile = None,
    resume: options.Resume = None,
    plain: options.Plain = False,
) -> None:
    """Play by yourself or against bots, with hints and undo."""
    from numerica_client.cli.new_room import NewRoom, read_settings
    from numerica_client.cli.own_room.run import Hosting, run_room

    settings = read_settings(game, rounds, deal_file, beat=0, hints=True, deal=deal, daily=daily)
    new_room = NewRoom(own_name(name, "player"), "player", settings, bots, level)
    run_room(Hosting("solo"), new_room, resume=resume, plain=plain)


def _visit(words: list[str], role: Literal["player", "caller", "watcher"], name: str | None, plain: bool) -> None:
    invite = Invite.read(" ".join(words))
    from numerica_client.cli.process import Run
    from numerica_client.cli.remote_room import join_remote

    run = Run.begin(plain=plain)
    run.until_done(join_remote(run, invite, role, name))
