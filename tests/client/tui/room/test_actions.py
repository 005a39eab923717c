"""In seeded rooms, every key and menu of every seat is followed to its end, and what it would send is noted.

Nothing is drawn, so that many situations can be covered.
"""

import random
from contextlib import suppress
from types import SimpleNamespace

import pytest
from textual._context import active_app

from numerica_client.front_end import RoomInfo
from numerica_client.tui.app import RoomApp
from numerica_client.tui.input.guarded_app import MOVING_KEYS
from numerica_client.tui.review.screen import ReviewScreen
from numerica_client.tui.review.solution import SolutionScreen
from numerica_client.tui.widgets.menu import Menu
from numerica_client.tui.widgets.prompt import Prompt
from numerica_protocol.actions.table import ACTIONS
from numerica_protocol.errors import NumericaError, Refusal
from tests.support.offers import commands_offered
from tests.support.room_driver import RoomDriver

TYPED = ("1", "7 7 7 7")
RARE = {"go_on": 0, "end_match": 0.2, "leave": 0, "make_host": 0.2, "remove": 0.4, "save_record": 0, "save_csv": 0}


class Explorer:
    """Stands in for the connection, and for the app's screen stack and workers."""

    def __init__(self, table, monkeypatch):
        self.table, self.reached, self.opened, self.jobs = table, set(), [], []
        self.link = SimpleNamespace(status=SimpleNamespace(state="down"))
        self.app = app = RoomApp(self, RoomInfo("http://127.0.0.1/KWTBR"))
        app.push_screen, app.run_worker = self.opened.append, self.jobs.append
        app.exit = lambda choice: choice == "leave" and self.reached.add(("leave", None))
        app.guard = app.session.guard = SimpleNamespace(was_seen=lambda call: True, screen_changed=lambda: None)
        monkeypatch.setattr("numerica_client.tui.room.actions.save_export", self.save)

    def listen(self, listener):
        return None

    def play(self, *move):
        raise NumericaError("Moves are not offers.")

    finish = lift_all = play

    def undo(self):
        if self.table.offer("rewind"):
            self.reached.add(("rewind", None))

    async def save(self, connection, kind, report):
        self.reached.add((f"save_{kind}", None))

    async def perform(self, offer, seat=None, **values):
        self.reached.add((offer.action, seat))
        if offer.action == "configure":
            self.reached |= {("setting", name) for name in values["settings"]}

    async def explore(self):
        token = active_app.set(self.app)
        for key in list(self.app.room.keys()):
            if not MOVING_KEYS.intersection(key.names.split()):
                await self.follow(key.action)
            if self.app.room.view.is_asking:
                for name in ("1", "enter", "escape"):
                    with suppress(NumericaError):
                        await self.follow(getattr(self.app.room._key_for(name), "action", self.play))
        active_app.reset(token)
        return self.reached

    async def follow(self, action):
        with suppress(NumericaError):
            action()
        while self.jobs:
            await self.jobs.pop()
        screen = self.opened.pop() if self.opened else None
        if isinstance(screen, Menu):
            for choice in screen._choices:
                await self.follow(choice.action)
        elif isinstance(screen, Prompt):
            for typed in TYPED:
                with suppress(NumericaError):
                    screen._check(typed)
                    await screen._accept(typed)
        elif isinstance(screen, ReviewScreen | SolutionScreen):
            await self.follow(screen.on_mount)


def offered(table):
    settings = {asked.name for asked in table.setting_inputs}
    for offer in table.offers:
        seats = [None] if offer.seats is None else offer.seats + [table.me.seat] * offer.me
        yield from ((offer.action, seat) for seat in seats)
        yield from (("setting", name) for name in offer.settings or () if name in settings)


def situations(seed):
    """A room in which offers are taken at random, and calls are hurried through."""
    chance = random.Random(seed)
    calling = ("box", "leader", "auto")[seed % 3]
    room = RoomDriver(("player", "caller")[seed % 2], seed=seed, game="junior", calling=calling, rounds=2, hints=True)
    room.host.send("configure", settings={"partners": "players"})
    room.host.send("add_seat", name="Gran")
    room.join("Bo"), room.join("Di", "watcher"), room.join("Ed").drop()
    while True:
        yield room
        host = room.people[room.state.host]
        if host.table.phase == "playing" and chance.random() < 0.6:
            for _ in range(chance.choice([2, 28])):
                take(room, room.people.get(room.state.round.leader, host), "draw", chance)
                take(room, host, "go_on", chance)
                room.wait(1)
        elif chance.random() < 0.5:
            take(room, host, chance.choice(["enter", "skip_entries"]), chance)
            for action in ("start", "next_round", "rematch", "resume"):
                if chance.random() < 0.5:
                    take(room, host, action, chance)
        else:
            actions = [offer.action for offer in host.table.offers if offer.action not in ("configure", "preset")]
            take(room, host, chance.choices(actions, [RARE.get(action, 1) for action in actions])[0], chance)


def take(room, person, action, chance):
    if offer := person.table.offer(action):
        command = chance.choice(commands_offered(offer, person.table, chance))
        with suppress(Refusal):
            person.send(command.pop("type"), **command)


@pytest.mark.slow
async def test_keys_and_menus_reach_exactly_what_is_offered(monkeypatch):
    seen, covered = set(), set()
    for seed in range(6):
        for _, room in zip(range(40), situations(seed), strict=False):
            for person in room.people.values():
                wanted = frozenset(offered(person.table))
                actions = frozenset(action for action, _ in wanted)
                if actions not in seen:
                    seen.add(actions)
                    assert await Explorer(person.table, monkeypatch).explore() == wanted, (seed, person.table.phase)
                    covered |= actions
    assert {action.name for action in ACTIONS} - covered == {"rewind"}, "which only a solo player has"
