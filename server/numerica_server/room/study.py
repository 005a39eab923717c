"""Asking the expert: hints, reviews and solutions. The work itself is done by worker processes."""

from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.parts import BoardView
from numerica_protocol.wire.study import Advice
from numerica_server.room import events as e
from numerica_server.room.room import HintJob, ReviewJob, Room, SolveJob
from numerica_server.room.state import Seat, State


def hint(room: Room, seat: Seat, command: c.AskHint) -> None:
    room.jobs.append(HintJob(seat.id, room.state.round.sheets[seat.id].board))


def is_on_the_board(state: State, job: HintJob) -> bool:
    """Whether the seat's board is still the one that it asked about."""
    sheet = state.round.sheets.get(job.seat) if state.phase == "playing" else None
    return sheet is not None and sheet.board == job.board


def hint_found(room: Room, job: HintJob, advice: Advice) -> None:
    """A hint is marked when it is given, so one that never came costs the player nothing."""
    if is_on_the_board(room.state, job):
        if room.state.round.calls:  # Hints are counted by the call, and before the first there is no move to show.
            room.record(e.HintTaken(job.seat))
        room.tell(job.seat, m.Hint(board=BoardView.of(job.board), **dict(advice)))


def review(room: Room, seat: Seat, command: c.AskReview) -> None:
    played = room.state.round
    steps = played.sheets[seat.id].by_call()
    room.jobs.append(ReviewJob(seat.id, room.state.match, len(room.state.rounds), played.rules, played.calls, steps))


def solve(room: Room, seat: Seat, command: c.AskSolution) -> None:
    played = room.state.round
    room.jobs.append(SolveJob(seat.id, room.state.match, len(room.state.rounds), played.rules, played.calls))
