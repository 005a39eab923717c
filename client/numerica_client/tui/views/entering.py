"""The round is played, and the tally waits for the top numbers of real boards."""

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult
from textual.geometry import Size

from numerica_client.tui.drawing.ink import BLANK, QUIET, heading, line
from numerica_client.tui.keys import Key
from numerica_client.tui.menus import questions
from numerica_client.tui.menus.entries import ask_for_tops, enter_next
from numerica_client.tui.views.view import View
from numerica_client.tui.visit import Visit
from numerica_client.tui.widgets.panel import Lines, Row


def to_enter(visit: Visit, size: Size) -> Lines:
    yield heading("Boards on the table", size.width)
    yield line(("The tally waits for the top number of each of their four stacks.", QUIET))
    yield BLANK
    for seat in visit.table.room.to_enter:
        name = line("  ", seat.name)
        yield Row(name, partial(ask_for_tops, visit, seat)) if visit.table.can_enter else name


class EnteringView(View):
    def compose(self) -> ComposeResult:
        yield self.panel(to_enter)

    def guidance(self) -> str:
        if self.table.can_enter:
            return "Press Enter to type the top numbers."
        return f"Waiting for {self.table.room.host.name} to enter them."

    def keys(self) -> Iterable[Key]:
        if self.table.can_enter:
            yield Key("enter n", "Top numbers", lambda: enter_next(self.visit))
            yield Key("k", "Tally without them", lambda: questions.skip_entries(self.visit))
