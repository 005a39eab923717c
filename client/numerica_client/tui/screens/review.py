"""My round as the expert sees it: the chance of 52 call by call, and the moves that cost most."""

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from numerica_client.tui.drawing.chart import chart
from numerica_client.tui.drawing.ink import QUIET, STRONG, TROUBLE, fit, heading, line
from numerica_client.tui.keys import Key
from numerica_client.tui.panels.status import status_lines
from numerica_client.tui.screens.costly_move import CostlyMoveScreen, cost_in_words
from numerica_client.tui.screens.page import Page
from numerica_client.tui.visit import Visit
from numerica_client.tui.widgets.panel import Lines, Panel, Row
from numerica_client.wording import moves_in_words
from numerica_protocol.text import listed
from numerica_protocol.wire import commands as c
from numerica_protocol.wire.study import CostlyMove

TALLEST_CHART = 20
NAMED_CALLS = 12


class ReviewScreen(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self._rules = visit.table.rules

    def on_mount(self) -> None:
        if self._visit.review is None:
            self._ask()

    def _ask(self) -> None:
        self._visit.ask(c.AskReview())

    def titles(self) -> tuple[str, str, str]:
        return "Review", f"Round {self._visit.table.room.round}", self._visit.table.me.name

    def body(self) -> ComposeResult:
        yield Panel(self._lines, "review")

    def status(self) -> Iterable[Content]:
        review, mine = self._visit.review, self._visit.table.my_row
        if review is None or mine is None:
            return status_lines(self._visit, line("The expert is going through your round…"))
        made = f"You made {mine.score}. The expert makes {review.expert_score} on this deal, without seeing ahead."
        if placed := [str(call) for call in review.placed_for]:
            calls = listed(placed[:NAMED_CALLS] + [f"{len(placed) - NAMED_CALLS} more"] * (len(placed) > NAMED_CALLS))
            made += f" Placed for you, and so not judged: call{'s' * (len(placed) > 1)} {calls}."
        return status_lines(self._visit, line(made))

    def keys(self) -> Iterable[Key]:
        for place, costly in enumerate(self._visit.review.costliest if self._visit.review else [], 1):
            yield Key(str(place), f"See call {costly.index}", partial(self._look_at, costly))
        if self._visit.review is None:
            yield Key("enter", "Ask again", self._ask)
        yield from super().keys()

    def _look_at(self, costly: CostlyMove) -> None:
        self.app.push_screen(CostlyMoveScreen(self._rules, costly))

    def _lines(self, size: Size) -> Lines:
        if (review := self._visit.review) is None:
            return
        costs = [
            Row(fit(row, size.width), partial(self._look_at, costly))
            for place, costly in enumerate(review.costliest, 1)
            for row in self._cost_lines(place, costly)
        ]
        marked = {costly.index for costly in review.costliest}
        yield heading("Your chance of 52 after each call", size.width)
        yield from chart(
            review.chances, marked, size.width, max(2, min(TALLEST_CHART, size.height - 4 - max(1, len(costs))))
        )
        yield heading("Your costliest moves ▲", size.width)
        yield from costs
        if not costs:
            yield line("The expert found nothing to mend.")

    def _cost_lines(self, place: int, costly: CostlyMove) -> list[Content]:
        board = costly.board.under(self._rules)
        return [
            line((f"{place} ", TROUBLE), (f"Call {costly.index}. ", STRONG), cost_in_words(costly)),
            line(("  You     ", QUIET), moves_in_words(board, costly.played)),
            line(("  Expert  ", QUIET), moves_in_words(board, costly.better)),
        ]
