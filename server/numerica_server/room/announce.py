"""Messages whose order matters, told as things happen. Lists that merely change are sent by live/updates.py."""

from numerica_protocol.wire import messages as m
from numerica_server.room import views
from numerica_server.room.room import ForEach, Group, Room
from numerica_server.room.state import Seat


def notice(room: Room, text: str, seat: Seat | None = None) -> None:
    room.tell(Group.EVERYBODY, m.Notice(text=text, seat=seat.id if seat else None))


def notice_unless_hall(room: Room, text: str, seat: Seat) -> None:
    if not room.state.is_hall:
        notice(room, text, seat)


def phase(room: Room) -> None:
    """A round has begun or ended. This comes before the `round` or `tally` that follows from it."""
    room.tell(Group.EVERYBODY, views.room_state(room.state))
    seats = room.state.seats
    room.tell(Group.EVERYBODY, ForEach(lambda to: views.me(room, seats[to]) if seats[to].role == "player" else None))


def role(room: Room, holder: Seat, text: str) -> None:
    """In a hall, where any number of people could hold a role in turn, only its holder is told at once."""
    to = holder.id if room.state.is_hall else Group.EVERYBODY
    room.tell(to, views.room_state(room.state))
    room.tell(to, m.Notice(text=text, seat=holder.id))


def seat(room: Room, changed: Seat) -> None:
    if changed.id in room.presence.here:
        room.tell(changed.id, views.me(room, changed))


def ready(room: Room) -> None:
    state = room.state
    if state.calling != "auto" and state.round.calls:
        call = state.round.open_call
        room.tell(state.round.leader, m.Ready(call=call) if views.is_ready(state) else m.NotReady(call=call))


def clock(room: Room) -> None:
    if room.state.phase == "playing":
        room.tell(Group.EVERYBODY, views.clock(room))


def result(room: Room) -> None:
    room.results.scores_changed()
    if room.state.tallied:
        room.tell(Group.EVERYBODY, room.results.tally())
