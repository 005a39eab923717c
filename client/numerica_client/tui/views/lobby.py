"""Before the match: the invite, who is here, and what will be played."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from numerica_client.tui.keys import Key
from numerica_client.tui.menus.room import open_bot_menu
from numerica_client.tui.menus.seats import open_seats
from numerica_client.tui.menus.settings import open_settings
from numerica_client.tui.panels.invite import invite, qr_code
from numerica_client.tui.panels.talk import talk
from numerica_client.tui.screens.invite import InviteScreen
from numerica_client.tui.views.lobby_panels import banner, seats, settings
from numerica_client.tui.views.view import View
from numerica_protocol.wire import commands as c


class LobbyView(View):
    def compose(self) -> ComposeResult:
        with Vertical(id="lobby"):
            yield self.panel(banner).set_class(len(self.visit.room_info.other_invites) > 1, "-crowded")
            yield self.panel(invite)
            with Horizontal():
                yield Vertical(self.panel(seats), self.panel(talk), id="company")
                yield self.panel(settings)
        if self.visit.room_info.invite:
            yield self.panel(qr_code)

    def guidance(self) -> str:
        if self.table.is_host:
            return "Press Enter to start when everybody is here."
        return f"Waiting for {self.table.room.host.name} to start."

    def keys(self) -> Iterable[Key]:
        visit = self.visit
        if self.table.is_host:
            yield Key("enter", "Start", lambda: visit.ask(c.Start()))
            yield Key("s", "Settings", lambda: open_settings(visit))
            yield Key("b", "Bot", lambda: open_bot_menu(visit))
        yield Key("o", "People", lambda: open_seats(visit))
        if visit.room_info.invite:
            yield Key("i", "QR", lambda: self.app.push_screen(InviteScreen(visit)))
