"""How each event changes the state. Play, recovery and tests all go through `apply`, which checks no permission."""

from collections.abc import Callable
from itertools import zip_longest
from typing import Any, get_type_hints

from numerica_protocol.board import SOURCES, TARGETS, Board, Move
from numerica_protocol.deals import commitment
from numerica_protocol.rules import rules_of
from numerica_protocol.wire import messages
from numerica_protocol.wire.settings import Settings
from numerica_server.room import events as e
from numerica_server.room.packed_sheets import PackedSheets
from numerica_server.room.sheet import Sheet
from numerica_server.room.state import IN_ROUND, Round, Seat, State, token_index
from numerica_server.slices import Steps, finish

_MOVES = {source: {target: Move(source, target) for target in TARGETS} for source in SOURCES}

_Fold = Callable[[State, Any], None]
_FOLDS: dict[type, _Fold] = {}


def apply(state: State, event: e.Event) -> None:
    _FOLDS[type(event)](state, event)


def pack_sheets(played: Round) -> Steps:
    """Of a tallied round. It changes only how they are kept, so it may be done at any time."""
    played.sheets = yield from PackedSheets.in_steps(played.rules, played.sheets)


def _fold(function: _Fold) -> _Fold:
    _FOLDS[get_type_hints(function)["event"]] = function
    return function


@_fold
def _configured(state: State, event: e.Configured) -> None:
    if unknown := event.settings.keys() - Settings.model_fields.keys():
        raise LookupError(f"A later version set {unknown}, and the room cannot be played without.")
    settings = Settings.model_construct(**event.settings)
    rules_of(settings.game)  # Nor can it be played without its game's file.
    if settings.deal != state.settings.deal:
        state.deals_played = 0
    state.settings = settings


@_fold
def _locked(state: State, event: e.Locked) -> None:
    state.locked = event.locked


@_fold
def _paused(state: State, event: e.Paused) -> None:
    state.paused = event.paused


@_fold
def _said(state: State, event: e.Said) -> None:
    state.chat.append(messages.Said(seat=event.seat, name=state.seats[event.seat].name, text=event.text))


@_fold
def _closed(state: State, event: e.Closed) -> None:
    state.closed = True


@_fold
def _attempting(state: State, event: e.Attempting) -> None:
    state.attempt = event


@_fold
def _club_named(state: State, event: e.ClubNamed) -> None:
    state.club_name = event.name


@_fold
def _member_set(state: State, event: e.MemberSet) -> None:
    state.seats[event.seat].member = event.member


@_fold
def _seated(state: State, event: e.Seated) -> None:
    seat = state.seats[event.seat] = Seat(event.seat, event.name, event.role, event.kind, event.level, None)
    seat.screen, state.last_seat = event.screen, seat.id
    state.names.add(seat.name)
    state.secret = state.secret or event.token_hash or ""
    _set_token(state, seat, event.token_hash)
    _set_player(state, seat, event.player)
    _sit(state, seat)


@_fold
def _unseated(state: State, event: e.Unseated) -> None:
    seat = state.seats[event.seat]
    if seat.status == "seated":
        state.seated.subtract(seat.counted_as)
    seat.status = event.status
    if state.caller == seat.id:
        state.caller = None
    if state.rounds and state.round.caller == seat.id:
        state.round.caller = None
    if state.stand_in_for == seat.id:
        state.stand_in_for = None
    if event.status == "left":
        _set_token(state, seat, None)
        state.by_player.pop((seat.player or "", seat.role), None)
        if not state.has_played(seat.id):
            _forget(state, seat)
    elif event.strikes and state.has_played(seat.id):
        state.struck.add(seat.id)
        state.struck_by_removal.add(seat.id)


@_fold
def _restored(state: State, event: e.Restored) -> None:
    _sit(state, state.seats[event.seat])
    if state.phase in IN_ROUND and event.seat == state.caller == state.round.begun.leader:
        state.round.caller = event.seat


@_fold
def _seat_given(state: State, event: e.SeatGiven) -> None:
    seat, newcomer = state.seats[event.seat], state.seats[event.to]
    token_hash = newcomer.token_hash
    _unseated(state, e.Unseated(newcomer.id, "left"))
    _set_token(state, seat, token_hash)
    _set_player(state, seat, newcomer.player)
    seat.last_id = newcomer.last_id
    seat.member = seat.member or newcomer.member
    if seat.status != "seated":
        _sit(state, seat)
    if state.host == newcomer.id:
        state.host = seat.id
    if state.stand_in_for == state.host:
        state.stand_in_for = None
    if state.rounds and state.round.leader == newcomer.id:
        state.round.leader = seat.id


@_fold
def _taken_over(state: State, event: e.TakenOver) -> None:
    _set_token(state, state.seats[event.seat], event.token_hash)


def _set_player(state: State, seat: Seat, player: str | None) -> None:
    if state.by_player.get(key := (seat.player or "", seat.role)) == seat.id:
        del state.by_player[key]
    seat.player = player
    if player:
        state.by_player[player, seat.role] = seat.id


def _sit(state: State, seat: Seat) -> None:
    seat.status = "seated"
    if seat.id in state.struck_by_removal:
        state.struck_by_removal.remove(seat.id)
        state.struck.discard(seat.id)
    state.seated.update(seat.counted_as)
    if seat.role == "caller":
        state.caller = seat.id


def _set_token(state: State, seat: Seat, token_hash: str | None) -> None:
    if seat.token_hash:
        del state.by_token[token_index(seat.token_hash)]
    seat.token_hash = token_hash
    if token_hash:
        state.by_token[token_index(token_hash)] = seat.id


def _forget(state: State, seat: Seat) -> None:
    _set_token(state, seat, None)
    state.names.remove(seat.name)
    del state.seats[seat.id]


@_fold
def _host_passed(state: State, event: e.HostPassed) -> None:
    state.host, state.stand_in_for = event.seat, event.stand_in_for


@_fold
def _team_set(state: State, event: e.TeamSet) -> None:
    state.seats[event.seat].team = event.team


@_fold
def _extra_time_set(state: State, event: e.ExtraTimeSet) -> None:
    state.seats[event.seat].extra_time = event.seconds


@_fold
def _match_begun(state: State, event: e.MatchBegun) -> None:
    if state.rounds:
        title, day = state.round.rules.title, state.match_day
        state.earlier.append(messages.EarlierMatch(match=state.match, result=state.result_id, title=title, day=day))
    state.match, state.match_began = state.match + 1, event.at
    state.planned_rounds, state.match_day, state.ended_early = event.rounds, event.day, False
    state.rounds, state.totals, state.struck, state.corrections = [], {}, set(), 0
    state.struck_by_removal = set()
    for seat in [seat for seat in state.seats.values() if seat.status == "left"]:
        _forget(state, seat)


@_fold
def _round_begun(state: State, event: e.RoundBegun) -> None:
    if state.rounds:
        finish(pack_sheets(state.round))
    absent = set(event.absent)
    players = [seat for seat in state.players if seat.id not in absent]
    teams = {seat.id: seat.team for seat in players if seat.team and state.settings.partners != "off"}
    empty = Board.empty(state.rules)
    begun = Round(
        begun=event,
        rules=state.rules,
        commitment=commitment(event.salt, event.order) if event.salt and event.order else None,
        leader=event.leader,
        caller=state.caller,
        sheets={seat.id: Sheet(empty, empty) for seat in players if seat.kind != "no_device"},
        entries={seat.id: None for seat in players if seat.kind == "no_device"},
        teams=teams,
        bots=[seat.id for seat in players if seat.kind == "bot"],
        absent=absent,
    )
    state.rounds.append(begun)
    state.phase, state.paused = "playing", False
    state.deals_played += event.dealing == "numbered"


@_fold
def _dealt_in(state: State, event: e.DealtIn) -> None:
    played, seat = state.round, state.seats[event.seat]
    sheet = Sheet(empty := Board.empty(played.rules), empty)
    for number, moves in zip_longest(played.calls, event.moves):
        sheet.call(number)
        for move in moves or ():
            sheet.play(move, made_for=True)
    played.sheets = {**played.sheets, seat.id: sheet}
    played.absent.remove(seat.id)
    if seat.kind == "bot":
        played.bots.append(seat.id)
    if seat.team and state.settings.partners != "off":
        played.teams[seat.id] = seat.team
    _board_changed(state, seat.id, None)


@_fold
def _lead_passed(state: State, event: e.LeadPassed) -> None:
    state.round.leader = event.seat
    if event.seat == state.caller:
        state.round.caller = event.seat


@_fold
def _entered(state: State, event: e.Entered) -> None:
    state.round.entries[event.seat] = Board.with_tops(state.round.rules, event.tops)


@_fold
def _entries_awaited(state: State, event: e.EntriesAwaited) -> None:
    state.phase = "entering"


@_fold
def _tallied(state: State, event: e.Tallied) -> None:
    played = state.round
    played.sheets = sheets = dict(played.sheets)
    for seat in event.dropped:
        for by_seat in (sheets, played.entries, played.teams):
            by_seat.pop(seat, None)
    played.uncounted = frozenset(event.uncounted)
    for seat in (*played.sheets, *played.entries):
        state.totals[seat] = state.totals.get(seat, 0) + (played.points(seat) or 0)
    played.gone = frozenset(seat for seat in state.totals if state.seats[seat].status != "seated")
    for sheet in played.sheets.values():
        sheet.shown = sheet.board
    state.phase = "over" if len(state.rounds) >= state.planned_rounds else "between"
    state.pooled = event.pooled
    if event.pooled:
        for earlier in state.rounds:
            earlier.teams = {seat: played.teams.get(seat, team) for seat, team in earlier.teams.items()}


@_fold
def _corrected(state: State, event: e.Corrected) -> None:
    played = state.rounds[event.round - 1]
    board = Board.with_tops(played.rules, event.tops)
    state.totals[event.seat] += board.score - (played.points(event.seat) or 0)
    played.entries[event.seat] = board
    state.corrections += 1


@_fold
def _struck(state: State, event: e.Struck) -> None:
    state.struck_by_removal.discard(event.seat)
    (state.struck.add if event.struck else state.struck.discard)(event.seat)
    state.corrections += 1


@_fold
def _match_ended(state: State, event: e.MatchEnded) -> None:
    if state.phase in IN_ROUND:
        state.rounds.pop()
    state.phase = "over" if state.rounds else "lobby"
    state.ended_early, state.paused = True, False


@_fold
def _called(state: State, event: e.Called) -> None:
    played = state.round
    state.last_call += 1
    played.calls.append(event.number)
    played.call_ids.append(state.last_call)
    played.open_call = state.last_call
    for sheet in played.sheets.values():
        sheet.call(event.number)
    played.is_last_call = len(played.calls) == played.rules.calls
    played.holding, played.waiting, played.spent = set(played.sheets), set(played.sheets), 0.0


@_fold
def _moved(state: State, event: e.Moved) -> None:
    state.rounds[-1].sheets[event.seat].play(_MOVES[event.source][event.target], made_for=False)
    _board_changed(state, event.seat, event.id)


@_fold
def _moved_for(state: State, event: e.MovedFor) -> None:
    for move in event.moves:
        state.round.sheets[event.seat].play(move, made_for=True)
    _board_changed(state, event.seat, event.id)


@_fold
def _undone(state: State, event: e.Undone) -> None:
    state.round.sheets[event.seat].undo()
    _board_changed(state, event.seat, event.id)


def _board_changed(state: State, seat: int, command_id: int | None) -> None:
    played = state.rounds[-1]
    board = played.sheets[seat].board
    if command_id:
        state.seats[seat].last_id = command_id
    if board.hand is not None:
        played.holding.add(seat)
        played.waiting.add(seat)
        return
    played.holding.discard(seat)
    if played.is_last_call and board.lifts():
        played.waiting.add(seat)
    else:
        played.waiting.discard(seat)


@_fold
def _taken_back(state: State, event: e.TakenBack) -> None:
    played = state.round
    del played.calls[-1], played.call_ids[-1]
    played.open_call = played.call_ids[-1] if played.call_ids else 0
    for sheet in played.sheets.values():
        sheet.take_back()
    played.holding, played.waiting, played.spent, played.is_last_call = set(), set(), 0.0, False
    played.assisted |= played.begun.dealing != "box"


@_fold
def _clock_stopped(state: State, event: e.ClockStopped) -> None:
    state.round.spent = event.spent


@_fold
def _hint_taken(state: State, event: e.HintTaken) -> None:
    state.round.sheets[event.seat].hinted |= 1 << len(state.round.calls)
