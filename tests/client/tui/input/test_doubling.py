"""Every key and every clickable control of every view, and of all that opens from it, is pressed twice.

The controls come from the screens' own lists, so a new one is covered. Commands are recorded and not sent, so that one
room serves for all of them.
"""

from functools import partial

import pytest
from textual import events

from numerica_client.tui.input.guarded_app import MOVING_KEYS
from numerica_client.tui.widgets.confirm import Confirm
from numerica_client.tui.widgets.menu import Menu
from numerica_client.tui.widgets.page import Page
from numerica_client.tui.widgets.panel import Panel
from numerica_client.tui.widgets.prompt import Prompt
from numerica_protocol.wire import commands as c
from tests.support.screens import comes_to, play_round, sit

GAPS = (0.12, 0.29)
SAME_IN_EVERY_VIEW = {"Settings", "Add a bot", "Quit", "Chat", "Find somebody", "Ways to play"}
"""These dialogs are gone through from the lobby alone, to save time."""


async def lobby(rooms):
    ada = await rooms.host(partners="host")
    await rooms.join(ada)
    return ada


async def playing(rooms):
    ada, _ = await rooms.pair(calling="box", hints=True)
    await ada.draw(1)
    return ada


async def calling(rooms):
    ada, _ = await rooms.pair(role="caller", calling="box")
    await ada.draw(7)
    return ada


async def watching(rooms):
    ada, _ = await rooms.pair()
    return await rooms.join(ada, "Cy", "watcher")


async def entering(rooms):
    ada = await rooms.host()
    await ada.ask(c.AddSeat(name="Gran"))
    await ada.start()
    await play_round(ada, calls=52)
    if ada.table.board and not ada.table.board.finished:
        ada.finish()
    await comes_to(ada, lambda table: table.phase == "entering")
    return ada


async def tally(rooms):
    ada = await entering(rooms)
    await ada.ask(c.Enter(seat=ada.table.room.to_enter[0].seat, tops=[1, 2, 3, 4]))
    return ada


class Doubler:
    def __init__(self, me, monkeypatch, skipped):
        self.skipped = skipped
        self.me, self.app, self.acts, self.visited, self.count = me, me.app, [], set(), 0

        async def ask(command):
            self.acts.append(command)

        def recorded(method):
            return lambda screen, what: (self.acts.append(what), method(screen, what))

        monkeypatch.setattr(me.connection, "ask", ask)
        monkeypatch.setattr(me.connection, "_submit", self.acts.append)
        monkeypatch.setattr(me.app, "exit", lambda *result: self.acts.append(result))
        for kind, name in (Page, "perform"), (type(me.app.room), "perform"), (Menu, "choose"):
            monkeypatch.setattr(kind, name, recorded(vars(kind)[name]))

    def controls(self):
        screen = self.app.screen
        if isinstance(screen, Page):
            names = [name for key in screen.keys() if not key.repeats for name in key.names.split()]  # noqa: SIM118
            yield from (partial(self.key, name) for name in names if name not in MOVING_KEYS)
            yield from (partial(self.click, *spot) for spot in self.spots(screen))
            return
        if isinstance(screen, Menu):
            top = screen._list.content_region
            for place in range(min(len(screen._choices), top.height)):
                yield partial(self.click, top.x + 2, top.y + place)
        yield from (partial(self.key, name) for name in ["enter", "escape", *"yn" * isinstance(screen, Confirm)])

    def spots(self, screen):
        found = {}
        for panel in screen.query(Panel):
            area = panel.content_region
            for y in range(area.height):
                for x in range(area.width):
                    if action := panel.action_at(x, y, 1):
                        what = (action.func, repr(action.args)) if isinstance(action, partial) else action
                        found.setdefault(what, (area.x + x, area.y + y))
        return list(found.values())

    def key(self, name):
        self.app.post_message(events.Key(name, None))

    def click(self, x, y):
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))

    async def use(self, control, after=1):
        self.app.clock.advance(after)
        control()
        for _ in range(2):
            await self.me.pilot.pause(0)

    def state(self):
        screen = self.app.screen
        typed = screen.field.value if isinstance(screen, Prompt) else None
        return len(self.acts), list(self.app.screen_stack), typed

    async def go(self, path):
        while self.app.screen is not self.app.room:
            await self.app.pop_screen()
        if self.app.room.view.is_asking:
            await self.use(partial(self.key, "escape"))
        for control in path:
            await self.use(control)

    def place(self):
        screen = self.app.screen
        return type(screen), getattr(screen, "_heading", ""), screen is self.app.room and screen.view.is_asking

    async def explore(self, path=()):
        self.visited.add(place := self.place())
        await self.me.pilot.pause()
        here = self.app.screen
        for control in list(self.controls()):
            if self.app.screen is not here or self.place() != place:
                await self.go(path)
                here = self.app.screen
            await self.use(control)
            once = self.state()
            self.count += 1
            await self.use(control, GAPS[self.count % 2])
            await self.me.wait(1)
            assert self.state() == once, f"{control} acted twice in {place}"
            assert self.app.ignored.startswith("Ignored: "), f"{control} in {place}"
            if self.place() not in self.visited and self.place()[1] not in self.skipped:
                await self.explore((*path, control))


@pytest.mark.slow
@pytest.mark.parametrize("view", [lobby, playing, calling, watching, entering, tally])
async def test_a_second_press_or_click_does_nothing_and_says_so(rooms, monkeypatch, view):
    monkeypatch.setattr("numerica_client.tui.input.guarded_app.NOTE_SECONDS", 3600)
    async with sit(await view(rooms)) as me:
        with monkeypatch.context() as patch:
            doubler = Doubler(me, patch, set() if view is lobby else SAME_IN_EVERY_VIEW)
            await doubler.explore()
        assert {"Menu", "People"} <= {title for _, title, _ in doubler.visited}
