"""Telling everybody what changed, in a way that never costs players times players."""

from math import inf

from pydantic_core import to_json

from numerica_protocol.wire import messages as m
from numerica_server.room import views
from numerica_server.room.room import Group, Room
from numerica_server.room.state import Seat

DIGEST_SECONDS = 0.25
DIGESTS_A_SECOND = 2500
"""Over all of a room's sockets, so that a larger hall hears less often."""


def notice(room: Room, text: str, seat: Seat | None = None) -> None:
    room.tell(Group.EVERYBODY, m.Notice(text=text, seat=seat.id if seat else None))


def table_talk(room: Room, text: str, seat: Seat) -> None:
    """A notice that would be noise in a hall."""
    if not room.state.is_hall:
        notice(room, text, seat)


def show_state(room: Room) -> None:
    current, room.untold.state = views.room_state(room.state), False
    if current != room.untold.last_state:
        room.untold.last_state = current
        room.tell(Group.EVERYBODY, current)


def show_state_soon(room: Room) -> None:
    """For a change that each seat of a hall could cause in turn, as by leaving."""
    if room.state.is_hall:
        # Whoever is welcomed meanwhile knows the new state, so the next must be sent even if it is the old one again.
        room.untold.state, room.untold.last_state = True, None
    else:
        show_state(room)


def show_role(room: Room, heir: Seat, text: str) -> None:
    """In a hall, only the heir hears of it at once."""
    show_state_soon(room)
    if room.state.is_hall:
        room.tell(heir.id, views.room_state(room.state))
    room.tell(heir.id if room.state.is_hall else Group.EVERYBODY, m.Notice(text=text, seat=heir.id))


def show_seat(room: Room, seat: Seat) -> None:
    room.untold.seats = True
    if seat.id in room.presence.here:
        room.tell(seat.id, m.write_message(views.me(room, seat)))


def show_players(room: Room) -> None:
    for seat in room.state.seats.values():
        if seat.role == "player":
            show_seat(room, seat)


def show_ready(room: Room) -> None:
    state = room.state
    if state.calling != "auto" and state.round.calls:
        call = state.round.open_call
        room.tell(state.round.leader, m.Ready(call=call) if views.is_ready(state) else m.NotReady(call=call))


def show_clock(room: Room) -> None:
    if room.state.phase == "playing":
        room.tell(Group.EVERYBODY, views.clock(room))


def show_tally(room: Room) -> None:
    show_state(room)
    show_players(room)
    show_result(room)


def show_result(room: Room) -> None:
    room.results.scores_changed()
    room.untold.standings = True
    if room.state.tallied and room.results.is_cut_short:
        for seat in room.presence.here:
            room.tell(seat, room.results.written_tally(seat))
    elif tally := room.results.tally(0):
        room.tell(Group.EVERYBODY, tally)


def digest(room: Room) -> float:
    """Send the throttled news if it is time. Returns when to come back for what is left."""
    untold = room.untold
    if (untold.seats or untold.chat) and not room.state.is_hall:
        _show_company(room)
    if not (untold.progress or untold.standings or untold.seats or untold.chat or untold.state):
        return inf
    if room.now < room.timers.digest_at:
        return room.timers.digest_at
    room.timers.digest_at = room.now + max(DIGEST_SECONDS, len(room.presence.here) / DIGESTS_A_SECOND)
    if untold.state:
        show_state(room)
    _show_company(room)
    if untold.progress and (progress := views.progress(room.state)):
        room.tell(Group.EVERYBODY, to_json(progress))
    if untold.standings:
        _show_standings(room)
    untold.progress = untold.standings = False
    return inf


def _show_company(room: Room) -> None:
    untold = room.untold
    if untold.seats:
        room.tell(Group.EVERYBODY, views.seats(room))
    for said in untold.chat:
        room.tell(Group.EVERYBODY, said)
    untold.seats, untold.chat = False, []


def _show_standings(room: Room) -> None:
    for group in (Group.WITH_BOARD, Group.WITHOUT_BOARD):
        if room.among(group, room.presence.here):
            room.tell(group, to_json(room.results.standings(with_boards=group is Group.WITHOUT_BOARD)))
