"""A whole server in the test's loop, with its time and its store in the test's hands."""

import asyncio
import logging
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import fields

from numerica_server.config import Config
from numerica_server.limits import Limits
from numerica_server.server import Server
from numerica_server.store.memory import MemoryStore
from tests.support.loop_clock import stopped_clock
from tests.support.wires import Wire

ORDER = [2, 1, *range(3, 14), *[*range(1, 14)] * 3]
"""The 2 must wait in a column, and can be lifted on the second call."""


class ShakyStore:
    """Passes everything on to a real store, until a test makes its commits slow or has them fail."""

    def __init__(self, store):
        self.real = store
        self.commits, self.reads = [], []
        self.error = None
        self.lands = False
        """Whether a commit that raises `error` is stored all the same."""
        self._open, self._reached = asyncio.Event(), asyncio.Event()
        self._open.set()

    def __getattr__(self, name):
        return getattr(self.real, name)

    def stall(self):
        self._open.clear()
        self._reached.clear()

    async def stalled(self):
        await self._reached.wait()

    def go_on(self):
        self._open.set()

    async def append(self, entries):
        self.commits.append(list(entries))
        self._reached.set()
        await self._open.wait()
        left_out = await self.real.append(entries) if self.lands or not self.error else ()
        if self.error:
            raise self.error
        return left_out

    async def check(self):
        if self.error:
            raise self.error

    async def read(self, code, after=0):
        self.reads.append(code)
        return await self.real.read(code, after)


class Stage:
    def __init__(self, clock, kept=None):
        self.clock = clock
        self.kept = {} if kept is None else kept
        """The memory store's rooms, which outlast a restart."""
        self.port = 0
        self.exits = AsyncExitStack()
        self._running, self._wires = AsyncExitStack(), []

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    async def start(self, store=None, **settings):
        """Stops the server first if it runs. The settings are those of Config and of Limits."""
        await self.clock.run(self.stop())
        limits = Limits(**{each.name: settings.pop(each.name) for each in fields(Limits) if each.name in settings})
        self.store = ShakyStore(store or MemoryStore(self.kept))
        self.server = await self._running.enter_async_context(Server(Config(limits=limits, **settings), self.store))
        self.port = await self.server.listen("127.0.0.1", self.port)

    async def stop(self):
        await self._running.aclose()

    async def neighbour(self):
        """Another server on the same store."""
        other = Stage(self.clock, self.kept)
        self.exits.push_async_callback(other.close)
        await other.start()
        return other

    async def wire(self, port=None, **options):
        self._wires.append(await Wire.open(f"ws://127.0.0.1:{port or self.port}/ws", **options))
        return self._wires[-1]

    async def answer(self, kind, **hello):
        """What a new socket hears to that hello."""
        return await (await self.wire()).hello(kind, **hello)

    async def seated(self, kind, port=None, **hello):
        wire = await self.wire(port)
        answer = await wire.hello(kind, **hello)
        assert answer["type"] == "welcome", answer
        return wire

    async def host(self, **settings):
        return await self.seated("create", name="Ada", settings={"order": ORDER, "beat": 0, **settings})

    async def join(self, host, name="Bo", **hello):
        return await self.seated("join", room=host.room, name=name, **hello)

    async def resume(self, wire, port=None):
        return await self.seated("resume", port, room=wire.room, token=wire.token)

    async def playing(self, **settings):
        """Ada and Bo, each with the 2 of the first call in hand and nothing unread."""
        ada = await self.host(**settings)
        bo = await self.join(ada)
        await ada.do("start")
        await self.clock.advance(1)
        await ada.catch_up()
        await bo.catch_up()
        return ada, bo

    async def close(self):
        self.store.go_on()
        await self.exits.aclose()
        for wire in self._wires:
            await wire.drop()
        await self.stop()


async def play_out(host, first_call=1):
    """Have the rest of a round placed for everybody. Returns the tally."""
    for call in range(first_call, len(ORDER) + 1):
        await host.send("go_on", call=call)
    return await host.next("tally")


@asynccontextmanager
async def staged(caplog):
    """A test that expects a traceback in the log takes it out with `caplog.clear()`."""
    caplog.set_level(logging.DEBUG, "numerica_server")
    with stopped_clock() as clock:
        stage = Stage(clock)
        await stage.start()
        try:
            yield stage
        finally:
            await stage.close()
    assert not [record.getMessage() for record in [*caplog.get_records("call"), *caplog.records] if record.exc_info]
