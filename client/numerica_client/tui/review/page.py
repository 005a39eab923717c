"""My round as the expert sees it: the chance of a perfect score call by call, and the moves that cost most."""

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from numerica_client.tui.drawing.chart import chart
from numerica_client.tui.drawing.text import QUIET, STRONG, TROUBLE, fit, heading, line
from numerica_client.tui.review.costly_move import CostlyMoveScreen, cost_in_words
from numerica_client.tui.widgets.keys import Key
from numerica_client.tui.widgets.page import Page
from numerica_client.tui.widgets.panel import Lines, Panel, Row
from numerica_client.wording import moves_in_words
from numerica_protocol.rules import RuleSet
from numerica_protocol.text import listed
from numerica_protocol.wire.messages import Reviewed
from numerica_protocol.wire.study import CostlyMove

TALLEST_CHART = 20
NAMED_CALLS = 12


class ReviewPage(Page):
    def __init__(self, rules: RuleSet) -> None:
        super().__init__()
        self._rules = rules

    @property
    def review(self) -> Reviewed | None:
        raise NotImplementedError

    def ask(self) -> None:
        raise NotImplementedError

    def on_mount(self) -> None:
        if self.review is None:
            self.ask()

    def body(self) -> ComposeResult:
        yield Panel(self._lines, "review")

    def verdict(self, score: int | None) -> Content:
        if (review := self.review) is None or score is None:
            return line("The expert is going through your round…")
        made = f"You made {score}. The expert makes {review.expert_score} on this deal, without seeing ahead."
        if placed := [str(call) for call in review.placed_for]:
            calls = listed(placed[:NAMED_CALLS] + [f"{len(placed) - NAMED_CALLS} more"] * (len(placed) > NAMED_CALLS))
            made += f" Placed for you, and so not judged: call{'s' * (len(placed) > 1)} {calls}."
        return line(made)

    def keys(self) -> Iterable[Key]:
        for place, costly in enumerate(self.review.costliest if self.review else [], 1):
            yield Key(str(place), f"See call {costly.index}", partial(self._look_at, costly))
        if self.review is None:
            yield Key("enter", "Ask again", self.ask)
        yield from super().keys()

    def _look_at(self, costly: CostlyMove) -> None:
        self.app.push_screen(CostlyMoveScreen(self._rules, costly))

    def _lines(self, size: Size) -> Lines:
        if (review := self.review) is None:
            return
        costs = [
            Row(fit(row, size.width), partial(self._look_at, costly))
            for place, costly in enumerate(review.costliest, 1)
            for row in self._cost_lines(place, costly)
        ]
        marked = {costly.index for costly in review.costliest}
        yield heading(f"Your chance of {self._rules.perfect} after each call", size.width)
        yield from chart(
            review.chances, marked, size.width, max(2, min(TALLEST_CHART, size.height - 4 - max(1, len(costs))))
        )
        yield heading("Your costliest moves ▲", size.width)
        yield from costs
        if not costs:
            yield line("The expert found no better moves.")

    def _cost_lines(self, place: int, costly: CostlyMove) -> list[Content]:
        board = costly.board.under(self._rules)
        return [
            line((f"{place} ", TROUBLE), (f"Call {costly.index}. ", STRONG), cost_in_words(self._rules, costly)),
            line(("  You     ", QUIET), moves_in_words(board, costly.played)),
            line(("  Expert  ", QUIET), moves_in_words(board, costly.better)),
        ]
