"""The caller's view: the number, the calls so far, and who has placed."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import Vertical

from numerica_client.tui.keys import Key
from numerica_client.tui.panels.call import calls_so_far
from numerica_client.tui.panels.gallery import gallery
from numerica_client.tui.screens.boards import open_boards
from numerica_client.tui.views.round import RoundView


class CallingView(RoundView):
    def compose(self) -> ComposeResult:
        yield self.call_side()
        yield Vertical(self.panel(calls_so_far), self.panel(gallery), id="middle")
        yield self.people_side()

    def own_keys(self) -> Iterable[Key]:
        yield from self.leading.boardless_keys()
        yield Key("v", "Boards", lambda: open_boards(self.visit))
