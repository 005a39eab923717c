"""Standings and the tally. Each ranking is worked out once, since a whole hall may ask for it."""

import heapq
from collections import Counter
from functools import cached_property
from itertools import islice
from typing import Any

from pydantic_core import to_json

from numerica_protocol.ranking import ranked
from numerica_protocol.teams import TeamBoard, TeamResults, team_results
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.parts import TABLE_SIZE, BoardView
from numerica_protocol.wire.rows import Named, ScoreRow, TeamRow
from numerica_server.room.state import Round, State

TOP_ROWS = 10
TEAM_NAMES = 6

Fields = dict[str, Any]
"""A message that is sent so often that it is written without its model. A welcome checks it against that."""
Pieces = list[bytes]
"""A written message that is cut at its commas, so that a hall can share the most of it until it is sent."""


class Results:
    def __init__(self, state: State) -> None:
        self._state = state
        self._standings: dict[bool, Fields] = {}
        self._tally: _Tally | None = None

    def call_changed(self) -> None:
        self._standings.clear()

    def scores_changed(self) -> None:
        self._standings.clear()
        self._tally = None

    def standings(self, with_boards: bool) -> Fields:
        if with_boards not in self._standings:
            self._standings[with_boards] = {"type": "standings", "rows": _standing_rows(self._state, with_boards)}
        return self._standings[with_boards]

    @property
    def is_cut_short(self) -> bool:
        return len(self._state.totals) > TABLE_SIZE

    def tally(self, seat: int) -> m.Tally | None:
        return self._last_tally().for_seat(seat) if self._state.tallied else None

    def written_tally(self, seat: int) -> Pieces:
        """As `tally`, where there is one. The top rows are written once for a whole hall."""
        return self._last_tally().written_for(seat)

    def rank(self, seat: int) -> int:
        return self._last_tally().ranks[seat]

    def teams(self) -> TeamResults:
        return self._last_tally().team_results

    def _last_tally(self) -> "_Tally":
        if not self.is_cut_short:
            return _Tally(self._state, TABLE_SIZE)  # Quick to make, and large to keep for each of many tables.
        self._tally = self._tally or _Tally(self._state, TOP_ROWS)
        return self._tally


def _standing_rows(state: State, with_boards: bool) -> list[Fields]:
    if not state.rounds:
        return []
    sheets, counted = state.round.sheets, len(state.tallied) == len(state.rounds)
    totals = dict(state.totals)
    if not counted:
        sheets = {seat: sheet for seat, sheet in sheets.items() if state.seats[seat].status != "removed"}
        for seat, sheet in sheets.items():
            totals[seat] = totals.get(seat, 0) + sheet.shown.score
    listed = [seat for seat in totals if seat not in state.struck]
    if len(listed) > TABLE_SIZE:
        listed = heapq.nlargest(TOP_ROWS, listed, key=totals.__getitem__)
    rows = []
    for rank, seat in ranked(listed, totals.__getitem__):
        board = sheets[seat].shown if seat in sheets else state.round.entries.get(seat) if counted else None
        rows.append(
            {
                "seat": seat,
                "name": state.seats[seat].name,
                "rank": rank,
                "score": board.score if board else 0,
                "total": totals[seat],
                "board": BoardView.of(board) if with_boards and board and seat in sheets else None,
            }
        )
    return rows


class _Tally:
    def __init__(self, state: State, top_rows: int) -> None:
        self._state, self._rounds, self._top_rows = state, list(state.tallied), top_rows
        self._played = self._rounds[-1]
        self.ranks = {seat: rank for rank, seat in ranked(state.in_result, state.totals.__getitem__)}
        self._teams = self._team_rows()

    def for_seat(self, seat: int) -> m.Tally:
        top, (mine, my_team) = self._top, self._rows_below_top(seat)
        return top.model_copy(update={"scores": top.scores + mine, "teams": top.teams + my_team})

    def written_for(self, seat: int) -> Pieces:
        (head, teams), (mine, my_team) = self._written_top, self._rows_below_top(seat)
        tail = b'],"teams":[%b]}' % b",".join([*teams, *map(to_json, my_team)])
        return [head, to_json(mine[0]) + tail] if mine else [head + tail]

    def _rows_below_top(self, seat: int) -> tuple[list[ScoreRow], list[TeamRow]]:
        top = self._top
        mine = [self._row(seat)] if seat in self.ranks and seat not in [row.seat for row in top.scores] else []
        team = self._teams.get(self._state.last_team(seat) or 0)
        return mine, [team] if team and all(row is not team for row in top.teams) else []

    @cached_property
    def _written_top(self) -> tuple[bytes, list[bytes]]:
        """All up to the last of the top scores, and the top teams."""
        top = self._top
        rest, scores = to_json(top, exclude={"scores", "teams"}), to_json(top.scores)
        return b'%b,"scores":%b' % (rest.removesuffix(b"}"), scores.removesuffix(b"]")), list(map(to_json, top.teams))

    @cached_property
    def _top(self) -> m.Tally:
        state, played = self._state, self._played
        ranks = [team.rank for team in self._teams.values()] or list(self.ranks.values())
        struck = sorted(state.struck & state.totals.keys())[:TABLE_SIZE]
        return m.Tally(
            match=state.match,
            round=len(self._rounds),
            rounds=state.planned_rounds,
            final=state.phase == "over",
            ended_early=state.ended_early,
            game=played.rules.game,
            players=len(self.ranks),
            scores=[self._row(seat) for seat in islice(self.ranks, self._top_rows)],
            teams=list(self._teams.values())[: self._top_rows],
            order=played.calls,
            salt=played.begun.salt,
            commitment=played.commitment,
            dealing=played.begun.dealing,
            deal=played.begun.deal,
            day=played.begun.day,
            assisted=played.assisted,
            winners=ranks.count(1),
            uneven=self.team_results.uneven,
            struck=[Named(seat=seat, name=state.seats[seat].name) for seat in struck],
            corrections=state.corrections,
        )

    def _row(self, seat_id: int) -> ScoreRow:
        seat, sheet = self._state.seats[seat_id], self._played.sheets.get(seat_id)
        board = self._played.final_board(seat_id)
        return ScoreRow(
            seat=seat_id,
            name=seat.name,
            rank=self.ranks[seat_id],
            score=board.score if board else 0,
            total=self._state.totals[seat_id],
            rounds=[played.points(seat_id) for played in self._rounds],
            tops=board.tops if board else None,
            board=BoardView.of(sheet.board) if sheet else None,
            kind=seat.kind,
            team=self._state.last_team(seat_id),
            placed_for=sheet.placed_for if sheet else 0,
            hints=sheet.hinted.bit_count() if sheet else 0,
            entered=board is not None and sheet is None,
            left=seat_id in self._played.gone,
            uncounted=[number for number, played in enumerate(self._rounds, 1) if seat_id in played.uncounted],
        )

    def _team_rows(self) -> dict[int, TeamRow]:
        scores: Counter[int] = Counter()
        for board in self._team_boards(self._played):
            scores[board.team] += board.points
        return {
            team: TeamRow(
                team=team,
                rank=result.rank,
                names=[self._state.seats[seat].name for seat in result.members[:TEAM_NAMES]],
                size=len(result.members),
                score=scores[team],
                total=result.total,
                mean=float(result.mean),
            )
            for team, result in self.team_results.teams.items()
        }

    @cached_property
    def team_results(self) -> TeamResults:
        state = self._state
        if not state.pooled:
            return team_results(map(self._team_boards, self._rounds))
        return team_results([[TeamBoard(s, team, state.totals[s]) for s in self.ranks if (team := state.last_team(s))]])

    def _team_boards(self, played: Round) -> list[TeamBoard]:
        return [
            TeamBoard(seat, team, points)
            for seat, team in played.teams.items()
            if seat in self.ranks and (points := played.points(seat)) is not None
        ]
