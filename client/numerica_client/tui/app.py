"""The app of one seat in one room: it follows the connection, and knows how to quit."""

import time

from textual.binding import Binding
from textual.message import Message

from numerica_client.connection.connection import Connection
from numerica_client.front_end import QuitChoice, RoomInfo
from numerica_client.tui.dialogs.dialog import Dialog
from numerica_client.tui.input.guarded_app import QUIT_KEYS, Clock, GuardedScreen
from numerica_client.tui.menus.quitting import interrupt
from numerica_client.tui.parlour import Parlour
from numerica_client.tui.room import RoomScreen
from numerica_client.tui.visit import Visit

TICK_SECONDS = 0.25


class RoomApp(Parlour[QuitChoice]):
    BINDINGS = [Binding(",".join(QUIT_KEYS), "interrupt", priority=True)]  # noqa: RUF012

    class Changed(Message):
        """Something that is shown may be out of date."""

    def __init__(self, connection: Connection, room_info: RoomInfo, clock: Clock | None = None) -> None:
        super().__init__(clock)
        self.visit = Visit(self, connection, room_info, self._note_change)
        self.room = RoomScreen(self.visit)
        self._change_posted = True
        self._played = connection.table.room.match, connection.table.room.round
        self._stop_listening = connection.listen(self.visit.hear)

    async def on_mount(self) -> None:
        await self.push_screen(self.room)
        self.set_interval(TICK_SECONDS, self._tick)
        self.post_message(self.Changed())

    def on_unmount(self) -> None:
        self._stop_listening()

    def _note_change(self) -> None:
        # One drawing for a whole frame of messages, or for many frames when the terminal is slow.
        if not self._change_posted:
            self._change_posted = self.post_message(self.Changed())

    async def on_room_app_changed(self) -> None:
        self._change_posted = False
        if self.visit.connection.link.status.state == "ended":
            self.exit("ended")
            return
        with self.batch_update():
            top = self.screen
            self._close_stale_studies()
            if await self.room.follow_table():
                if self.visit.table.phase == "playing":
                    self._clear_the_table()
                if top is self.room or top is not self.screen:
                    self.guard.screen_changed()
            for screen in self.screen_stack:
                if isinstance(screen, GuardedScreen):
                    screen.show()

    def _close_stale_studies(self) -> None:
        """After a lost link, one round's tally can follow another's with no round seen between them."""
        played = self.visit.table.room.match, self.visit.table.room.round
        if played != self._played:
            self._played = played
            self._clear_the_table()
            self.guard.screen_changed()

    def _clear_the_table(self) -> None:
        """A round has begun: nothing may hide it, short of losing what somebody is typing."""
        while self.screen is not self.room and not (isinstance(self.screen, Dialog) and self.screen.outlasts_round):
            self.pop_screen()

    def _tick(self) -> None:
        if self.visit.remark and self.visit.remark.until < time.monotonic():
            self.visit.remark = None
            self._note_change()
        elif self.visit.table.seconds_left() is not None:
            self.room.show_clock()

    def action_interrupt(self) -> None:
        interrupt(self.visit)
