"""What a seat may see. Views list their fields; none is the state with the secrets taken out."""

from datetime import UTC, datetime
from itertools import islice
from typing import Any

from numerica_protocol.board import Move
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.parts import BoardView, RulesView
from numerica_protocol.wire.rows import FoundRow, Named, SeatRow
from numerica_protocol.wire.settings import PublicSettings
from numerica_server.room.events import Attempting
from numerica_server.room.permissions import offers_for
from numerica_server.room.room import Room
from numerica_server.room.standings import Fields
from numerica_server.room.state import IN_ROUND, Round, Seat, State, rows_to_list

FEW_THINKING = 8


def welcome(room: Room, seat_id: int, token: str, invite: str | None, unsent_chat: int = 0) -> m.Welcome:
    """The last `unsent_chat` lines are left out, since they are about to be sent to everybody."""
    state = room.state
    seat, played = state.seats[seat_id], state.round if state.rounds else None
    sheet = played.sheets.get(seat_id) if played and state.phase == "playing" else None
    chat = list(state.chat)
    view = {
        "phase": state.phase,
        "round": len(state.rounds),
        "leader": played.leader if played else None,
        "commitment": played.commitment if played else None,
        "calls": played.calls if played else [],
        "call": open_call(room),
        "ready": is_ready(state),
        "board": BoardView.of(sheet.board) if sheet else None,
        "undoable": sheet.undoable if sheet else [],
        "tally": room.results.tally().for_seat(seat_id) if state.tallied else None,
        "room": room_state(state),
        "me": me(room, seat),
        "seats": seats(room),
        "progress": progress(room),
        "standings": room.results.standings(with_boards=sheet is None),
        "chat": chat[: max(0, len(chat) - unsent_chat)],
        "offers": offers_for(room, seat),
    }
    return m.Welcome(
        room=state.code,
        seat=seat_id,
        token=token,
        last_id=seat.last_id,
        invite=invite,
        view=m.View.model_validate(view),
    )


def peeked(state: State, members_only: bool) -> m.Peeked:
    return m.Peeked(
        room=state.code,
        host=None if state.locked or members_only else state.seats[state.host].name,
        phase=state.phase,
        players=state.seated["player"],
        locked=state.locked,
        rules=RulesView.of(state.rules),
    )


def room_state(state: State) -> m.RoomState:
    in_round = state.phase in IN_ROUND
    leader = state.round.leader if in_round else state.caller
    return m.RoomState(
        phase=state.phase,
        match=state.match,
        round=len(state.rounds),
        rounds=state.planned_rounds if state.rounds else None,
        host=_named(state, state.host),
        stand_in_for=state.stand_in_for,
        leader=_named(state, leader) if leader in state.seats and leader else None,
        calling=state.calling,
        dealing=state.dealing,
        locked=state.locked,
        paused=state.paused,
        solo=state.is_solo,
        to_enter=[_named(state, seat) for seat in to_enter(state)] if in_round else [],
        settings=PublicSettings(**{name: getattr(state.settings, name) for name in PublicSettings.model_fields}),
        earlier=list(state.earlier),
        deal=state.round.begun.deal if state.rounds else None,
        day=state.round.begun.day if state.rounds else None,
        rules=RulesView.of(state.round.rules if state.rounds else state.rules),
        challenge=_challenge(state.attempt) if state.attempt else None,
        club=state.club_name,
    )


def _challenge(attempt: Attempting) -> m.OfChallenge:
    closes = datetime.fromtimestamp(attempt.closes, UTC) if attempt.closes else None
    return m.OfChallenge(code=attempt.challenge, title=attempt.title, closes=closes)


def to_enter(state: State) -> list[int]:
    entries = state.round.entries.items()
    return [seat for seat, board in entries if board is None and state.seats[seat].status == "seated"]


def is_ready(state: State) -> bool:
    return state.phase == "playing" and bool(state.round.calls) and not state.round.holding


def open_call(room: Room) -> m.Call | None:
    if not room.state.rounds or not room.state.round.calls:
        return None
    played = room.state.round
    return m.Call(call=played.open_call, index=len(played.calls), number=played.calls[-1], clock=_seconds(room))


def board(played: Round, seat: int, why: m.Why, made: list[Move]) -> m.BoardChanged:
    sheet = played.sheets[seat]
    view = BoardView.of(sheet.board)
    return m.BoardChanged(call=played.open_call, board=view, why=why, undoable=sheet.undoable, made=made)


def clock(room: Room) -> m.Clock:
    return m.Clock(clock=_seconds(room), running=room.is_running)


def _seconds(room: Room) -> float | None:
    left = room.clock_left()
    return None if left is None else round(left, 2)


def progress(room: Room) -> Fields | None:
    state = room.state
    if state.phase != "playing" or not (played := state.round).calls:
        return None
    named = set(islice(played.waiting, rows_to_list(len(played.sheets), FEW_THINKING)))
    if len(named) < len(played.waiting):
        named |= played.waiting.intersection(row["seat"] for row in room.results.standings(False)["rows"])
    return {
        "type": "progress",
        "call": played.open_call,
        "players": len(played.sheets),
        "waiting": len(played.waiting),
        "thinking": [
            {"seat": each, "name": seat.name}
            for each in sorted(named)
            if (seat := state.seats[each]).status != "removed"
        ],
    }


def seats(room: Room) -> m.Seats:
    state = room.state
    return m.Seats(
        seats=[SeatRow(**_seat_fields(room, seat)) for seat in state.listed_seats],
        count=len(state.seats),
        players=state.seated["player"],
        watchers=state.seated["watcher"],
    )


def me(room: Room, seat: Seat) -> m.Me:
    return m.Me(**_seat_fields(room, seat))


def found(room: Room, seat: Seat) -> FoundRow:
    sheet = room.state.round.sheets.get(seat.id) if room.state.rounds else None
    return FoundRow(**_seat_fields(room, seat), board=BoardView.of(sheet.shown) if sheet else None)


def _seat_fields(room: Room, seat: Seat) -> dict[str, Any]:
    return {
        "seat": seat.id,
        "name": seat.name,
        "role": seat.role,
        "kind": seat.kind,
        "level": seat.level,
        "status": seat.status,
        "connected": seat.id in room.presence.here,
        "playing": room.state.phase in IN_ROUND and room.state.round.has(seat.id),
        "team": seat.team,
        "extra_time": seat.extra_time,
        "screen": seat.screen,
    }


def _named(state: State, seat: int) -> Named:
    return Named(seat=seat, name=state.seats[seat].name)
