"""Other people's boards, at full size."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.content import Content
from textual.geometry import Size

from numerica_client.table.table import Table
from numerica_client.tui.board_viewer.name_list import name_list
from numerica_client.tui.board_viewer.viewer import BoardViewer, Frame
from numerica_client.tui.drawing.scene import Scene
from numerica_client.tui.drawing.text import QUIET, line
from numerica_client.tui.room.session import Session
from numerica_client.tui.widgets.keys import Key
from numerica_client.tui.widgets.panel import Lines
from numerica_client.wording import round_scores, row_marks
from numerica_protocol.board import Board
from numerica_protocol.wire.rows import FoundRow, ScoreRow, StandingRow

Shown = ScoreRow | StandingRow | FoundRow


def open_boards(session: Session, seat: int | None = None) -> None:
    table = session.table

    def rows() -> Sequence[Shown]:
        return table.tally.scores if table.tally and table.phase != "playing" else table.standings

    session.app.push_screen(BoardsScreen(table, rows, seat))


def open_found_board(session: Session, row: FoundRow) -> None:
    session.app.push_screen(BoardsScreen(session.table, lambda: [row], row.seat))


class BoardsScreen(BoardViewer):
    def __init__(self, table: Table, rows: Callable[[], Sequence[Shown]], seat: int | None) -> None:
        super().__init__()
        self._table, self._rows, self._seat = table, rows, seat

    def titles(self) -> tuple[str, str, str]:
        table = self._table
        if table.phase == "playing" and table.call:
            number = table.rules.with_article(table.call.number)
            return "Boards", f"as they stood before call {table.call.index}, {number}", ""
        return "Boards", f"Round {table.room.round}", ""

    def frames(self) -> list[Frame]:
        return [
            Frame(Scene(board), "Score", str(board.score), row.name, self._notes(row)) for row, board in self._boards()
        ]

    def index(self, size: Size) -> Lines:
        return name_list([(row.name, board.score) for row, board in self._boards()], self.place, self.go_to, size)

    def keys(self) -> Iterable[Key]:
        yield Key("up", "", partial(self.go_to, self.place - 1))
        yield Key("down", "", partial(self.go_to, self.place + 1))
        yield from super().keys()

    def go_to(self, place: int) -> None:
        super().go_to(place)
        self._seat = next((row.seat for row, _ in self._boards()[self.place :]), None)

    def show(self) -> None:
        # The standings change order as a round goes on, and the same board must stay in view.
        self.go_to(next((place for place, (row, _) in enumerate(self._boards()) if row.seat == self._seat), 0))
        super().show()

    def _boards(self) -> list[tuple[Shown, Board]]:
        rules = self._table.rules
        boards: list[tuple[Shown, Board]] = []
        for row in self._rows():
            if row.board:
                boards.append((row, row.board.under(rules).holding(None)))
            elif isinstance(row, ScoreRow) and row.tops:
                boards.append((row, Board.with_tops(rules, row.tops)))
        return boards

    def _notes(self, row: Shown) -> tuple[Content, ...]:
        tally = self._table.tally
        if not (tally and isinstance(row, ScoreRow)):
            return ()
        notes = row_marks(tally, row) + [f"Rounds: {' '.join(round_scores(row))}"] * (len(row.rounds) > 1)
        return tuple(line((note, QUIET)) for note in notes)
