"""Moves on a board: a player's own, a bot's, and those made for somebody."""

from collections.abc import Sequence

from numerica_protocol.board import Move
from numerica_protocol.errors import Refusal
from numerica_protocol.files.record import was_placed_for
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.lifting import play_out
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_server.room import announce, views
from numerica_server.room import events as e
from numerica_server.room.room import Ack, BotTurn, Room
from numerica_server.room.sheet import Sheet
from numerica_server.room.state import Round, Seat

TOO_LATE = "That move came too late"


def move(room: Room, seat: Seat, command: c.Move) -> None:
    played = room.state.rounds[-1]
    sheet = played.sheets.get(seat.id) or sheet_of(played, seat)
    if command.call != played.open_call:
        if command.source == "hand" or command.call not in played.call_ids:
            raise Refusal("stale_call", _why_late(room, sheet, command.call) or stale(played).message)
    elif sheet.board.hand is None and command.source == "hand" and (why := _why_late(room, sheet, command.call)):
        raise Refusal("illegal_move", why)
    was_ready = not played.holding
    # The rules check the move as it is folded, before anything changes.
    room.record(e.Moved(seat.id, command.id, command.source, command.target))
    room.outbox.append((seat.id, Ack(command.id)))
    if not (was_ready or played.holding):
        announce.ready(room)


def undo(room: Room, seat: Seat, command: c.Undo) -> None:
    played = room.state.round
    sheet = sheet_of(played, seat)
    check_open(played, command.call)
    if not sheet.undoable:
        raise Refusal("nothing_to_undo", "There is no move of yours to undo in this call.")
    was_ready = not played.holding
    room.record(e.Undone(seat.id, command.id))
    room.tell(seat.id, Ack(command.id))
    show_board(room, seat.id, "undo")
    _tell_leader(room, played, was_ready)
    if (left := room.clock_left()) is not None:
        room.timers.check_at = min(room.timers.check_at, room.now + left + seat.extra_time)


def finish(room: Room, seat: Seat, command: c.Finish) -> None:
    board = sheet_of(room.state.round, seat).board
    check_open(room.state.round, command.call)
    board.check_finish()
    room.tell(seat.id, Ack(command.id))
    _move_for(room, seat.id, play_out(board), "played_out", command.id)


def answer_for(room: Room, seat: int) -> None:
    """Place for somebody that the call waits for, and on the last call finish their board."""
    if room.state.phase == "playing" and seat in room.state.round.waiting:
        board = room.state.round.sheets[seat].board
        _move_for(room, seat, leaflet_moves(board), "played_out" if board.hand is None else "placed_for_you")


def answer_for_many(room: Room, seats: Sequence[int] = ()) -> None:
    """In order, after any that were left over. What is too much for now stays in `timers.late`."""
    late = room.timers.late
    if seats:
        late[:] = dict.fromkeys([*late, *seats])
    while late and not room.has_done_enough:
        answer_for(room, late.pop(0))


def ask_bots(room: Room) -> None:
    state, played = room.state, room.state.round
    for seat in played.bots:
        bot = state.seats[seat]
        if seat in played.holding and bot.level and bot.status == "seated":
            room.jobs.append(BotTurn(seat, played.open_call, bot.level, played.sheets[seat].board))


def bot_moved(room: Room, turn: BotTurn, moves: list[Move]) -> None:
    """A bot that brings no whole, legal answer is placed for like anybody else."""
    state = room.state
    if state.phase != "playing" or state.round.open_call != turn.call or turn.seat not in state.round.holding:
        return
    played = state.round
    was_ready = not played.holding
    try:
        played.sheets[turn.seat].board.play_all(moves)
    except Refusal:
        moves = []
    for source, target in moves:
        room.record(e.Moved(turn.seat, None, source, target))
    _tell_leader(room, played, was_ready)
    answer_for(room, turn.seat)


def show_board(room: Room, seat: int, why: m.Why, made: list[Move] | None = None) -> None:
    if seat in room.presence.here:
        room.tell(seat, views.board(room.state.round, seat, why, made or []))


def sheet_of(played: Round, seat: Seat) -> Sheet:
    sheet = played.sheets.get(seat.id)
    if sheet is None:
        late = " You play from the next one." if seat.role == "player" else ""
        raise Refusal("not_allowed", f"You have no board in this round.{late}")
    return sheet


def check_open(played: Round, call: int) -> None:
    if not played.calls or call != played.open_call:
        raise stale(played)


def stale(played: Round) -> Refusal:
    now = f"Call {len(played.calls)} is open now." if played.calls else "No number has been called yet."
    return Refusal("stale_call", f"That call is not open. {now}")


def _why_late(room: Room, sheet: Sheet, call: int) -> str | None:
    played = room.state.round
    if call not in played.call_ids:
        return f"{TOO_LATE}: its call is over, or was taken back." if 0 < call <= room.state.last_call else None
    index = played.call_ids.index(call)
    if was_placed_for(sheet.by_call()[index]):
        return f"{TOO_LATE}: the {played.rules.label(played.calls[index])} of call {index + 1} was placed for you."
    return None


def _move_for(room: Room, seat: int, moves: list[Move], why: m.Why, command_id: int | None = None) -> None:
    played = room.state.round
    was_ready = not played.holding
    room.record(e.MovedFor(seat, command_id, moves))
    show_board(room, seat, why, moves)
    _tell_leader(room, played, was_ready)


def _tell_leader(room: Room, played: Round, was_ready: bool) -> None:
    if was_ready == bool(played.holding):
        announce.ready(room)
