"""Group commit: whatever all rooms have done while the last commit was under way goes into the next."""

import asyncio
import logging
from collections.abc import Collection, Coroutine, Iterable, Iterator
from contextlib import suppress
from math import inf
from time import perf_counter
from typing import Protocol

from numerica_server.live.batch import Batch
from numerica_server.live.loading import Loaded, load
from numerica_server.live.timer import GRAIN
from numerica_server.metric_counts import COUNTS
from numerica_server.store.base import Store, StoreError

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
BUSY_GUESTS = 200
GATHER_A_COMMAND, GATHER_SECONDS = 0.0002, 0.02
"""A commit costs as much CPU as ten moves, so a busy server spaces its commits by the commands in the last one.

Below 5,000 commands a second that dies away, and nothing waits. Above, it grows to the second of these.
"""
ENOUGH_ROOMS = 30
"""To be worth a commit without waiting for more."""


class Journalled(Protocol):
    code: str

    def take_batch(self) -> Batch | None: ...

    def stored(self, batch: Batch) -> None: ...

    def not_stored(self, batch: Batch, cause: str) -> None: ...

    def lost(self) -> None: ...

    def fault(self) -> None:
        """One of the above has raised the error that is being handled."""


class Journal:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.trouble: str | None = None
        """Why the last commit failed, if it did."""
        self.guests = 0
        """How many sockets are seated in all rooms."""
        self._loop = asyncio.get_running_loop()
        self._next_at = -inf
        self._go = asyncio.Event()
        self._waiting: dict[Journalled, None] = {}
        self._writer: asyncio.Task[None] | None = None
        self._committing = asyncio.Lock()
        self._background: set[asyncio.Task[None]] = set()

    def commit_soon(self, room: Journalled) -> None:
        self._waiting[room] = None
        if len(self._waiting) == ENOUGH_ROOMS:
            self.hurry()
        if self._writer is None:
            self._writer = asyncio.create_task(self._write())

    def hurry(self) -> None:
        """Begin the next commit as soon as it can be."""
        self._go.set()

    async def flush(self) -> None:
        while self._writer or self._background:
            await asyncio.wait([self._writer] if self._writer else self._background)

    async def settled(self) -> None:
        """Wait out the commit that is under way, if any. Unlike `flush`, this ends on a busy server too."""
        async with self._committing:
            pass

    async def try_again(self) -> None:
        """After a failure, so that a server to which no more players are sent still finds out that it is well."""
        if self.trouble is not None:
            with suppress(StoreError):
                await self.store.check()
                self._note(None)

    async def load_when_well(self, code: str) -> Loaded:
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            with suppress(StoreError):
                return await load(self.store, code)

    def in_background(self, writing: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """For a write that no room waits for."""
        self._background.add(task := asyncio.create_task(writing))
        task.add_done_callback(self._background.discard)
        return task

    def close(self) -> None:
        for task in self._background:
            task.cancel()

    async def _write(self) -> None:
        try:
            while self._waiting:
                await self._gather()
                rooms, self._waiting = self._waiting, {}
                async with self._committing:
                    batches = list(_batches(rooms))
                    commands = sum(len(batch.asked) for _, batch in batches)
                    self._next_at = self._loop.time() + min(commands * GATHER_A_COMMAND, GATHER_SECONDS)
                    await self._commit(batches)
        finally:
            self._writer = None

    async def _gather(self) -> None:
        if self.guests >= BUSY_GUESTS and self._next_at > self._loop.time() + GRAIN and not self._go.is_set():
            timer = self._loop.call_at(self._next_at, self._go.set)
            await self._go.wait()
            timer.cancel()
        self._go.clear()

    async def _commit(self, batches: list[tuple[Journalled, Batch]]) -> None:
        lost: Collection[str] = ()
        trouble = None
        if entries := [batch.entry for _, batch in batches if batch.entry]:
            began = perf_counter()
            try:
                lost = await self.store.append(entries)
            except StoreError as error:
                trouble = str(error)
            except Exception:
                log.exception("a commit failed")
                trouble = "a fault in the store"
            COUNTS.commits.add(perf_counter() - began)
            COUNTS.failed_commits += trouble is not None
            self._note(trouble)
        for room, batch in batches:
            try:
                if room.code in lost or not self.store.holds(room.code):
                    room.lost()
                elif trouble is not None and batch.entry:
                    room.not_stored(batch, trouble)
                else:
                    room.stored(batch)
            except Exception:
                room.fault()

    def _note(self, trouble: str | None) -> None:
        if trouble is not None and self.trouble is None:
            log.error("cannot store: %s", trouble)
        elif trouble is None and self.trouble is not None:
            log.info("storing again")
        self.trouble = trouble


def _batches(rooms: Iterable[Journalled]) -> Iterator[tuple[Journalled, Batch]]:
    for room in rooms:
        try:
            if batch := room.take_batch():
                yield room, batch
        except Exception:
            room.fault()
