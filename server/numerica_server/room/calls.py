"""Making a call, going on from it, and taking it back."""

from numerica_protocol.errors import Refusal
from numerica_protocol.text import listed
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_server.room import announce, moves, views
from numerica_server.room import events as e
from numerica_server.room.room import ForEach, Group, Room
from numerica_server.room.state import Round, Seat


def draw(room: Room, seat: Seat, command: c.Draw) -> None:
    state, played = room.state, room.state.round
    if state.calling == "box":
        make_call(room, _from_box(played, command.number))
    elif command.number is None:
        call_next(room)
    else:
        raise Refusal("not_allowed", "The server holds the box in this room: draw without naming a number.")


def call_next(room: Room) -> None:
    played = room.state.round
    assert played.begun.order is not None
    make_call(room, played.begun.order[len(played.calls)])


def make_call(room: Room, number: int) -> None:
    room.record(e.Called(number))
    _open(room)
    call = views.open_call(room)
    assert call is not None
    room.tell(Group.EVERYBODY, call)
    if not room.state.round.holding:
        announce.ready(room)
    moves.ask_bots(room)


def go_on(room: Room, seat: Seat, command: c.GoOn) -> None:
    played = room.state.round
    moves.check_open(played, command.call)
    moves.answer_for_many(room, sorted(played.waiting))


def take_back(room: Room, seat: Seat, command: c.TakeBack) -> None:
    state, played = room.state, room.state.round
    moves.check_open(played, command.call)
    rewinding = state.is_solo
    index, number = len(played.calls), played.calls[-1]
    room.record(e.TakenBack())
    # With nothing in hand the same number would be called again at once, so the placing before is undone too.
    while rewinding and seat.id not in played.holding:
        room.record(e.Undone(seat.id, None))
    _open(room)
    room.tell(Group.EVERYBODY, m.TakenBack(index=index, number=number, open=views.open_call(room)))
    room.tell(Group.WITH_BOARD, ForEach(lambda player: views.board(played, player, "taken_back", [])))
    announce.ready(room)


def _open(room: Room) -> None:
    timers = room.timers
    timers.beat_since, timers.check_at, timers.late = None, room.now, []
    if room.is_running:
        timers.clock_since = room.now
    room.results.standings_changed()


def _from_box(played: Round, number: int | None) -> int:
    if number is None:
        raise Refusal("bad_message", "Say which number you drew from the box.")
    rules = played.rules
    if number not in rules.box:
        raise Refusal("not_in_box", f"{rules.title} never calls {rules.with_article(number)}.")
    earlier = [str(index) for index, called in enumerate(played.calls, 1) if called == number]
    if len(earlier) == rules.box.count(number):
        starters = rules.copies(number) - len(earlier)
        starter = {0: "", 1: ", and one started a stack"}.get(starters, f", and {starters} started stacks")
        raise Refusal(
            "not_in_box",
            f"No {rules.label(number)} is left in the box: it was calls {listed(earlier)}{starter}. "
            "If one of those was a miscall, take the calls back to it.",
        )
    return number
