"""The round is played, and the tally waits for the top numbers of real boards."""

from collections.abc import Iterable
from functools import partial

from textual.app import ComposeResult
from textual.geometry import Size

from numerica_client.tui.drawing.text import BLANK, QUIET, heading, line
from numerica_client.tui.room.actions import offer_key
from numerica_client.tui.room.session import Session
from numerica_client.tui.room.view import View
from numerica_client.tui.tally.top_numbers import enter_for, enter_next
from numerica_client.tui.widgets.keys import Key
from numerica_client.tui.widgets.panel import Lines, Row

_ENTERING = ("enter", "skip_entries")
"""A hall may list none of the seats that wait, and then only the second shows who may enter them."""


def to_enter(session: Session, size: Size) -> Lines:
    yield heading("Players with a real set", size.width)
    yield line(("The tally waits for the top number of each of their four stacks.", QUIET))
    yield BLANK
    for seat in session.table.room.to_enter:
        name = line("  ", seat.name)
        yield Row(name, partial(enter_for, session, seat)) if session.table.offer(*_ENTERING) else name


class RealSetsView(View):
    def compose(self) -> ComposeResult:
        yield self.panel(to_enter)

    def guidance(self) -> str:
        if self.table.offer(*_ENTERING):
            return "Press Enter to type the top numbers."
        return f"Waiting for {self.table.room.host.name} to enter them."

    def keys(self) -> Iterable[Key]:
        if self.table.offer(*_ENTERING):
            yield Key("enter n", "Top numbers", lambda: enter_next(self.session))
        yield from offer_key(self.session, "k", "skip_entries")
