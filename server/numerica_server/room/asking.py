"""What anybody may ask for: chat, a look at a seat, the record, and the expert's opinion."""

from numerica_protocol.errors import Refusal
from numerica_protocol.record import Record, RecordedBoard, RecordedPlayer, RecordedRound
from numerica_protocol.spreadsheet import tally_csv
from numerica_protocol.text import tidy
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.parts import BoardView
from numerica_protocol.wire.study import Advice
from numerica_server.limits import over_limit
from numerica_server.room import events as e
from numerica_server.room import moves, views
from numerica_server.room.room import HintJob, ReviewJob, Room, SolveJob
from numerica_server.room.state import Round, Seat, State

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


def export(room: Room, seat: Seat, command: c.Export) -> None:
    state = room.state
    if not state.tallied:
        raise Refusal("wrong_phase", "There is nothing to save until a round has been tallied.")
    own_only = room.results.is_cut_short and seat.id != state.host
    if own_only and seat.id not in state.totals:
        raise Refusal("not_allowed", "In a hall only the host saves other people's rows, and you have none yourself.")
    record = _record(state, [seat] if own_only else [state.seats[each] for each in sorted(state.totals)])
    name = f"{record.game}-{record.day}-{state.code}-{state.match}"
    if command.format == "csv":
        text = tally_csv(record, room.results.rank(seat.id) if own_only else None)
        room.tell(seat.id, m.File(format="csv", name=f"{name}.csv", text=text))
    else:
        text = record.model_dump_json() + "\n"
        room.tell(seat.id, m.File(format="record", name=f"{name}.json", text=text))


def _record(state: State, seats: list[Seat]) -> Record:
    seats = [seat for seat in seats if seat.status != "removed"]
    teams = state.tallied[-1].teams
    return Record(
        room=state.code,
        day=state.match_day,
        game=state.tallied[0].rules.game,
        players=[
            RecordedPlayer(
                seat=seat.id, name=seat.name, kind=seat.kind, team=teams.get(seat.id), total=state.totals[seat.id]
            )
            for seat in seats
        ],
        rounds=[_recorded_round(number, played, seats) for number, played in enumerate(state.tallied, 1)],
    )


def _recorded_round(number: int, played: Round, seats: list[Seat]) -> RecordedRound:
    boards = []
    for seat in seats:
        if sheet := played.sheets.get(seat.id):
            steps, hints = sheet.written_calls(), sheet.hinted.bit_count()
            boards.append(RecordedBoard(seat=seat.id, score=sheet.board.score, hints=hints, moves=steps))
        elif entered := played.entries.get(seat.id):
            boards.append(RecordedBoard(seat=seat.id, score=entered.score, tops=entered.tops))
    begun = played.begun
    return RecordedRound(
        round=number,
        leader=begun.leader,
        dealing=begun.dealing,
        deal=begun.deal,
        day=begun.day,
        assisted=played.assisted,
        commitment=played.commitment,
        salt=begun.salt,
        order=played.calls,
        boards=boards,
    )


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
    made = [[move for move, _ in call] for call in played.sheets[seat.id].by_call()]
    room.jobs.append(ReviewJob(seat.id, len(room.state.rounds), played.rules, played.calls, made))


def solve(room: Room, seat: Seat, command: c.AskSolution) -> None:
    played = room.state.round
    room.jobs.append(SolveJob(seat.id, len(room.state.rounds), played.rules, played.calls))
