"""My board, between the call and the other players."""

from collections.abc import Iterable

from textual.app import ComposeResult

from numerica_client.tui.keys import Key
from numerica_client.tui.moving import Moving
from numerica_client.tui.panels.call import calls_so_far
from numerica_client.tui.views.round import RoundView
from numerica_client.tui.visit import Visit
from numerica_client.tui.widgets.board_panel import BoardPanel


class PlayingView(RoundView):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.moving = Moving(visit)

    @property
    def is_asking(self) -> bool:
        return bool(self.moving.offered) or super().is_asking

    def compose(self) -> ComposeResult:
        yield self.call_side(self.panel(calls_so_far))
        yield BoardPanel(self.moving.scene, self.moving.touch)
        yield self.people_side()

    def own_keys(self) -> Iterable[Key]:
        return self.moving.keys()

    def keys(self) -> Iterable[Key]:
        return self.own_keys() if self.moving.offered else super().keys()

    def guidance(self) -> str:
        return (not self.leading.is_typing and self.moving.guidance()) or super().guidance()
