"""The view of whoever has no board in this round."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import Vertical

from numerica_client.tui.keys import Key
from numerica_client.tui.panels.call import calls_so_far
from numerica_client.tui.panels.gallery import gallery
from numerica_client.tui.screens.boards import open_boards
from numerica_client.tui.views.round import RoundView


class WatchingView(RoundView):
    def compose(self) -> ComposeResult:
        yield self.call_side(self.panel(calls_so_far))
        yield Vertical(self.panel(gallery), id="middle")
        yield self.people_side()

    def own_keys(self) -> Iterable[Key]:
        yield Key("v", "Boards", lambda: open_boards(self.visit))

    def guidance(self) -> str:
        part = {"player": "You play from the next round. ", "caller": "You call from the next round. ", "watcher": ""}
        return part[self.table.me.role] + super().guidance()
