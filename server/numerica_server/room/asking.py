"""What anybody may ask for: chat, a look at a seat, and the expert's opinion."""

from numerica_protocol.errors import Refusal
from numerica_protocol.text import tidy
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.parts import BoardView
from numerica_protocol.wire.study import Advice
from numerica_server.limits import over_limit
from numerica_server.room import events as e
from numerica_server.room import moves, views
from numerica_server.room.room import HintJob, ReviewJob, Room, SolveJob
from numerica_server.room.state import Seat

MOST_FOUND = 20


def ping(room: Room, seat: Seat, command: c.Ping) -> None:
    room.tell(seat.id, m.Pong())


def chat(room: Room, seat: Seat, command: c.Chat) -> None:
    text = tidy(command.text)
    if not room.state.settings.chat:
        raise Refusal("not_allowed", "The host has turned chat off.")
    if not text:
        raise Refusal("bad_message", "There is nothing in that to say.")
    if len(text) > room.limits.max_chat:
        raise over_limit(room.limits, "max_chat", "That line is too long")
    room.record(e.Said(seat.id, text))
    room.untold.chat.append(room.state.chat[-1])


def find(room: Room, seat: Seat, command: c.Find) -> None:
    wanted = tidy(command.name).casefold()
    matches = [other for other in room.state.seats.values() if wanted in other.name.casefold()]
    matches.sort(key=lambda other: other.name.casefold() != wanted)
    room.tell(seat.id, m.Found(seats=[views.found(room, other) for other in matches[:MOST_FOUND]], count=len(matches)))


def hint(room: Room, seat: Seat, command: c.AskHint) -> None:
    if not room.state.settings.hints:
        raise Refusal("not_allowed", "Hints are off in this room. The host can turn them on.")
    room.jobs.append(HintJob(seat.id, moves.sheet_of(room.state.round, seat).board))


def hint_found(room: Room, job: HintJob, advice: Advice) -> None:
    """A hint is marked when it is given, so one that never came costs the player nothing."""
    sheet = room.state.round.sheets.get(job.seat) if room.state.phase == "playing" else None
    if sheet and sheet.board == job.board:
        if room.state.round.calls:  # Hints are counted by the call, and before the first there is no move to show.
            room.record(e.HintTaken(job.seat))
        room.tell(job.seat, m.Hint(moves=advice.moves, chance=advice.chance, board=BoardView.of(job.board)))


def review(room: Room, seat: Seat, command: c.AskReview) -> None:
    played = room.state.round
    if seat.id not in played.sheets:
        raise Refusal("not_allowed", "You had no board in that round, so there is nothing to review.")
    steps = played.sheets[seat.id].by_call()
    room.jobs.append(ReviewJob(seat.id, room.state.match, len(room.state.rounds), played.rules, played.calls, steps))


def solve(room: Room, seat: Seat, command: c.AskSolution) -> None:
    played = room.state.round
    room.jobs.append(SolveJob(seat.id, room.state.match, len(room.state.rounds), played.rules, played.calls))
