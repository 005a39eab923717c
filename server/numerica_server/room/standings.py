"""The standings, and a cache of them and of the tally, since a whole hall may ask for either."""

import heapq
from collections.abc import Generator
from itertools import islice
from typing import Any

from numerica_protocol.ranking import ranked
from numerica_protocol.wire.parts import BoardView
from numerica_server.room.state import State, rows_to_list
from numerica_server.room.tally import TOP_ROWS, Tally
from numerica_server.room.team_sums import TeamBoard, sum_teams
from numerica_server.slices import Steps, finish, slices

Fields = dict[str, Any]
"""A message that is sent too often to be built as its model. A welcome checks it against that."""


class Results:
    def __init__(self, state: State) -> None:
        self._state = state
        self._standings: dict[bool, Fields] = {}
        self._leaders: dict[int, int] | None = None
        self._teams: Fields | None = None
        self._tally: Tally | None = None

    def standings_changed(self) -> None:
        self._standings.clear()
        self._leaders = self._teams = None

    def scores_changed(self) -> None:
        self.standings_changed()
        self._tally = None

    def standings(self, with_boards: bool) -> Fields:
        if with_boards not in self._standings:
            if self._teams is None:
                self._teams = finish(self._team_fields())
            rows = _standing_rows(self._state, self._leaders or finish(_leaders(self._state)), with_boards)
            self._standings[with_boards] = {"type": "standings", "rows": rows, **self._teams}
        return self._standings[with_boards]

    def prepare_standings(self) -> Steps:
        if self._leaders is None:
            self._leaders = yield from _leaders(self._state)
        if self._teams is None:
            self._teams = yield from self._team_fields()

    def _team_fields(self) -> Generator[None, None, Fields]:
        state = self._state
        if len(state.tallied) == len(state.rounds) or not state.round.teams:
            return {}
        # A real set has no sheet, and so does not halve its team's mean before it is entered.
        boards = (
            TeamBoard(seat, team, sum(sheet.shown.stacks))
            for seat, sheet in state.round.sheets.items()
            if (team := state.round.teams.get(seat))
            and state.seats[seat].status != "removed"
            and seat not in state.struck
        )
        teams, uneven = yield from sum_teams([boards], self.tally().team_results if state.tallied else None)
        listed = islice(teams.items(), rows_to_list(len(state.seats), TOP_ROWS))
        rows = [{"team": team, "rank": t.rank, "total": t.total, "mean": float(t.mean)} for team, t in listed]
        return {"teams": rows, "uneven": uneven}

    @property
    def is_cut_short(self) -> bool:
        return rows_to_list(len(self._state.totals), TOP_ROWS) < len(self._state.totals)

    def prepare(self) -> Steps:
        """Work out a hall's tally ahead of whoever needs it."""
        if self._tally is None and self.is_cut_short:
            yield from self.tally().prepare()

    def tally(self) -> Tally:
        """There must be a tallied round."""
        if not self.is_cut_short:
            return Tally(self._state)  # Quick to make, and large to keep for each of many tables.
        self._tally = self._tally or Tally(self._state)
        return self._tally


def _leaders(state: State) -> Generator[None, None, dict[int, int]]:
    """The totals of the seats that are listed, best first, with an open round's scores as they are shown."""
    totals = dict(state.totals)
    for sheets in slices(state.round.sheets.items() if len(state.tallied) < len(state.rounds) else ()):
        for seat, sheet in sheets:
            if state.seats[seat].status != "removed":
                totals[seat] = totals.get(seat, 0) + sum(sheet.shown.stacks)
        yield
    listed = [seat for seat in totals if seat not in state.struck]
    listed = heapq.nlargest(rows_to_list(len(listed), TOP_ROWS), listed, key=totals.__getitem__)
    return {seat: totals[seat] for seat in listed}


def _standing_rows(state: State, totals: dict[int, int], with_boards: bool) -> list[Fields]:
    rows, counted = [], len(state.tallied) == len(state.rounds)
    for rank, seat in ranked(totals, totals.__getitem__) if state.rounds else ():
        sheet = state.round.sheets.get(seat) if counted or state.seats[seat].status != "removed" else None
        board = sheet.shown if sheet else state.round.entries.get(seat) if counted else None
        rows.append(
            {
                "seat": seat,
                "name": state.seats[seat].name,
                "rank": rank,
                "score": board.score if board else 0,
                "total": totals[seat],
                "board": BoardView.of(sheet.shown) if with_boards and sheet else None,
                "team": state.round.teams.get(seat),
            }
        )
    return rows
