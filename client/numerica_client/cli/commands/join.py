"""`numerica join`, `call` and `watch`, which differ only in the role that they take."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Context, Option

from numerica_client.cli import options
from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.terminal import can_ask
from numerica_client.connection.invite import BadInvite, Invite
from numerica_protocol.codes import is_code, read_code

if TYPE_CHECKING:
    from numerica_client.cli.process import Run
    from numerica_client.saved.preferences import Changes

InviteArgument = Annotated[
    str | None,
    Argument(
        metavar="[INVITE]",
        help="Such as http://192.168.1.20:5213/KWTBR. With none, or only a code, the rooms on this network are listed.",
    ),
]


def _whole_invite(typed: str) -> Invite | None:
    """None if the rest can be asked for."""
    from numerica_client.clubs.finding import as_invite

    try:
        return Invite.read(as_invite(typed))
    except BadInvite:
        if can_ask() and (not typed or is_code(read_code(typed))):
            return None
        raise


def _find_room(context: Context, invite: str | None, plain: bool, preferred: "Changes | None") -> tuple["Run", Invite]:
    if invite is None and not can_ask():
        raise Failure(f"Missing argument 'INVITE'. See `{context.command_path} --help`.", Exit.USAGE)
    typed = " ".join([invite or "", *context.args]).strip()
    room = _whole_invite(typed)
    from numerica_client.cli.process import Run

    run = Run.begin(plain=plain, preferred=preferred)
    if room is None:
        from numerica_client.cli.ask_for_room import ask_for_room

        room = ask_for_room(read_code(typed), run.computer.preferences.server)
    return run, room


def _take_seat(run: "Run", room: Invite, role: Literal["player", "caller", "watcher"], name: str | None) -> None:
    from numerica_client.cli.apart.entering import enter

    run.until_done(enter(run, room, role, name))


def join(
    context: Context,
    invite: InviteArgument = None,
    name: options.Name = None,
    plain: options.Plain = False,
    bell: options.Bell = None,
    voice: options.Voice = None,
    pace: options.Pace = None,
    large: options.Large = None,
    bot: Annotated[str | None, Option(metavar="FILE.py", help="Seat the bot in this file, in place of you.")] = None,
) -> None:
    """Play in a room or a challenge, go back to your seat, or join a club."""
    preferred = options.preferred(bell=bell, voice=voice, pace=pace, large=large)
    if bot is None:
        _take_seat(*_find_room(context, invite, plain, preferred), "player", name)
        return
    from numerica_client.cli.bots.reports import read_bot
    from numerica_client.cli.bots.seat import seat_bot

    file = read_bot(bot)
    run, room = _find_room(context, invite, plain, preferred)
    run.until_done(seat_bot(run, room, file, name))


def _without_a_board(role: Literal["caller", "watcher"], name: str, summary: str) -> Callable[..., None]:
    def command(
        context: Context,
        invite: InviteArgument = None,
        name: options.Name = None,
        plain: options.Plain = False,
        bell: options.Bell = None,
        voice: options.Voice = None,
        pace: options.Pace = None,
        large: options.Large = None,
    ) -> None:
        preferred = options.preferred(bell=bell, voice=voice, pace=pace, large=large)
        _take_seat(*_find_room(context, invite, plain, preferred), role, name)

    command.__name__, command.__doc__ = name, summary
    return command


call = _without_a_board("caller", "call", "Call the numbers for a room, with no board of your own.")
watch = _without_a_board("watcher", "watch", "Follow a room's calls, standings and boards.")
