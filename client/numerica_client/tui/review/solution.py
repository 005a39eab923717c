"""Could this deal have been perfect? If so, the line of play to step through."""

from collections.abc import Iterable

from textual.content import Content
from textual.geometry import Size

from numerica_client.tui.board_viewer.move_frames import call_frames
from numerica_client.tui.board_viewer.viewer import BoardViewer, Frame
from numerica_client.tui.drawing.scene import Scene
from numerica_client.tui.drawing.text import BLANK, QUIET, heading, line
from numerica_client.tui.room.session import Session
from numerica_client.tui.room.status_line import status_lines
from numerica_client.tui.widgets.keys import Key
from numerica_client.tui.widgets.panel import Lines
from numerica_protocol.board import Board
from numerica_protocol.text import in_line
from numerica_protocol.wire.offers import Offer

VERDICTS = {
    None: "Working it out…",
    "yes": "Yes. Step through one way to do it.",
    "no": "No. Nobody could have made a perfect score with these calls.",
    "unknown": "The computer could not work it out in time.",
}


class SolutionScreen(BoardViewer):
    def __init__(self, session: Session, offer: Offer) -> None:
        super().__init__()
        self._session, self._offer = session, offer
        self._line: list[Frame] = []

    def on_mount(self) -> None:
        if self._session.solution is None:
            self._ask()

    def _ask(self) -> None:
        self._session.ask_expert(self._offer)

    def titles(self) -> tuple[str, str, str]:
        return "This deal", f"Could it have made {self._session.table.rules.perfect}?", ""

    def frames(self) -> list[Frame]:
        solution, tally = self._session.solution, self._session.table.tally
        if self._line or tally is None:
            return self._line
        board = Board.empty(self._session.table.rules)
        caption = (
            in_line(self._session.table.place_in_line("solve")) or VERDICTS[solution.verdict if solution else None]
        )
        perfect = str(board.rules.perfect)
        if solution is None or solution.verdict != "yes":
            figure = perfect if solution and solution.verdict == "no" else "?"
            return [Frame(Scene(board), "", figure, caption, solid=False)]
        self._line = [Frame(Scene(board), "Yes", perfect, caption)]
        for number, moves in zip(tally.order, solution.moves, strict=False):
            self._line += call_frames(board.holding(number), [(move, False) for move in moves])
            board = self._line[-1].scene.board
        return self._line

    def index(self, size: Size) -> Lines:
        if (tally := self._session.table.tally) and (frame := self.frame):
            rules = frame.scene.board.rules
            to_come = tally.order[rules.calls - frame.scene.board.calls_left :]
            yield heading("Calls to come", size.width)
            yield from line(" ".join(map(rules.label, to_come))).wrap(max(2, size.width))
            yield BLANK
            yield from line(("The computer knows them all, which no player does.", QUIET)).wrap(max(2, size.width))

    def status(self) -> Iterable[Content]:
        return status_lines(self._session, line(self.frame.caption if self.frame else ""))

    def keys(self) -> Iterable[Key]:
        if self._session.solution is None:
            yield Key("enter", "Ask again", self._ask)
        if self._line:
            yield from self.call_keys()
        yield from super().keys()
