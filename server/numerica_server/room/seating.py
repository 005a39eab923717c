"""Taking a seat, and losing one: joining, bots, real sets, leaving, removal and giving a seat away."""

from typing import NamedTuple

from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.parts import Role
from numerica_protocol.wire.rows import Kind
from numerica_protocol.wire.study import Level
from numerica_server.limits import over_limit
from numerica_server.room import announce, attempt, members, moves, returning, roles, screens
from numerica_server.room import events as e
from numerica_server.room.names import free_name
from numerica_server.room.room import Group, Reseat, Room
from numerica_server.room.state import IN_ROUND, Seat, State
from numerica_server.room.tokens import REMOVED, hashed

SOMEBODY_ELSES = "That is somebody's own attempt at a challenge. Ask for the challenge's link."


class Who(NamedTuple):
    """What the archive knows of somebody who asks for a seat."""

    players: tuple[str, ...] = ()
    """Their player's id, and then any former ones, by which a room may still know them."""
    member: str | None = None
    name: str | None = None
    """In place of the one that they typed."""
    kept_out: bool = False
    """A big screen that a club's closed roster does not know. It comes in as it would to a locked room."""
    owns_attempt: bool = False
    opens: e.Attempting | e.ClubNamed | None = None
    """What their new room is for."""


NOBODY = Who()


def own_seat(state: State, hello: c.Arrival, who: Who) -> Seat | None:
    """The one that they have already, from another device."""
    if state.attempt:
        return state.seats.get(state.host) if who.owns_attempt else None
    for player in () if hello.screen else who.players:
        if seat := state.by_player.get((player, hello.role)):
            return state.seats[seat]
    theirs = state.seat_of_member(who.member) if who.member and hello.role == "player" else None
    return theirs if theirs and theirs.kind == "person" else None


def admit(room: Room, hello: c.Arrival, token: str, who: Who = NOBODY) -> Seat:
    """Somebody who has a seat of that role already takes it over, with the new token."""
    state, role = room.state, hello.role
    is_bot = isinstance(hello, c.Join) and hello.bot
    if is_bot and (role != "player" or hello.player):
        raise Refusal("bad_message", "A bot joins as a player, and has no key.")
    if seat := own_seat(state, hello, who):
        if seat.status == "removed":
            raise Refusal("removed", REMOVED)
        room.record(e.TakenOver(seat.id, hashed(token)))
        return seat
    if state.attempt and state.seats:
        raise Refusal("not_allowed", SOMEBODY_ELSES)
    if hello.screen and role != "watcher":
        raise Refusal("bad_message", "A big screen can only watch.")
    screens.check_lock(room, hello, token, who.kept_out)
    if role == "caller" and state.caller:
        name = state.seats[state.caller].name
        raise Refusal("caller_taken", f"{name} is this room's caller already. Join as a player, or watch.")
    if len(state.seats) >= room.limits.max_seats:
        raise over_limit(room.limits, "max_seats")
    player = who.players[0] if who.players and not hello.screen else None
    name = who.name or hello.name
    kind: Kind = "bot" if is_bot else "person"
    seat = _seat(room, name, role, kind, token_hash=hashed(token), screen=hello.screen, player=player)
    members.found(room, {seat.id: who.member} if who.member else {})
    room.presence.drop(seat.id, room.now)  # Away until a socket is on it, which may be never.
    late = state.phase in IN_ROUND
    doing = {
        "player": "joined, and plays from the next round" if late else "joined",
        "caller": "joined to call from the next round, or now if the host hands over" if late else "joined to call",
        "watcher": "is watching",
    }
    (announce.notice if role == "caller" else announce.notice_unless_hall)(room, f"{seat.name} {doing[role]}.", seat)
    return seat


def add_bot(room: Room, host: Seat, command: c.AddBot) -> None:
    seat = _seat(room, f"{command.level.capitalize()} bot", "player", "bot", level=command.level)
    announce.notice_unless_hall(room, f"{seat.name} joined.", seat)


def add_seat(room: Room, host: Seat, command: c.AddSeat) -> None:
    seat = _seat(room, command.name, "player", "no_device")
    announce.notice_unless_hall(room, f"{seat.name} joined, with a real set.", seat)
    members.look_up(room, [seat])


def leave(room: Room, seat: Seat, command: c.Leave) -> None:
    state = room.state
    if state.attempt:
        attempt.leave(room, seat)
        return
    room.tell(seat.id, m.Bye(reason="left", message="You left the room.", retry=False))
    if seat.id == state.host:
        successor = _next_host(room, seat)
        if successor is None:
            room.record(e.Closed())
            room.tell(Group.EVERYBODY, m.Bye(reason="closed", message="Everybody has left the room.", retry=False))
            return
        roles.pass_host(room, successor, state.stand_in_for)
    _unseat(room, e.Unseated(seat.id, "left", strikes=False))
    announce.notice_unless_hall(room, f"{seat.name} left.", seat)


def remove(room: Room, host: Seat, command: c.Remove) -> None:
    seat = room.state.seats[command.seat]
    room.tell(seat.id, m.Bye(reason="removed", message=REMOVED, retry=False))
    _unseat(room, e.Unseated(seat.id, "removed", strikes=False))
    room.results.standings_changed()
    announce.notice_unless_hall(room, f"{seat.name} was removed.", seat)


def restore(room: Room, host: Seat, command: c.Restore) -> None:
    seat = room.state.seats[command.seat]
    _reseat(room, e.Restored(seat.id))
    if seat.token_hash:
        room.presence.drop(seat.id, room.now)
        room.presence.let_back.add(seat.id)
    if seat.role == "caller" and room.state.phase == "playing":
        announce.ready(room)  # Automatic calls may just have stopped.
    announce.notice_unless_hall(room, f"{seat.name} may come back.", seat)


def give_seat(room: Room, host: Seat, command: c.GiveSeat) -> None:
    seat, newcomer = room.state.seats[command.seat], room.state.seats[command.to]
    if seat.id == room.state.stand_in_for:
        room.record(e.HostPassed(host.id, None))  # The role was kept for its owner, and does not go with the seat.
    _reseat(room, e.SeatGiven(seat.id, newcomer.id))
    room.presence.forget(newcomer.id)
    room.presence.let_back.discard(seat.id)
    missed = returning.connect(room, seat)
    room.tell(newcomer.id, Reseat(seat.id))
    if missed:
        room.tell(seat.id, missed)
    announce.notice_unless_hall(room, f"{newcomer.name} now plays as {seat.name}.", seat)


def _seat(
    room: Room,
    typed: str,
    role: Role,
    kind: Kind,
    level: Level | None = None,
    token_hash: str | None = None,
    screen: bool = False,
    player: str | None = None,
) -> Seat:
    state = room.state
    name = free_name(typed, state.names, room.limits, room.name_numbers if state.is_hall else {})
    room.record(e.Seated(state.last_seat + 1, name, role, kind, level, token_hash, screen, player))
    return state.seats[state.last_seat]


def _next_host(room: Room, host: Seat) -> Seat | None:
    """Of the connected if there are any: the one whom the host stood in for, or else the first to have come."""
    state = room.state
    others = room.presence.people - {host.id}
    others = others or {seat.id for seat in state.seats.values() if seat.takes_part and seat is not host}
    if state.stand_in_for in others and state.stand_in_for:
        return state.seats[state.stand_in_for]
    return state.seats[min(others)] if others else None


def _reseat(room: Room, event: e.Restored | e.SeatGiven) -> None:
    changes_result = event.seat in room.state.struck_by_removal
    room.record(event)
    room.results.standings_changed()
    if changes_result:
        room.results.scores_changed()
        if room.state.phase not in IN_ROUND:
            announce.result(room)


def _unseat(room: Room, event: e.Unseated) -> None:
    room.record(event)
    room.presence.forget(event.seat)
    moves.answer_for(room, event.seat)
