"""The match so far as a file: its record, or its tally as CSV."""

from numerica_protocol.files.record import Record, RecordedBoard, RecordedPlayer, RecordedRound
from numerica_protocol.files.spreadsheet import Placing, tally_csv
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_server.room.room import Room
from numerica_server.room.sheet import written_calls
from numerica_server.room.state import Round, Seat, State


def export(room: Room, seat: Seat, command: c.Export) -> None:
    state = room.state
    own_only = room.results.is_cut_short and seat.id != state.host
    record = _record(state, [seat.id] if own_only else state.in_result)
    name = f"{record.game}-{record.day}-{state.code}-{state.match}"
    if command.format == "csv":
        tally = room.results.tally()
        placings = {
            each.seat: Placing(tally.ranks[each.seat], state.seats[each.seat].player) for each in record.players
        }
        text = tally_csv(record, tally.team_results, placings, command.separator)
        room.tell(seat.id, m.File(format="csv", name=f"{name}.csv", text=text))
    else:
        text = record.model_dump_json() + "\n"
        room.tell(seat.id, m.File(format="record", name=f"{name}.json", text=text))


def _record(state: State, seats: list[int]) -> Record:
    players = [
        RecordedPlayer(
            seat=seat.id, name=seat.name, kind=seat.kind, team=state.last_team(seat.id), total=state.totals[seat.id]
        )
        for seat in map(state.seats.__getitem__, seats)
    ]
    rounds = [recorded_round(number, played, players) for number, played in enumerate(state.tallied, 1)]
    return Record.of(state.tallied[0].rules, state.code, state.match_day, players, rounds)


def recorded_round(number: int, played: Round, players: list[RecordedPlayer]) -> RecordedRound:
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
        boards=[board for player in players if (board := _recorded_board(played, player))],
    )


def _recorded_board(played: Round, player: RecordedPlayer) -> RecordedBoard | None:
    board, sheet, team = played.final_board(player.seat), played.sheets.get(player.seat), played.teams.get(player.seat)
    if board is None:
        return None
    return RecordedBoard(
        seat=player.seat,
        score=board.score,
        hints=sheet.hinted.bit_count() if sheet else 0,
        moves=written_calls(sheet.log) if sheet else None,
        tops=None if sheet else board.tops,
        counted=player.seat not in played.uncounted,
        team=None if team == player.team else team,
    )
