"""The room's screen. Its middle is the view that fits the phase and my part in it."""

from collections.abc import Iterable

from textual.content import Content

from numerica_client.table.table import Table
from numerica_client.tui.dialogs.chat import can_chat, open_chat
from numerica_client.tui.drawing.ink import line
from numerica_client.tui.keys import Action, Key
from numerica_client.tui.menus.quitting import ask_to_quit
from numerica_client.tui.menus.room import open_room_menu
from numerica_client.tui.panels.status import status_lines
from numerica_client.tui.screens.help import HelpScreen
from numerica_client.tui.screens.page import Page
from numerica_client.tui.views.calling import CallingView
from numerica_client.tui.views.entering import EnteringView
from numerica_client.tui.views.lobby import LobbyView
from numerica_client.tui.views.playing import PlayingView
from numerica_client.tui.views.tally import TallyView
from numerica_client.tui.views.view import View
from numerica_client.tui.views.watching import WatchingView
from numerica_client.tui.visit import Visit
from numerica_client.tui.widgets.panel import Panel
from numerica_protocol.errors import NumericaError


def view_for(table: Table) -> type[View]:
    if table.phase == "playing":
        if table.board:
            return PlayingView
        return CallingView if table.is_leader else WatchingView
    if table.phase == "entering":
        return EnteringView
    return TallyView if table.tally and table.phase != "lobby" else LobbyView


class RoomScreen(Page):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self.visit = visit
        self.view = view_for(visit.table)(visit)

    def body(self) -> list[View]:
        return [self.view]

    async def follow_table(self) -> bool:
        """Change the view if it no longer fits, and say whether that happened."""
        wanted = view_for(self.visit.table)
        if type(self.view) is wanted:
            return False
        old, self.view = self.view, wanted(self.visit)
        await old.remove()
        await self.query_one("#body").mount(self.view)
        return True

    def titles(self) -> tuple[str, str, str]:
        table = self.visit.table
        room = table.room
        details = [f"Room {table.code}"] if self.visit.room_info.invite else []
        if room.round and room.rounds and room.rounds > 1:
            details.append(f"Round {room.round} of {room.rounds}")
        details += ["Locked"] * room.locked + ["Paused"] * room.paused
        score = f"Score {table.board.score} · " if table.board else ""
        team = f"Team {table.me.team} · " * bool(table.me.team and room.settings.partners != "off")
        return table.rules.title, " · ".join(details), team + score + table.me.name

    def status(self) -> Iterable[Content]:
        return status_lines(self.visit, line(self.view.guidance()))

    def keys(self) -> Iterable[Key]:
        visit = self.visit
        yield from self.view.keys()
        if self.view.is_asking:
            return
        yield Key("t", "Chat" * can_chat(visit), lambda: open_chat(visit), spare=True)
        yield Key("m escape", "Menu", lambda: open_room_menu(visit))
        yield Key("question_mark f1", "Help", lambda: self.app.push_screen(HelpScreen(visit.table.rules)))
        yield Key("x", "Quit" * (visit.table.phase != "playing"), lambda: ask_to_quit(visit), spare=True)

    def perform(self, action: Action) -> None:
        if self.visit.remark and self.visit.remark.trouble:
            self.visit.remark = None
        self.visit.alerts.clear_read()
        try:
            action()
        except NumericaError as error:
            self.visit.say(str(error), trouble=True)
        self.visit.changed()

    def show(self) -> None:
        super().show()
        if self.is_active:
            self.visit.alerts.shown()
            self.call_after_refresh(self.visit.guard.shown, self.visit.open_call)

    def show_clock(self) -> None:
        for panel in self.query("#clock").results(Panel):
            panel.show()
