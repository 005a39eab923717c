"""Could this deal have made 52? If so, the line of play to step through."""

from collections.abc import Iterable

from textual.content import Content
from textual.geometry import Size

from numerica_client.tui.drawing.ink import BLANK, QUIET, heading, line
from numerica_client.tui.drawing.scene import Scene
from numerica_client.tui.keys import Key
from numerica_client.tui.panels.status import status_lines
from numerica_client.tui.screens.album import Album, Leaf
from numerica_client.tui.screens.steps import call_leaves, next_call
from numerica_client.tui.visit import Visit
from numerica_client.tui.widgets.panel import Lines
from numerica_protocol.board import Board
from numerica_protocol.rules import PERFECT, rules_of
from numerica_protocol.wire import commands as c

VERDICTS = {
    None: "The solver is at work…",
    "yes": "Yes. Step through one way to do it.",
    "no": "No. It is proved that no play makes 52 from this order.",
    "unknown": "Unknown. The solver ran out of time.",
}


class SolutionScreen(Album):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self._line: list[Leaf] = []

    def on_mount(self) -> None:
        if self._visit.solution is None:
            self._ask()

    def _ask(self) -> None:
        self._visit.ask(c.AskSolution())

    def titles(self) -> tuple[str, str, str]:
        return "Solver", "Could this deal have made 52?", ""

    def leaves(self) -> list[Leaf]:
        solution, tally = self._visit.solution, self._visit.table.tally
        if self._line or tally is None:
            return self._line
        board = Board.empty(rules_of(tally.game))
        caption = VERDICTS[solution.verdict if solution else None]
        if solution is None or solution.verdict != "yes":
            return [
                Leaf(
                    Scene(board),
                    "",
                    str(PERFECT) if solution and solution.verdict == "no" else "?",
                    caption,
                    solid=False,
                )
            ]
        self._line = [Leaf(Scene(board), "Yes", str(PERFECT), caption)]
        for number, moves in zip(tally.order, solution.moves, strict=False):
            self._line += call_leaves(board.holding(number), [(move, False) for move in moves])
            board = self._line[-1].scene.board
        return self._line

    def index(self, size: Size) -> Lines:
        if (tally := self._visit.table.tally) and (leaf := self.leaf):
            rules = leaf.scene.board.rules
            to_come = tally.order[rules.calls - leaf.scene.board.calls_left :]
            yield heading("Calls to come", size.width)
            yield from line(" ".join(map(rules.label, to_come))).wrap(max(2, size.width))
            yield BLANK
            yield from line(("The solver knows them all, which no player does.", QUIET)).wrap(max(2, size.width))

    def status(self) -> Iterable[Content]:
        return status_lines(self._visit, line(self.leaf.caption if self.leaf else ""))

    def keys(self) -> Iterable[Key]:
        if self._visit.solution is None:
            yield Key("enter", "Ask again", self._ask)
        if self._line:
            yield Key("up pageup", "Call before", lambda: self.turn_to(next_call(self._line, self.place, -1)))
            yield Key("down pagedown", "Next call", lambda: self.turn_to(next_call(self._line, self.place, 1)))
        yield from super().keys()
