"""The full-screen app under Textual's pilot, read and worked as its user would."""

import asyncio
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events
from textual.widgets import Input, OptionList, Static

from numerica_client.front_end import RoomInfo
from numerica_client.tui.app import RoomApp
from numerica_client.tui.input.guarded_app import Clock
from numerica_protocol.board import Move
from numerica_protocol.leaflet import leaflet_moves

GUARD_SECONDS = 60


class FakeClock(Clock):
    """Time passes only when the test says so, and by `pace` seconds before each key or click."""

    def __init__(self, pace=1.0):
        self.seconds, self.pace = 10.0, pace
        self._timers = []

    def now(self):
        return self.seconds

    def time_of(self, event):
        return self.seconds

    def after(self, seconds, callback):
        self._timers.append((self.seconds + seconds, callback))

    def advance(self, seconds):
        self.seconds += seconds
        due = [timer for timer in self._timers if timer[0] <= self.seconds]
        self._timers = [timer for timer in self._timers if timer not in due]
        for _, callback in due:
            callback()


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    def _lines(self):
        for widget in self.app.screen.query("*"):
            if isinstance(widget, Static | OptionList | Input) and widget.region.area:
                for y, strip in enumerate(widget.render_lines(widget.outer_size.region)):
                    if widget.region.y + y < self.app.size.height:
                        yield widget.region.x, widget.region.y + y, strip.text
            elif widget.border_title and widget.region.area:
                yield widget.region.x, widget.region.y, widget.render_lines(widget.outer_size.region)[0].text

    @property
    def text(self):
        """What the top screen shows, with runs of spaces closed up."""
        return "\n".join(" ".join(text.split()) for _, _, text in self._lines())

    async def until(self, condition):
        try:
            async with asyncio.timeout(GUARD_SECONDS):
                # Reading the screen is costly, so a long wait reads it ever less often.
                seconds = 0.005
                while not condition():
                    await self.pilot.pause(seconds)
                    seconds = min(0.25, 2 * seconds)
        except TimeoutError:
            raise AssertionError(f"Waited in vain, looking at:\n{self.text}") from None

    async def sees(self, *texts):
        await self.until(lambda: all(map(self.text.__contains__, texts)))

    async def wait(self, seconds):
        self.app.clock.advance(seconds)
        await self.pilot.pause(0)

    async def press(self, *keys, after=None):
        for key in keys:
            await self.wait(self.app.clock.pace if after is None else after)
            await self.pilot.press(key)

    async def click(self, text, button=1, after=None):
        await self.sees(" ".join(text.split()))
        x, y, shown = next(found for found in self._lines() if text in found[2])
        await self.click_at(x + cell_len(shown.partition(text)[0]), y, button, after)

    async def click_at(self, x, y, button=1, after=None):
        """As a terminal reports it. The pilot's own click goes round the app, and so round its guard."""
        await self.wait(self.app.clock.pace if after is None else after)
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))
        await self.pilot.pause()

    async def answer(self, text):
        """Type into the open prompt, and press Enter."""
        await self.until(lambda: isinstance(self.app.focused, Input))
        self.app.focused.value = text
        await self.press("enter")


class SeatedUser(User):
    def __init__(self, pilot):
        super().__init__(pilot)
        self.session = self.app.session
        self.connection, self.table = self.session.connection, self.session.table

    async def sees_call(self, index):
        def is_shown():
            return len(self.table.calls) == index and self.app.guard._call == self.table.call.call

        await self.until(is_shown)
        await self.sees(f"Call {index} of")

    async def quit_choice(self):
        await self.until(lambda: self.app.return_value)
        return self.app.return_value


@asynccontextmanager
async def sit(connection, size=(80, 24), room_info=None):
    app = RoomApp(connection, room_info or RoomInfo(connection.invite), FakeClock())
    async with app.run_test(size=size) as pilot:
        yield SeatedUser(pilot)


async def comes_to(connection, condition):
    await asyncio.wait_for(connection.until(condition), GUARD_SECONDS)


async def play_round(connection, choose=leaflet_moves, calls=None):
    """Play without the screen: the whole round, or until that many calls are placed."""
    async with asyncio.timeout(GUARD_SECONDS):
        async for board in connection.turns():
            for move in choose(board):
                connection.play(move)
            if len(connection.table.calls) == calls:
                return


def order_from(rules, *first):
    """A whole box that begins with these numbers."""
    rest = rules.box
    for number in first:
        rest.remove(number)
    return [*first, *rest]


def carelessly(board):
    return board.stackings("hand")[:1] or [Move("hand", "c1")]


def record_commands(connection, monkeypatch):
    """Commands go into the list that is returned, and not to the server."""
    sent = []

    async def ask(command):
        sent.append(command.model_dump())

    monkeypatch.setattr(connection, "ask", ask)
    return sent
