"""A seat connects and disconnects, and hears what happened while it was away."""

from numerica_protocol.text import counted, listed
from numerica_protocol.wire import messages as m
from numerica_server.room import absentees, match, roles
from numerica_server.room.room import Room
from numerica_server.room.state import Seat, State


def connect(room: Room, seat: Seat) -> m.Notice | None:
    """Returns what happened to the seat while it was away, to follow its welcome."""
    state, missed = room.state, []
    room.presence.arrive(seat, room.now)
    if seat.id in room.presence.let_back:
        room.presence.let_back.remove(seat.id)
        missed.append("The host let you back in.")
    if state.stand_in_for == seat.id:
        missed.append(f"{state.seats[state.host].name} stood in for you, and you are the host again.")
        roles.pass_host(room, seat, None)
    if state.phase == "playing" and state.round.caller == seat.id != state.round.leader:
        roles.pass_lead(room, seat)
    missed += filter(None, [absentees.deal_in(room, seat)])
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
