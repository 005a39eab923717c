"""Letting a guest into a running room: their seat and their welcome, or a look at the room."""

import asyncio
from collections.abc import Callable

from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_server.live.guest import Guest
from numerica_server.live.live_room import RELOADING, LiveRoom
from numerica_server.live.older_clients import knows_any_game, unknown_game
from numerica_server.room import attempt, machine, returning, seating, tokens, views
from numerica_server.room.room import Room
from numerica_server.room.state import Seat

REPLACED = m.Bye(reason="replaced", message="Your seat was taken over from another window or device.", retry=False)


def check_open(live: LiveRoom) -> None:
    state = live.room.state
    if state.closed and state.attempt:
        raise Refusal("challenge_over", attempt.CLOSED)
    if state.closed:
        raise Refusal("no_such_room", f"Room {live.code} is closed: everybody has left it.")


async def in_turn(live: LiveRoom, greet: Callable[[], None]) -> None:
    """`take_seat`, `welcome` and `peek` are for `greet` to call, unless the room is new."""
    done = asyncio.get_running_loop().create_future()

    def work() -> None:
        try:
            if not done.cancelled():
                check_open(live)
                greet()
                done.set_result(None)
        except Exception as error:
            done.set_exception(error)

    live.work.do(work)
    await done


def take_seat(live: LiveRoom, hello: c.Create | c.Join | c.Resume, token: str, who: seating.Who) -> Seat:
    """The seat that a hello asks for, with no socket on it yet. A join that is repeated is a resume."""
    if live.down:
        raise live.down
    room = live.room
    room.now = live.now()
    if not knows_any_game(hello) and (refusal := unknown_game(room.state)):
        raise refusal
    try:
        if isinstance(hello, c.Resume) or tokens.is_held(room.state, token):
            seat = tokens.holder(room.state, token)
            live.rate_limits.charge(seat.id, room.now)
        elif isinstance(hello, c.Join):
            if taken_over := seating.own_seat(room.state, hello, who):
                live.rate_limits.charge(taken_over.id, room.now)
            seat = seating.admit(room, hello, token, who)
        else:
            seat = machine.create(room, hello, token, who)
        live.hand_on()
    except Refusal:
        raise
    except Exception:
        live.fault()
        raise Refusal("unavailable", RELOADING) from None
    return seat


def welcome(live: LiveRoom, guest: Guest, hello: c.Greeting, seat: Seat, token: str) -> None:
    def bind(room: Room) -> None:
        room.tell(seat.id, REPLACED)
        missed = returning.connect(room, seat)
        live.hand_on()
        guest.room, guest.token = live, token
        guest.knows_any_game, guest.wants_descriptions = knows_any_game(hello), hello.described
        live.outbox.bind(room, guest, seat.id)
        if missed:
            room.tell(seat.id, missed)

    batch = live.outbox.open_batch()
    batch.asked.append((guest, hello.type, None))
    batch.greeted.append(guest)
    live.change(bind)


def peek(live: LiveRoom, guest: Guest, members_only: bool) -> None:
    """Shows the room to a guest who has no seat, once what that shows is stored, and closes their socket."""
    if live.down:
        raise live.down
    if live.room.state.attempt:
        raise Refusal("not_allowed", seating.SOMEBODY_ELSES)
    guest.room, live.peeked_at = live, asyncio.get_running_loop().time()
    batch = live.outbox.open_batch()
    batch.asked.append((guest, "peek", None))
    batch.held[guest].append(m.write_message(views.peeked(live.room.state, members_only)))
    batch.closing.append(guest)
