"""A room's state as rows of the archive. They go into the commit that stores the events behind them."""

import hashlib
from base64 import b64encode
from collections.abc import Iterable

from numerica_protocol.rules import FIRST_GAMES
from numerica_protocol.wire.parts import RulesView
from numerica_server.archive.stored import FINISHED, PLAYING, ClubRound, StoredBoard, StoredRow, StoredTeam, write
from numerica_server.room.export import ticket_key
from numerica_server.room.state import Round, Seat, State
from numerica_server.room.tally import Tally
from numerica_server.slices import Steps, finish, slices
from numerica_server.store.sql import (
    ATTEMPT_SCORES,
    BOARDS,
    CLUB_MATCHES,
    CLUB_ROOMS,
    OPEN_SEATS,
    RESULTS,
    ROUNDS,
    ROWS,
    Rows,
    add_row,
)


def add_result(rows: Rows, state: State, tally: Tally, now: float) -> None:
    finish(add_result_in_steps(rows, state, tally, now, 0))


def add_result_in_steps(rows: Rows, state: State, tally: Tally, now: float, written_rounds: int) -> Steps:
    """Of the first `written_rounds`, only the real sets are written again, since only those can be corrected."""
    result, teams = state.result_id, stored_teams(tally)
    if club := state.settings.club:
        add_row(rows, CLUB_MATCHES, club, result, state.match_began, now, write(_club_rounds(state)))
    add_row(rows, RESULTS, result, now, write(stored_heading(state, tally)), write(teams) if teams else None)
    places = {seat: place for place, seat in enumerate(tally.ranks, 1)}
    hosts = state.host, state.stand_in_for
    runners = [seat for seat in (*hosts, state.caller) if seat and state.seats[seat].player]
    for seats in slices(map(state.seats.__getitem__, {*state.totals, *runners})):
        yield
        for seat in seats:
            row = write(stored_row(state, tally, seat, hosted=seat.id in hosts))
            add_row(rows, ROWS, result, seat.id, seat.player, write(seat.name), now, places.get(seat.id), row)
    for number, played in enumerate(state.tallied, 1):
        if is_new := number > written_rounds:
            add_row(
                rows, ROUNDS, result, number, deal_key(played.rules.game, played.calls), write(stored_round(played))
            )
        for some in slices((*played.sheets, *played.entries) if is_new else played.entries):
            yield
            for each in some:
                if board := stored_board(played, each):
                    add_row(rows, BOARDS, result, each, number, write(board))


def add_open_seats(rows: Rows, state: State, seats: Iterable[int], now: float) -> None:
    """Whether each of those seats has a match to go on with."""
    for seat_id in seats:
        seat = state.seats.get(seat_id)
        if seat and seat.player and seat.takes_part and state.in_play:
            data = write({"role": seat.role, "title": state.rules.title})
            add_row(rows, OPEN_SEATS, state.code, seat_id, seat.player, write(seat.name), now, data)
        else:
            add_row(rows, OPEN_SEATS, state.code, seat_id, None, None, now, None)


def add_attempt(rows: Rows, state: State, now: float) -> None:
    assert state.attempt
    seat, attempt = state.host, state.attempt
    boards = [board for played in state.tallied if (board := stored_board(played, seat))]
    if state.phase == "playing" and (board := stored_board(state.round, seat)):
        boards.append(board._replace(moves=state.round.sheets[seat].board.tops))
    stage, total = FINISHED if state.phase == "over" else PLAYING, sum(board.score for board in boards)
    ranked, result = int(attempt.closes is not None), state.result_id if state.tallied else None
    add_row(rows, ATTEMPT_SCORES, attempt.challenge, attempt.entry, stage, ranked, total, now, result, write(boards))


def add_club_room(rows: Rows, state: State, now: float) -> None:
    is_open = not (state.closed or state.locked)
    data = write({"title": state.rules.title, "phase": state.phase}) if is_open else None
    add_row(rows, CLUB_ROOMS, state.settings.club, state.code, now, data)


def _club_rounds(state: State) -> list[ClubRound]:
    members = {seat: member for seat in state.in_result if (member := state.seats[seat].member)}
    rounds = []
    for played in state.tallied:
        counted = {seat: played.points(seat) for seat in members if seat not in played.uncounted}
        scores = {members[seat]: points for seat, points in counted.items() if points is not None}
        rounds.append(ClubRound(played.rules.game, played.calls, played.rules.perfect, scores))
    return rounds


def deal_key(game: str, calls: list[int]) -> str:
    return hashlib.sha256(f"{game}:{calls}".encode()).hexdigest()[:32]


def stored_heading(state: State, tally: Tally) -> dict[str, object]:
    top, rules = tally.top, state.tallied[0].rules
    heading: dict[str, object] = {
        "game": rules.game,
        "title": rules.title,
        "rules": None if rules.game in FIRST_GAMES else RulesView.of(rules).model_dump(),
        "room": state.code,
        "match": state.match,
        "day": state.match_day,
        "round": top.round,
        "rounds": top.rounds,
        "final": top.final,
        "ended_early": top.ended_early,
        "players": top.players,
        "winners": top.winners,
        "uneven": top.uneven,
        "corrections": top.corrections,
        "ticket_key": ticket_key(state),
    }
    if state.attempt:
        heading["challenge"] = state.attempt.challenge
    if len(top.scores) < top.players:
        heading["top"] = [row.seat for row in top.scores]
    return heading


def stored_teams(tally: Tally) -> list[StoredTeam]:
    return [
        StoredTeam(team, row.rank, tally.team_results.teams[team].members, row.score, row.total, row.mean)
        for team, row in tally.teams.items()
    ]


def stored_row(state: State, tally: Tally, seat: Seat, hosted: bool) -> StoredRow:
    rank, team = tally.ranks.get(seat.id), state.last_team(seat.id)
    return StoredRow(
        rank,
        state.totals[seat.id] if rank else None,
        [played.points(seat.id) for played in state.tallied],
        [number for number, played in enumerate(state.tallied, 1) if seat.id in played.uncounted],
        seat.kind,
        seat.role,
        team,
        tally.teams[team].rank if rank and team in tally.teams and team else None,
        seat.id in state.tallied[-1].gone,
        hosted,
    )


def stored_round(played: Round) -> dict[str, object]:
    begun = played.begun
    return {
        "leader": begun.leader,
        "dealing": begun.dealing,
        "deal": begun.deal,
        "day": begun.day,
        "assisted": played.assisted,
        "commitment": played.commitment,
        "salt": begun.salt,
        "order": played.calls,
    }


def stored_board(played: Round, seat: int) -> StoredBoard | None:
    sheet = played.sheets.get(seat)
    board = sheet.board if sheet else played.entries.get(seat)
    if board is None:
        return None
    counted, team = seat not in played.uncounted, played.teams.get(seat)
    if sheet is None:
        return StoredBoard(board.score, counted, team, 0, 0, board.tops)
    moves = b64encode(sheet.log).decode()
    return StoredBoard(board.score, counted, team, sheet.hinted.bit_count(), sheet.placed_for, moves)
