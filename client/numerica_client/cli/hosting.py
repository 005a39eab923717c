"""Running a room in this process, for `host` and `solo`."""

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Literal

from numerica_server.config import Config
from numerica_server.server import PortTaken, Server

from numerica_client.cli.addresses import LOOPBACK, own_addresses
from numerica_client.cli.attending import Attendant
from numerica_client.cli.exits import Exit, Failure
from numerica_client.cli.opening import Opening
from numerica_client.cli.running import Run
from numerica_client.cli.sitting import save
from numerica_client.cli.terminal import warn
from numerica_client.cli.unfinished import game_to_go_on_with, is_worth_keeping
from numerica_client.invite import DEFAULT_PORT, Invite
from numerica_client.occasion import Occasion
from numerica_client.seats import HeldSeat, OwnRoom, SavedSeat, Seats
from numerica_server import loop

EVERY_INTERFACE = ""


@dataclass(frozen=True)
class Venue:
    """Where the room is run."""

    command: Literal["host", "solo"]
    port: int | None = None
    public: Invite | None = None
    web: bool = False


def run_room(venue: Venue, opening: Opening, *, resume: bool | None, plain: bool) -> None:
    run = Run.begin(plain=plain)
    unfinished = game_to_go_on_with(run.seats, venue.command, resume)
    run.carry_out(serve_and_sit(run, venue, unfinished or opening), loop.run)


async def serve_and_sit(run: Run, venue: Venue, game: Opening | HeldSeat) -> None:
    """`game` is a new one, or the owner's seat in one that is unfinished."""
    web_files = Path(str(files("numerica_client") / "web")) if venue.command == "host" else None
    async with Server(Config(open_to_all=False, web_files=web_files)) as server:
        if isinstance(game, Opening):
            held, port = await _open(server, venue, game, run.seats)
        else:
            held, port = game, await _reopen(server, venue, game.seat)
        with held:
            code = held.seat.room
            attendant = Attendant(run, server, held, Invite(LOOPBACK, port, code), _invite(server, venue, port, code))
            save(held, held.seat.model_copy(update={"own_room": OwnRoom(command=venue.command, port=port)}))
            try:
                await attendant.attend(game if isinstance(game, Opening) else None, web=venue.web)
            finally:
                run.farewell = await _sum_up(server, held, venue)


async def _open(server: Server, venue: Venue, opening: Opening, seats: Seats) -> tuple[HeldSeat, int]:
    port = await _listen(server, venue, DEFAULT_PORT)
    hello = opening.hello
    code, token = await server.open_room(hello)
    seat = SavedSeat(room=code, invites=[], token=token, role=hello.role, name=hello.name, asked_name=hello.name)
    return seats.new(seat), port


async def _reopen(server: Server, venue: Venue, seat: SavedSeat) -> int:
    # The room comes first: guests are knocking already, and would give up if told that there is none.
    await server.reopen_room(seat.room)
    return await _listen(server, venue, seat.own_room.port if seat.own_room else DEFAULT_PORT)


async def _listen(server: Server, venue: Venue, usual_port: int) -> int:
    if venue.command == "solo":
        return await server.listen(LOOPBACK, 0)
    port = usual_port if venue.port is None else venue.port
    try:
        return await server.listen(EVERY_INTERFACE, port)
    except PortTaken:
        raise Failure(
            f"Port {port} is in use, perhaps by another game. Close that, or choose another port with --port.",
            Exit.CANNOT_LISTEN,
        ) from None


def _invite(server: Server, venue: Venue, port: int, code: str) -> Occasion:
    if venue.command == "solo":
        return Occasion(None, runs_room=True)
    places = [venue.public] if venue.public else []
    places += [Invite(address, port) for address in own_addresses()]
    if not places:
        warn("This machine is on no network, so the invite works only on it.")
    best, *others = places or [Invite(LOOPBACK, port)]
    server.public_url = str(best).rstrip("/")
    return Occasion(str(best.to_room(code)), tuple(str(other.to_room(code)) for other in others), runs_room=True)


async def _sum_up(server: Server, held: HeldSeat, venue: Venue) -> str:
    if is_worth_keeping(await server.summary(held.seat.room)):
        guests = ", and your guests will come back by themselves" * (venue.command == "host")
        return f"The game is saved. `numerica {venue.command} --resume` goes on with it{guests}."
    held.drop()
    return "The room is closed." if venue.command == "host" else "Thanks for playing."
