"""The invite with its QR code, for a terminal whose lobby has no room for one, and for latecomers."""

from collections.abc import Iterable

from textual.app import ComposeResult

from numerica_client.tui.keys import Key
from numerica_client.tui.panels.invite import invite, qr_code
from numerica_client.tui.screens.page import Page
from numerica_client.tui.visit import Visit
from numerica_client.tui.widgets.panel import Panel


class InviteScreen(Page):
    keeps_status = False

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self._copied = False

    def titles(self) -> tuple[str, str, str]:
        return "Invite", f"Room {self._visit.table.code}", "Copied, if this terminal allows it" * self._copied

    def body(self) -> ComposeResult:
        yield Panel(lambda size: invite(self._visit, size), "invite")
        yield Panel(lambda size: qr_code(self._visit, size), "qr-code")

    def keys(self) -> Iterable[Key]:
        yield Key("c", "Copy the address", self._copy)
        yield from super().keys()
        yield Key("i enter", "", self.close)

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self._visit.room_info.invite or "")
        self._copied = True
