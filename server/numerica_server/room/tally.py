"""The result of a match so far: every player's and every team's row."""

from collections import Counter
from collections.abc import Generator, Iterator
from functools import cached_property
from itertools import islice

from numerica_protocol.ranking import ranked
from numerica_protocol.teams import TeamResults
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.parts import TABLE_SIZE, BoardView
from numerica_protocol.wire.rows import Named, ScoreRow, TeamRow
from numerica_server.room.fold import pack_sheets
from numerica_server.room.state import Round, State, rows_to_list
from numerica_server.room.team_sums import TeamBoard, sum_teams
from numerica_server.slices import Steps, finish, slices

TOP_ROWS = 10
SCREEN_ROWS = 200
TEAM_NAMES = 6


class Tally:
    """Each seat gets the top rows and its own, which in a short result are all the rows."""

    def __init__(self, state: State) -> None:
        self._state, self._rounds, self._top_rows = (
            state,
            list(state.tallied),
            rows_to_list(len(state.totals), TOP_ROWS),
        )
        self._played = self._rounds[-1]
        self._is_prepared = False

    def prepare(self) -> Steps:
        """Does in steps what a first reading would do all at once, and frees the boards' memory for the rows."""
        if self._is_prepared:
            return
        yield from pack_sheets(self._played)
        yield
        if self.ranks:
            yield
        self.team_results = yield from self._sum_teams()
        self.teams = yield from self._list_teams()
        self._is_prepared = True

    @cached_property
    def ranks(self) -> dict[int, int]:
        return {seat: rank for rank, seat in ranked(self._state.in_result, self._state.totals.__getitem__)}

    def for_seat(self, seat: int) -> m.Tally:
        if self.is_for_screen(seat):
            return self.for_screens
        top, (mine, my_team) = self.top, self.rows_below_top(seat)
        return top.model_copy(update={"scores": top.scores + mine, "teams": top.teams + my_team})

    def is_for_screen(self, seat: int) -> bool:
        return self._top_rows < len(self._state.totals) and self._state.seats[seat].screen

    @cached_property
    def for_screens(self) -> m.Tally:
        """A big screen pages through a long result, so it gets more than the top rows."""
        scores = [self._row(seat) for seat in islice(self.ranks, SCREEN_ROWS)]
        return self.top.model_copy(update={"scores": scores, "teams": list(self.teams.values())[:SCREEN_ROWS]})

    def rows_below_top(self, seat: int) -> tuple[list[ScoreRow], list[TeamRow]]:
        top = self.top
        mine = [self._row(seat)] if seat in self.ranks and seat not in [row.seat for row in top.scores] else []
        team = self.teams.get(self._state.last_team(seat) or 0)
        return mine, [team] if team and all(row is not team for row in top.teams) else []

    @cached_property
    def top(self) -> m.Tally:
        state, played = self._state, self._played
        ranks = [team.rank for team in self.teams.values()] or list(self.ranks.values())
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
            teams=list(self.teams.values())[: self._top_rows],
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
            result=state.result_id,
        )

    def _row(self, seat_id: int) -> ScoreRow:
        seat, sheet = self._state.seats[seat_id], self._played.sheets.get(seat_id)
        board = sheet.board if sheet else self._played.entries.get(seat_id)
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

    @cached_property
    def teams(self) -> dict[int, TeamRow]:
        return finish(self._list_teams())

    @cached_property
    def team_results(self) -> TeamResults:
        return finish(self._sum_teams())

    def _list_teams(self) -> Generator[None, None, dict[int, TeamRow]]:
        scores: Counter[int] = Counter()
        for boards in slices(self._team_boards(self._played)):
            for board in boards:
                scores[board.team] += board.points
            yield
        rows = {}
        for some in slices(self.team_results.teams.items()):
            for team, result in some:
                rows[team] = TeamRow(
                    team=team,
                    rank=result.rank,
                    names=[self._state.seats[seat].name for seat in result.members[:TEAM_NAMES]],
                    size=len(result.members),
                    score=scores[team],
                    total=result.total,
                    mean=float(result.mean),
                )
            yield
        return rows

    def _sum_teams(self) -> Generator[None, None, TeamResults]:
        state = self._state
        if state.pooled:
            return sum_teams(
                [(TeamBoard(s, team, state.totals[s]) for s in self.ranks if (team := state.last_team(s)))]
            )
        return sum_teams(self._team_boards(played) for played in self._rounds if played.teams)

    def _team_boards(self, played: Round) -> Iterator[TeamBoard]:
        for seat, team in played.teams.items():
            if seat in self.ranks and (points := played.points(seat)) is not None:
                yield TeamBoard(seat, team, points)
