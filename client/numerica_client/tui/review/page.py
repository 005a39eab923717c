"""My round as the expert sees it: the chance of a perfect score call by call, and the moves that cost most."""

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from numerica_client.practice.book import PuzzleBook
from numerica_client.practice.practice import Practice
from numerica_client.saved.puzzles import KeptPuzzle
from numerica_client.tui.drawing.chart import chart
from numerica_client.tui.drawing.text import QUIET, STRONG, TROUBLE, fit, heading, line
from numerica_client.tui.practice.screen import PuzzleScreen
from numerica_client.tui.review.costly_move import CostlyMoveScreen, cost_in_words
from numerica_client.tui.widgets.keys import Key
from numerica_client.tui.widgets.page import Page
from numerica_client.tui.widgets.panel import Lines, Panel, Row
from numerica_client.wording import moves_in_words
from numerica_protocol.rules import RuleSet
from numerica_protocol.text import listed
from numerica_protocol.wire.messages import Reviewed
from numerica_protocol.wire.study import CostlyMove

SHORTEST_CHART, TALLEST_CHART = 2, 20
SCROLLED_LINES = 4
NAMED_CALLS = 12


class ReviewPage(Page):
    def __init__(self, rules: RuleSet, book: PuzzleBook) -> None:
        super().__init__()
        self._rules, self._book = rules, book
        self._top, self._last_top = 0, 0
        """The first line that is shown, and the most that it can be."""

    @property
    def review(self) -> Reviewed | None:
        raise NotImplementedError

    @property
    def puzzles(self) -> list[KeptPuzzle]:
        """Of the review, once that is there."""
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
        return line(made, (f" {self._book.trouble}" if self._book.trouble else "", TROUBLE))

    def keys(self) -> Iterable[Key]:
        for place, costly in enumerate(self.review.costliest if self.review else [], 1):
            yield Key(str(place), f"See call {costly.index}", partial(self._look_at, costly))
        if self.review is None:
            yield Key("enter", "Ask again", self.ask)
        elif self.puzzles:
            yield Key("p", "Practise", lambda: self.app.push_screen(PuzzleScreen(Practice(self._book, self.puzzles))))
        if self._last_top:
            yield Key("down", "More", partial(self._scroll, 1), self._top < self._last_top, "↑↓", repeats=True)
            yield Key("up", "", partial(self._scroll, -1), repeats=True)
        yield from super().keys()

    def _look_at(self, costly: CostlyMove) -> None:
        self.app.push_screen(CostlyMoveScreen(self._rules, costly))

    def _scroll(self, step: int) -> None:
        self._top = max(0, min(self._last_top, self._top + step * SCROLLED_LINES))

    def _lines(self, size: Size) -> Lines:
        if (review := self.review) is None:
            return []
        width = max(2, size.width)
        summary = [row for part in (review.split, review.out_of_reach) if part for row in line(part.text).wrap(width)]
        costs: list[Content | Row] = [
            Row(fit(row, width), partial(self._look_at, costly))
            for place, costly in enumerate(review.costliest, 1)
            for row in self._cost_lines(place, costly, width)
        ] or [line("The expert found no better moves.")]
        height = max(SHORTEST_CHART, min(TALLEST_CHART, size.height - 4 - len(summary) - len(costs)))
        lost_at = review.out_of_reach.index if review.out_of_reach else None
        key = " (× out of reach)" if lost_at else ""
        lines = [
            *summary,
            heading(f"Your chance of {self._rules.perfect} after each call{key}", width),
            *chart(review.chances, {costly.index for costly in review.costliest}, width, height, lost_at),
            heading("Your costliest moves ▲", width),
            *costs,
        ]
        last_top, self._last_top = self._last_top, max(0, len(lines) - size.height)
        self._top = min(self._top, self._last_top)
        if bool(last_top) != bool(self._last_top):
            self.call_after_refresh(self.show)  # The key bar may have been drawn already.
        return lines[self._top :]

    def _cost_lines(self, place: int, costly: CostlyMove, width: int) -> list[Content]:
        board, margin = costly.board.under(self._rules), len("  Expert  ")
        why = line(costly.reason.text).wrap(max(2, width - margin)) if costly.reason else []
        return [
            line((f"{place} ", TROUBLE), (f"Call {costly.index}. ", STRONG), cost_in_words(self._rules, costly)),
            line(("  You     ", QUIET), moves_in_words(board, costly.played)),
            line(("  Expert  ", QUIET), moves_in_words(board, costly.better)),
            *(line((("" if n else "  Why").ljust(margin), QUIET), row) for n, row in enumerate(why)),
        ]
