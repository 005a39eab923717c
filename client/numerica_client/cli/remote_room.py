"""Taking a seat in a room that some other process runs."""

from contextlib import suppress

from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.new_room import NewRoom
from numerica_client.cli.play_seat import DEAD, keep_saved, play_seat
from numerica_client.cli.process import Run
from numerica_client.cli.terminal import can_ask, own_name, say, warn
from numerica_client.connection.connection import Connection, new_token
from numerica_client.connection.dial import Refused
from numerica_client.connection.invite import Invite
from numerica_client.front_end import RoomInfo
from numerica_client.saved.seats import HeldSeat, SavedSeat, Seats
from numerica_protocol.wire.commands import Create, Join, Resume
from numerica_protocol.wire.parts import Role

COMMANDS: dict[Role, str] = {"player": "join", "caller": "call", "watcher": "watch"}


async def join_remote(run: Run, invite: Invite, role: Role, name: str | None) -> None:
    _announce(invite)
    hello = Join(room=invite.code, name=own_name(name, role), role=role, token=new_token())
    connection, held = await _come_back(run.seats, invite, role, name) or await _arrive(run.seats, invite, hello)
    with held:
        async with connection:
            keep_saved(held, connection)
            await _stay(run, connection, held)


async def host_remote(run: Run, server: Invite, new_room: NewRoom) -> None:
    _announce(server)
    connection, held = await _arrive(run.seats, server, new_room.hello)
    with held:
        async with connection:
            keep_saved(held, connection)
            await new_room.seat_bots(connection)
            await _stay(run, connection, held)


def _announce(server: Invite) -> None:
    if can_ask():
        say(f"Connecting to {server.address}…")


async def _come_back(seats: Seats, invite: Invite, role: Role, name: str | None) -> tuple[Connection, HeldSeat] | None:
    def is_mine(seat: SavedSeat) -> bool:
        return not seat.own_room and seat.role == role and seat.is_at(invite) and (not name or seat.answers_to(name))

    for held in seats.take(is_mine):
        try:
            return await Connection.open(invite, Resume(room=invite.code, token=held.seat.token or "")), held
        except BaseException as error:
            if not (isinstance(error, Refused) and error.code in DEAD):
                held.release()
                raise
        held.drop()
        if held.seat.name:
            say(f"The seat that you had as {held.seat.name} is gone.")
    return None


async def _arrive(seats: Seats, server: Invite, hello: Create | Join) -> tuple[Connection, HeldSeat]:
    token = hello.token if isinstance(hello, Join) else None
    seat = SavedSeat(
        room=server.code, invites=[str(server)], token=token, role=hello.role, name="", asked_name=hello.name
    )
    held = seats.new(seat)
    if token:
        # The room may seat us though its welcome never comes. The next run then finds that seat, and takes no second.
        with suppress(OSError):
            held.save(seat)
    try:
        connection = await Connection.open(server, hello)
    except BaseException as error:
        (held.drop if isinstance(error, Refused) else held.release)()
        raise
    invites = list(dict.fromkeys([str(connection.link.invite), connection.invite]))
    held.seat = seat.model_copy(
        update={"room": connection.table.code, "invites": invites, "token": connection.link.token}
    )
    return connection, held


async def _stay(run: Run, connection: Connection, held: HeldSeat) -> None:
    try:
        quit_choice = await play_seat(run, connection, RoomInfo(connection.invite))
    finally:
        way_back = f"numerica {COMMANDS[held.seat.role]} {connection.link.invite}"
        run.farewell = f"Your seat is kept. To go back: {way_back}" if held.is_saved else "Your seat was not saved."
    if quit_choice == "leave":
        await connection.leave()
    status = connection.link.status
    if status.reason in ("left", "closed"):
        run.farewell = status.message
    elif quit_choice == "leave":
        warn("The room did not hear that you left.")
    elif quit_choice == "ended":
        raise Failure(status.message, Exit.OTHER_PROTOCOL if status.reason == "bad_protocol" else Exit.SEAT_GONE)
