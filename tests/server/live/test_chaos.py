"""Seeded chaos against a running hall, whose work pauses after every step while commits fail and its server stops."""

import asyncio
import json
import os
import random
from contextlib import suppress
from itertools import count
from types import SimpleNamespace

import pytest

from numerica_client.table.table import Table
from numerica_protocol.errors import Refusal
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_server import slices
from numerica_server.live import batch, checkpointing, commits, live_room, work_queue
from numerica_server.live.guest import Guest
from numerica_server.live.loading import load
from numerica_server.maintenance.archive_checks import check_result
from numerica_server.room import absentees, room, standings, state, tally, views
from numerica_server.room.events import read_events
from numerica_server.room.fold import apply
from numerica_server.store import checkpoints
from numerica_server.store.base import StoreError

SEEDS = int(os.environ.get("CHAOS_SEEDS", "12"))
STEPS, PEOPLE = 1200, 7
NO_LIMITS = {"message_burst": 10**6, "message_rate": 10**6}


@pytest.fixture
def tiny_steps(monkeypatch):
    async def with_no_thread(work):
        await asyncio.sleep(0)
        return work()

    # So that a seed always takes the same course.
    monkeypatch.setattr(checkpoints, "asyncio", SimpleNamespace(to_thread=with_no_thread))
    monkeypatch.setattr(work_queue, "perf_counter", count().__next__)
    monkeypatch.setattr(slices.slices, "__defaults__", (2,))
    for module, sizes in {
        work_queue: {"TURN_SECONDS": 1.5},
        live_room: {"FEW_SEATS": 2},
        batch: {"SLICE": 2},
        room: {"EVENTS_AT_ONCE": 2, "LAST_EVENTS_AT_ONCE": 2},
        commits: {"ROWS_AHEAD": 2},
        checkpointing: {"LEAST_EVENTS": 30, "EVENTS_A_SEAT": 1},
        absentees: {"GRACE_SECONDS": 0},
        tally: {"TOP_ROWS": 2},
        standings: {"TOP_ROWS": 2},
    }.items():
        for name, size in sizes.items():
            monkeypatch.setattr(module, name, size)


class Line:
    """A socket that hands each frame straight to its person."""

    address = "127.0.0.1"

    def __init__(self, person):
        self.person, self.guest, self.is_welcomed = person, Guest(self), False

    def send(self, text):
        if self.person.line is self:
            try:
                for message in m.read_frame(text):
                    self.person.hear(message)
            except Exception as error:  # The server would take it for a fault of its own, and carry on.
                self.person.chaos.faults.append(error)

    def seated(self):
        pass

    def close(self):
        if self.person.line is self:
            self.person.line = None
        asyncio.get_running_loop().call_soon(self.person.chaos.server.admission.hang_up, self.guest)


class Person:
    def __init__(self, chaos, number):
        self.chaos, self.name, self.token = chaos, f"Guest {number}", f"{number:032}"
        self.line = self.table = None

    @property
    def is_here(self):
        return self.line is not None and self.line.is_welcomed

    def connect(self, hello=None):
        self.line = Line(self)
        self.send(hello or c.Join(room=self.chaos.code, name=self.name, token=self.token))

    def send(self, command):
        if self.line:
            text = json.dumps(command) if isinstance(command, dict) else c.write_command(command)
            self.chaos.server.admission.receive(self.line.guest, text.encode())

    def send_unacked(self):
        for sent in list(self.table.pending.unacked):
            self.send(sent)

    def hear(self, message):
        if isinstance(message, m.Welcome):
            self.chaos.code, self.token, self.line.is_welcomed = message.room, message.token, True
            self.table = self.table or Table(message)
        if not self.is_here:
            if self.line:
                self.line.close()
            return
        self.check_is_stored(message, self.chaos.stored())
        self.table.apply(message)

    def check_is_stored(self, message, stored):
        match message:
            case m.Ack():
                assert stored.seats[self.table.me.seat].last_id >= message.id
            case m.Welcome():
                assert stored.seats[message.seat].last_id >= message.last_id
            case m.Call():
                assert stored.last_call >= message.call
                assert message.index == len(self.table.calls) + 1
            case m.Tally():
                assert (stored.match, len(stored.tallied)) >= (message.match, message.round)
                self.chaos.results.add(message.result)
            case m.Said():
                assert message in stored.chat


class Chaos:
    def __init__(self, stage, seed):
        self.stage, self.server, self.store, self.random = stage, stage.server, stage.store, random.Random(seed)
        self.code, self.faults, self.results = None, [], set()
        self.people = [Person(self, number) for number in range(PEOPLE)]
        self._stored, self._folded, self.troubles_at_a_pause = None, 0, 0

    @property
    def live(self):
        return self.server.rooms.running.get(self.code)

    def stored(self):
        self._stored, entries = self._stored or state.State(self.code), self.stage.kept[self.code].entries
        for entry in entries[self._folded :]:
            for event in read_events(entry):
                apply(self._stored, event)
        self._folded = len(entries)
        return self._stored

    async def step(self):
        weights = {self.play: 30, self.lead: 45, self.meddle: 3, self.wait: 3, self.drop: 1, self.come_back: 10}
        weights |= {self.stall: 1, self.fail: 1, self.heal: 8, self.lose_lease: 0.3, self.stop: 0.3}
        (action,) = self.random.choices(list(weights), list(weights.values()))
        if action in (self.fail, self.lose_lease, self.stop) and self.live:
            self.troubles_at_a_pause += self.live.work.is_half_done
        await action(self.random.choice(self.people))
        for _ in range(self.random.choice([0, 1, 2, 5, 30])):
            await asyncio.sleep(0)

    async def play(self, person):
        if person.is_here and (board := person.table.board):
            pending = person.table.pending
            with suppress(Refusal):
                for source, target in leaflet_moves(board):
                    pending.add(c.Move(source=source, target=target, **pending.stamp()))
                if self.random.random() < 0.1:
                    pending.add(c.Undo(**pending.stamp()))
            person.send_unacked()

    async def lead(self, _):
        for person in self.people:
            if person.is_here and person.table.can_draw and person.table.in_box:
                from_box = person.table.room.calling == "box"
                person.send(c.Draw(number=self.random.choice(sorted(person.table.in_box)) if from_box else None))
            elif person.is_here and (offer := person.table.offer("go_on")):
                person.send(person.table.command_for(offer, None, {}))
            elif person.is_here and person.table.offer("start", "next_round", "rematch"):
                person.send(c.Start())

    async def meddle(self, person):
        if not person.is_here:
            return
        person.send(c.Chat(text=f"{self.random.random()}"))
        host = next((each for each in self.people if each.is_here and each.table.is_host), person)
        seat, call = person.table.me.seat, host.table.call.call if host.table.call else 0
        commands = [
            {"type": "take_back", "call": call},
            {"type": "remove", "seat": seat},
            {"type": "restore", "seat": self.random.randint(1, PEOPLE)},
            {"type": "strike", "seat": seat, "struck": self.random.random() < 0.5},
            {"type": "hand_over", "role": "host", "seat": seat},
            {"type": "end_match"},
        ]
        host.send(*self.random.choices(commands, [3, 1, 6, 3, 3, 0.3]))

    async def wait(self, _):
        await self.stage.clock.advance(0.5)

    async def drop(self, person):
        if person.line:
            person.line.close()

    async def come_back(self, _):
        for person in self.people:
            if not person.line and self.random.random() < 0.6:
                person.connect()

    async def stall(self, _):
        self.store.stall()

    async def fail(self, _):
        self.store.error, self.store.lands = StoreError("the disk is full"), self.random.random() < 0.3

    async def heal(self, _):
        self.store.error = None
        self.store.go_on()
        if self.live and self.live.down:
            await self.wait(None)

    async def lose_lease(self, _):
        if self.live:
            self.live.lost()

    async def stop(self, _):
        self.store.go_on()
        await self.server.rooms.close()

    async def come_to_rest(self):
        await self.heal(None)
        for _ in range(100):
            await self.stage.clock.advance(0.25)
            await self.server.journal.flush()
            if self.server.admission._hello_tasks:
                continue
            live = self.live
            if not live or (live.work.is_idle and not (live.down or live.outbox.updates.outdated)):
                assert not live or not (live.outbox.batch or live._commits.under_way)
                return
        raise AssertionError("the room did not come to rest")

    async def check(self):
        """Everybody knows what a newcomer would be told by a room that was replayed from the store."""
        await self.come_to_rest()
        if self.faults:
            raise self.faults[0]
        assert (await load(self.store, self.code)).state == self.stored()
        if not self.live:
            return
        assert self.live.room.state == self.stored()
        fresh = room.Room(self.stored(), self.live.room.limits, None, self.live.room.now)
        fresh.presence, fresh.timers = self.live.room.presence, self.live.room.timers
        for table in [person.table for person in self.people if person.is_here]:
            view, board = views.welcome(fresh, table.me.seat, "", None).view, table.pending.stored
            assert (table.room, table.me, table.seats) == (view.room, view.me, view.seats)
            assert (table.calls, table.tally, table.offers) == (view.calls, view.tally, view.offers)
            assert (table.standings, list(table.chat)[-50:]) == (view.standings.rows, view.chat)
            assert (board and board.board) == (view.board and view.board.under(table.rules))
            assert not table.draws or table.ready == view.ready
            assert table.fairness != "broken"


@pytest.mark.parametrize("seed", [pytest.param(n, marks=[pytest.mark.slow] * (n != 3)) for n in range(SEEDS)])
async def test_a_hall_keeps_its_promises_at_every_pause(stage, tiny_steps, monkeypatch, seed):
    if seed % 2:
        monkeypatch.setattr(state, "TABLE_SIZE", 3)
    await stage.start(**NO_LIMITS)
    chaos = Chaos(stage, seed)
    settings = {"game": "junior", "beat": 0, "rounds": 2, "calling": ["auto", "box", "leader"][seed % 3]}
    settings |= {"partners": ["host", "off"][seed // 2 % 2], "deal": None if settings["calling"] == "box" else seed}
    chaos.people[0].connect(c.Create(name="Ada", settings=settings))
    await chaos.come_to_rest()
    for person in chaos.people[1:]:
        person.connect()
    await chaos.come_to_rest()
    for step in range(1, STEPS + 1):
        await chaos.step()
        if step % 40 == 0:
            await chaos.check()
    assert chaos.results
    assert chaos.troubles_at_a_pause
    for result in chaos.results:
        await check_result(stage.store, result)
    for person in chaos.people:
        await chaos.drop(person)
    await chaos.come_to_rest()
    assert not chaos.live or chaos.live.is_idle
