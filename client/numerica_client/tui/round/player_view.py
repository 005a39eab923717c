"""My board, between the call and the other players."""

from collections.abc import Iterable

from textual.app import ComposeResult

from numerica_client.tui.room.session import Session
from numerica_client.tui.round.call_panels import calls_so_far
from numerica_client.tui.round.move_keys import MoveKeys
from numerica_client.tui.round.view import RoundView
from numerica_client.tui.widgets.board_panel import BoardPanel
from numerica_client.tui.widgets.keys import Key


class PlayerView(RoundView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.move_keys = MoveKeys(session)

    @property
    def is_asking(self) -> bool:
        return bool(self.move_keys.offered) or super().is_asking

    def compose(self) -> ComposeResult:
        yield self.call_side(self.panel(calls_so_far))
        yield BoardPanel(self.move_keys.scene, self.move_keys.touch)
        yield self.people_side()

    def own_keys(self) -> Iterable[Key]:
        return self.move_keys.keys()

    def keys(self) -> Iterable[Key]:
        return self.own_keys() if self.move_keys.offered else super().keys()

    def guidance(self) -> str:
        return (not self.leader_keys.is_typing and self.move_keys.guidance()) or super().guidance()
