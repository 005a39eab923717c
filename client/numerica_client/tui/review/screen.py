"""My round as the expert sees it: the chance of a perfect score call by call, and the moves that cost most."""

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from numerica_client.tui.drawing.chart import chart
from numerica_client.tui.drawing.text import QUIET, STRONG, TROUBLE, fit, heading, line
from numerica_client.tui.review.costly_move import CostlyMoveScreen, cost_in_words
from numerica_client.tui.room.session import Session
from numerica_client.tui.room.status_line import status_lines
from numerica_client.tui.widgets.keys import Key
from numerica_client.tui.widgets.page import Page
from numerica_client.tui.widgets.panel import Lines, Panel, Row
from numerica_client.wording import moves_in_words
from numerica_protocol.text import listed
from numerica_protocol.wire.offers import Offer
from numerica_protocol.wire.study import CostlyMove

TALLEST_CHART = 20
NAMED_CALLS = 12


class ReviewScreen(Page):
    def __init__(self, session: Session, offer: Offer) -> None:
        super().__init__()
        self._session, self._offer = session, offer
        self._rules = session.table.rules

    def on_mount(self) -> None:
        if self._session.review is None:
            self._ask()

    def _ask(self) -> None:
        self._session.perform(self._offer)

    def titles(self) -> tuple[str, str, str]:
        return "Review", f"Round {self._session.table.room.round}", self._session.table.me.name

    def body(self) -> ComposeResult:
        yield Panel(self._lines, "review")

    def status(self) -> Iterable[Content]:
        review, mine = self._session.review, self._session.table.my_row
        if review is None or mine is None:
            return status_lines(self._session, line("The expert is going through your round…"))
        made = f"You made {mine.score}. The expert makes {review.expert_score} on this deal, without seeing ahead."
        if placed := [str(call) for call in review.placed_for]:
            calls = listed(placed[:NAMED_CALLS] + [f"{len(placed) - NAMED_CALLS} more"] * (len(placed) > NAMED_CALLS))
            made += f" Placed for you, and so not judged: call{'s' * (len(placed) > 1)} {calls}."
        return status_lines(self._session, line(made))

    def keys(self) -> Iterable[Key]:
        for place, costly in enumerate(self._session.review.costliest if self._session.review else [], 1):
            yield Key(str(place), f"See call {costly.index}", partial(self._look_at, costly))
        if self._session.review is None:
            yield Key("enter", "Ask again", self._ask)
        yield from super().keys()

    def _look_at(self, costly: CostlyMove) -> None:
        self.app.push_screen(CostlyMoveScreen(self._rules, costly))

    def _lines(self, size: Size) -> Lines:
        if (review := self._session.review) is None:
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
