"""Coming into a room and going out of it."""

import hashlib
import hmac

from numerica_protocol.errors import Refusal
from numerica_protocol.text import counted, listed
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.parts import TABLE_SIZE, Role
from numerica_protocol.wire.rows import Kind
from numerica_protocol.wire.study import Level
from numerica_server.limits import over_limit
from numerica_server.room import events as e
from numerica_server.room import match, moves, news, roles
from numerica_server.room.names import free_name
from numerica_server.room.room import Group, Reseat, Room
from numerica_server.room.state import IN_ROUND, Seat, State, token_index

REMOVED = "The host removed you from this room."


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def admit(room: Room, hello: c.Arrival, token: str) -> Seat:
    state, role = room.state, hello.role
    if hello.screen and role != "watcher":
        raise Refusal("bad_message", "A big screen can only watch.")
    if state.locked:
        raise Refusal("room_locked", "The host has locked this room.")
    _check_caller(state, role)
    seat = _seat(room, hello.name, role, "person", None, hashed(token), hello.screen)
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


def is_held(state: State, token: str) -> bool:
    return token_index(hashed(token)) in state.by_token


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
        roles.pass_host(room, heir, state.stand_in_for)
    _unseat(room, e.Unseated(seat.id, "left", strikes=False))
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
    _unseat(room, e.Unseated(seat.id, "removed", strikes=False))
    _rescore(room)
    news.table_talk(room, f"{seat.name} was removed.", seat)


def restore(room: Room, host: Seat, command: c.Restore) -> None:
    seat = roles.seat_of(room.state, command.seat)
    if seat.status != "removed":
        raise Refusal("not_allowed", f"{seat.name} has not been removed.")
    _check_caller(room.state, seat.role)
    _check_places(room, seat.kind)
    room.record(e.Restored(seat.id, unstrikes=False))
    if seat.kind == "person":
        room.presence.drop(seat.id, room.now)
        room.presence.let_back.add(seat.id)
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
    if newcomer.screen or seat.screen:
        raise Refusal("not_allowed", "A big screen cannot take a seat, or give one.")
    if seat.status != "seated" and state.caller != newcomer.id:
        _check_caller(state, seat.role)
    room.record(e.SeatGiven(seat.id, newcomer.id, unstrikes=False))
    presence.forget(newcomer.id)
    presence.let_back.discard(seat.id)
    missed = connect(room, seat)
    _rescore(room)
    room.tell(newcomer.id, Reseat(seat.id))
    if missed:
        room.tell(seat.id, missed)
    news.table_talk(room, f"{newcomer.name} now plays as {seat.name}.", seat)


def connect(room: Room, seat: Seat) -> m.Notice | None:
    """Returns what happened to the seat while it was away, to follow its welcome."""
    state, missed = room.state, []
    room.presence.arrive(seat, room.now)
    room.untold.seats = True
    if seat.id in room.presence.let_back:
        room.presence.let_back.remove(seat.id)
        missed.append("The host let you back in.")
    if state.stand_in_for == seat.id:
        missed.append(f"{state.seats[state.host].name} stood in for you, and you are the host again.")
        roles.pass_host(room, seat, None)
    if state.phase == "playing" and state.round.caller == seat.id != state.round.leader:
        roles.pass_lead(room, seat)
    missed += _placed_for(state, seat.id)
    return m.Notice(text=" ".join(missed), seat=seat.id, personal=True) if missed else None


def _placed_for(state: State, seat: int) -> list[str]:
    placed, lost = 0, list[str]()
    for number, played in reversed(list(enumerate(state.rounds, 1))):
        if sheet := played.sheets.get(seat):
            placed += (lately := sheet.placed_for_lately)
            if lately and match.is_uncounted(state, played, seat):
                lost.insert(0, str(number))
            if lately < len(played.calls) - (sheet.board.hand is not None):
                break
    if not placed:
        return []
    told = [f"{counted(placed, 'counter')} {'was' if placed == 1 else 'were'} placed for you since your last move."]
    if lost:
        rounds = f"round{'s' * (len(lost) > 1)} {listed(lost)}"
        told.append(f"You get no points for {rounds}, where more than half were.")
    return told


def disconnect(room: Room, seat: int) -> None:
    if seat in room.presence.here:
        room.presence.drop(seat, room.now)
        room.untold.seats = True


def _seat(
    room: Room, typed: str, role: Role, kind: Kind, level: Level | None, token_hash: str | None, screen: bool = False
) -> Seat:
    state = room.state
    if len(state.seats) >= room.limits.max_seats:
        raise over_limit(room.limits, "max_seats", "This room is full")
    name = free_name(typed, state.names, room.limits, room.name_numbers if state.is_hall else {})
    room.record(e.Seated(state.last_seat + 1, name, role, kind, level, token_hash, screen))
    room.untold.seats = True
    return state.seats[state.last_seat]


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
