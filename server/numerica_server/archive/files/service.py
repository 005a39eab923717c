"""Files for whoever asks. Each is built once, and a large one in a worker process."""

import asyncio
import hashlib
import hmac
import json
from collections import OrderedDict
from dataclasses import dataclass
from weakref import WeakValueDictionary

from numerica_protocol.errors import Refusal
from numerica_server.archive.files.building import Form, build
from numerica_server.archive.files.source import Source, read_source
from numerica_server.room.export import Ticket
from numerica_server.room.room import FileWanted
from numerica_server.store.base import Store
from numerica_server.strategy.worker_pool import WorkerPool

SMALL_SOURCE = 20_000
"""Characters of boards, or about a hundred. So few are built in less time than it takes to hand them on."""
KEPT_BYTES, KEPT_FILES = 64 * 2**20, 1000
IDLE_SECONDS = 120
"""After so long with nothing asked for, the kept files and the worker are let go."""
AT_ONCE = 2
"""At each stage of a file. The rest of a hall waits its turn, and so keeps neither the loop nor the store busy."""
NICENESS = 5
FROZEN_SECONDS = 30
"""Writing out the largest record is one long call, during which the worker cannot report."""
NO_TICKET = "That ticket is not good here, or is too old. Ask the room for another."

Key = tuple[FileWanted, Form, bytes]


@dataclass(frozen=True)
class Built:
    name: str
    data: bytes


class Files:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._checks, self._look_ups, self._readings, self._small_builds = (
            asyncio.Semaphore(AT_ONCE) for _ in range(4)
        )
        self._pool: WorkerPool | None = None
        self._building: dict[Key, asyncio.Task[Built]] = {}
        self._built: WeakValueDictionary[Key, Built] = WeakValueDictionary()
        """Those that are kept, and any that are still being sent."""
        self._kept: OrderedDict[Key, Built] = OrderedDict()
        self._kept_bytes = 0
        self._idle: asyncio.TimerHandle | None = None

    async def get(self, wanted: FileWanted, *, as_frame: bool = False) -> Built:
        """Raises a Refusal, which is `not_found` if the archive has no such result, or a StoreError."""
        async with self._look_ups:
            outline = await read_source(self._store, wanted.result, wanted.seats, with_boards=False)
            await asyncio.sleep(0)
        if json.loads(outline.heading)["round"] < wanted.rounds:
            raise Refusal("not_found", "The archive does not have all of that match's rounds.")
        # Whatever outdates a file changes its outline, even when another server does it. So nothing has to tell us.
        boards = sum(map(int, outline.boards))
        version = hashlib.sha256(f"{outline.ended} {outline.heading} {outline.rows} {boards}".encode()).digest()
        wanted = wanted._replace(rounds=0, separator=wanted.separator if wanted.format == "csv" else ",")
        key = wanted, Form(wanted.format, wanted.separator, as_frame), version
        self._let_go_later()
        if built := self._built.get(key):
            return built
        if key not in self._building:
            self._building[key] = asyncio.create_task(self._build_and_keep(key))
        return await asyncio.shield(self._building[key])

    async def build(self, source: Source, form: Form) -> Built:
        if sum(map(len, source.boards)) <= SMALL_SOURCE:
            async with self._small_builds:
                await asyncio.sleep(0)
                return Built(*build(source, form))
        self._let_go_later()
        self._pool = self._pool or WorkerPool(1, NICENESS, frozen_seconds=FROZEN_SECONDS)
        try:
            return Built(*await asyncio.wrap_future(self._pool.submit(build, source, form)))
        except Refusal:
            raise Refusal("unavailable", "The server was interrupted while it built that file. Try again.") from None

    async def check(self, text: str, now: float) -> Ticket:
        """Raises a Refusal unless the match's room has signed it lately."""
        ticket = Ticket.read(text)
        async with self._checks:
            found = await self._store.select("SELECT data FROM @results WHERE id = :id", {"id": ticket.result})
        key = json.loads(found[0][0]).get("ticket_key") if found else None
        if not key or not hmac.compare_digest(ticket.signed(key), text) or ticket.expires < now:
            raise Refusal("not_found", NO_TICKET)
        return ticket

    def close(self) -> None:
        for task in self._building.values():
            task.cancel()
        if self._idle:
            self._idle.cancel()
        if self._pool:
            self._pool.close()
        self._pool, self._kept, self._kept_bytes = None, OrderedDict(), 0

    async def _build_and_keep(self, key: Key) -> Built:
        wanted, form, _ = key
        try:
            async with self._readings:
                source = await read_source(self._store, wanted.result, wanted.seats)
            self._built[key] = built = await self.build(source, form)
        finally:
            del self._building[key]
        if len(built.data) <= KEPT_BYTES:
            self._kept[key] = built
            self._kept_bytes += len(built.data)
        while self._kept_bytes > KEPT_BYTES or len(self._kept) > KEPT_FILES:
            self._kept_bytes -= len(self._kept.popitem(last=False)[1].data)
        return built

    def _let_go_later(self) -> None:
        if self._idle:
            self._idle.cancel()
        self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._let_go)

    def _let_go(self) -> None:
        if self._building:
            self._let_go_later()
        else:
            self.close()
