"""Coming into a room and going out of it."""

import hashlib
import hmac

from numerica_protocol.errors import Refusal
from numerica_protocol.text import name_key, tidy
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.parts import TABLE_SIZE, Role
from numerica_protocol.wire.rows import Kind
from numerica_protocol.wire.study import Level
from numerica_server.limits import over_limit
from numerica_server.room import events as e
from numerica_server.room import moves, news, roles
from numerica_server.room.room import Group, Reseat, Room
from numerica_server.room.state import IN_ROUND, Seat, State, token_index

REMOVED = "The host removed you from this room."


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def admit(room: Room, name: str, role: Role, token: str) -> Seat:
    state = room.state
    if state.locked:
        raise Refusal("room_locked", "The host has locked this room.")
    _check_caller(state, role)
    seat = _seat(room, name, role, "person", None, hashed(token))
    room.presence.drop(seat.id, room.now)  # Away until a socket is on it, which may be never.
    late = state.phase in IN_ROUND
    doing = {
        "player": "joined, and plays from the next round" if late else "joined",
        "caller": "joined to call from the next round, or now if the host hands over" if late else "joined to call",
        "watcher": "is watching",
    }
    (news.notice if role == "caller" else news.table_talk)(room, f"{seat.name} {doing[role]}.", seat)
    if role == "caller":
        news.show_state(room)
    return seat


def holder(state: State, token: str) -> Seat:
    token_hash = hashed(token)
    seat = state.seats.get(state.by_token.get(token_index(token_hash), 0))
    if seat is None or not hmac.compare_digest(seat.token_hash or "", token_hash):
        raise Refusal("bad_token", "That seat is no longer yours. Join the room afresh.")
    if seat.status == "removed":
        raise Refusal("removed", REMOVED)
    return seat


def add_bot(room: Room, host: Seat, command: c.AddBot) -> None:
    _check_places(room, "bot")
    seat = _seat(room, f"{command.level.capitalize()} bot", "player", "bot", command.level, None)
    news.table_talk(room, f"{seat.name} joined.", seat)


def add_seat(room: Room, host: Seat, command: c.AddSeat) -> None:
    _check_places(room, "no_device")
    seat = _seat(room, command.name, "player", "no_device", None, None)
    news.table_talk(room, f"{seat.name} joined, with a real set.", seat)


def leave(room: Room, seat: Seat, command: c.Leave) -> None:
    state = room.state
    room.tell(seat.id, m.Bye(reason="left", message="You left the room.", retry=False))
    if seat.id == state.host:
        heir = _heir(room, seat)
        if heir is None:
            room.record(e.Closed())
            room.tell(Group.EVERYBODY, m.Bye(reason="closed", message="Everybody has left the room.", retry=False))
            return
        roles.pass_host(room, heir, None if heir.id == state.stand_in_for else state.stand_in_for)
    _unseat(room, e.Unseated(seat.id, "left"))
    news.table_talk(room, f"{seat.name} left.", seat)
    news.show_state_soon(room)


def remove(room: Room, host: Seat, command: c.Remove) -> None:
    seat = roles.seat_of(room.state, command.seat)
    if seat is host:
        raise Refusal("not_allowed", "You cannot remove yourself. Leave the room instead.")
    _check_not_stood_in_for(room.state, seat)
    if seat.status != "seated":
        raise Refusal("not_allowed", f"{seat.name} is gone already.")
    room.tell(seat.id, m.Bye(reason="removed", message=REMOVED, retry=False))
    _unseat(room, e.Unseated(seat.id, "removed"))
    _rescore(room)
    news.table_talk(room, f"{seat.name} was removed.", seat)


def restore(room: Room, host: Seat, command: c.Restore) -> None:
    seat = roles.seat_of(room.state, command.seat)
    if seat.status != "removed":
        raise Refusal("not_allowed", f"{seat.name} has not been removed.")
    _check_caller(room.state, seat.role)
    _check_places(room, seat.kind)
    room.record(e.Restored(seat.id))
    if seat.kind == "person":
        room.presence.drop(seat.id, room.now)
    if seat.role == "caller" and room.state.phase == "playing":
        news.show_ready(room)  # Automatic calls may just have stopped.
    _rescore(room)
    news.show_seat(room, seat)
    news.table_talk(room, f"{seat.name} may come back.", seat)


def give_seat(room: Room, host: Seat, command: c.GiveSeat) -> None:
    state, presence = room.state, room.presence
    seat, newcomer = roles.seat_of(state, command.seat), roles.seat_of(state, command.to)
    if seat.kind != "person" or seat.id in presence.here:
        raise Refusal("not_allowed", f"Only the seat of a person who is away can be given, and {seat.name} is not.")
    if newcomer.id not in presence.here or state.has_played(newcomer.id):
        raise Refusal(
            "not_allowed", "A seat can go only to somebody who is connected and has not played in this match."
        )
    if seat.status != "seated" and state.caller != newcomer.id:
        _check_caller(state, seat.role)
    room.record(e.SeatGiven(seat.id, newcomer.id))
    presence.forget(newcomer.id)
    connect(room, seat)
    _rescore(room)
    room.tell(newcomer.id, Reseat(seat.id))
    news.table_talk(room, f"{newcomer.name} now plays as {seat.name}.", seat)


def connect(room: Room, seat: Seat) -> None:
    state = room.state
    room.presence.arrive(seat, room.now)
    room.untold.seats = True
    if state.phase == "playing" and state.round.caller == seat.id != state.round.leader:
        roles.pass_lead(room, seat)


def disconnect(room: Room, seat: int) -> None:
    if seat in room.presence.here:
        room.presence.drop(seat, room.now)
        room.untold.seats = True


def _seat(room: Room, typed: str, role: Role, kind: Kind, level: Level | None, token_hash: str | None) -> Seat:
    state = room.state
    if len(state.seats) >= room.limits.max_seats:
        raise over_limit(room.limits, "max_seats", "This room is full")
    room.record(e.Seated(state.last_seat + 1, _free_name(room, typed), role, kind, level, token_hash))
    room.untold.seats = True
    return state.seats[state.last_seat]


def _free_name(room: Room, typed: str) -> str:
    name = wanted = tidy(typed)
    key = name_key(name)
    if not key:
        raise Refusal("bad_message", "A name needs at least one character that shows.")
    if len(name) > room.limits.max_name:
        raise over_limit(room.limits, "max_name", "That name is too long")
    number = room.name_numbers.get(key, 1) if room.state.is_hall else 1
    while name_key(name) in room.state.names:
        number += 1
        name = f"{wanted} {number}"
        room.name_numbers[key] = number
    return name


def _heir(room: Room, host: Seat) -> Seat | None:
    """Of the connected if there are any: the one whom the host stood in for, or else the first to have come."""
    state = room.state
    others = room.presence.people - {host.id}
    others = others or {seat.id for seat in state.seats.values() if seat.takes_part and seat is not host}
    if state.stand_in_for in others and state.stand_in_for:
        return state.seats[state.stand_in_for]
    return state.seats[min(others)] if others else None


def _unseat(room: Room, event: e.Unseated) -> None:
    room.record(event)
    room.presence.forget(event.seat)
    room.untold.seats = True
    moves.answer_for(room, event.seat)


def _rescore(room: Room) -> None:
    room.results.scores_changed()
    room.untold.standings = True


def _check_caller(state: State, role: Role) -> None:
    if role == "caller" and state.caller:
        name = state.seats[state.caller].name
        raise Refusal("caller_taken", f"{name} is this room's caller already. Join as a player, or watch.")


def _check_places(room: Room, kind: Kind) -> None:
    seated = room.state.seated[kind]
    if kind == "bot" and seated >= room.limits.max_bots_per_room:
        raise over_limit(room.limits, "max_bots_per_room", "This room has all the bots that it may")
    if kind == "no_device" and seated >= TABLE_SIZE:
        raise Refusal("limit", f"A room takes at most {TABLE_SIZE} seats with no device.")


def _check_not_stood_in_for(state: State, seat: Seat) -> None:
    if seat.id == state.stand_in_for:
        raise Refusal("not_allowed", f"You are standing in for {seat.name}, and cannot remove them.")
