"""One costly call on the board: my moves, and then the expert's."""

from collections.abc import Iterable

from textual.content import Content
from textual.geometry import Size

from numerica_client.tui.board_viewer.move_frames import call_frames
from numerica_client.tui.board_viewer.viewer import BoardViewer, Frame
from numerica_client.tui.drawing.text import BLANK, heading, line
from numerica_client.tui.widgets.panel import Lines
from numerica_client.wording import moves_in_words, percent
from numerica_protocol.rules import RuleSet
from numerica_protocol.wire.study import CostlyMove


def cost_in_words(rules: RuleSet, costly: CostlyMove) -> str:
    mine, better = percent(costly.chance), percent(costly.better_chance)
    chances = f"Chance of {rules.perfect}: {mine} instead of {better}. " * (mine != better)
    return (chances + f"It cost about {costly.points:.1f} points." * (costly.points > 0)).strip()


class CostlyMoveScreen(BoardViewer):
    def __init__(self, rules: RuleSet, costly: CostlyMove) -> None:
        super().__init__()
        self._costly, self._board = costly, costly.board.under(rules)
        mine = call_frames(self._board, [(move, False) for move in costly.played], "What would you do now?", "You: ")
        again = "The same board again, for the expert."
        self._frames = mine + call_frames(self._board, [(move, False) for move in costly.better], again, "Expert: ")

    def titles(self) -> tuple[str, str, str]:
        return "Review", cost_in_words(self._board.rules, self._costly), ""

    def frames(self) -> list[Frame]:
        return self._frames

    def status(self) -> Iterable[Content]:
        yield from super().status()
        if self.place and (reason := self._costly.reason):  # The first frame asks what I would do.
            yield line(reason.text)

    def index(self, size: Size) -> Lines:
        for whose, moves in (("You", self._costly.played), ("Expert", self._costly.better)):
            yield heading(whose, size.width)
            yield from line(moves_in_words(self._board, moves)).wrap(max(2, size.width))
            yield BLANK
