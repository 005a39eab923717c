"""The store that several nodes share."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple, Self

from psycopg.rows import TupleRow

from numerica_server.cluster import queries
from numerica_server.cluster.database_connection import DatabaseConnection, DatabaseError, lock_within
from numerica_server.cluster.database_url import DatabaseUrl, cannot_open
from numerica_server.cluster.lease import Lease, NodeInfo, Term, deadline_of, patience_of
from numerica_server.store.base import Damaged, Entry, Expired, HeldElsewhere, StoreError, rows_in
from numerica_server.store.batching import Batcher
from numerica_server.store.migrations import steps
from numerica_server.store.purging import erase_gone_rooms
from numerica_server.store.sql import WITH_EVENTS, Dialect, Values, in_dialect

log = logging.getLogger(__name__)

ROOMS_AT_ONCE, PAGES_AT_ONCE, READ_AT_ONCE = 500, 25, 1000
ARCHIVE_SECONDS = 15
NO_LEASE = "it has lost touch with its database"

Page = tuple[int, list[bytes]]
"""The number of its last entry, and the events of each."""


class Holding(NamedTuple):
    holder: int | None
    info: NodeInfo | None
    """How to reach the holder."""
    has_expired: bool


class PostgresStore:
    """It keeps four connections, so that commits, the lease, rooms and the archive never wait for each other."""

    dialect: Dialect = "postgres"

    def __init__(
        self,
        database: DatabaseUrl,
        lease_seconds: float,
        info: NodeInfo | None,
        on_lapse: Callable[[], None],
        archive_seconds: float = ARCHIVE_SECONDS,
    ) -> None:
        self._database, self._seconds = database, patience_of(lease_seconds)
        self._for_writes, self._for_rooms = (DatabaseConnection(database, self._seconds) for _ in range(2))
        for_lease = DatabaseConnection(database, deadline_of(lease_seconds))
        self._for_archive = DatabaseConnection(database, archive_seconds)
        self._connections = self._for_writes, self._for_rooms, for_lease, self._for_archive
        self.lease = Lease(for_lease, lease_seconds, info, on_lapse)
        self._creations = Batcher(self._create, ROOMS_AT_ONCE)
        self._holders = Batcher(self._find_holders, ROOMS_AT_ONCE)
        self._takeovers = Batcher(self._take, ROOMS_AT_ONCE)
        self._pages = Batcher(self._read_pages, PAGES_AT_ONCE)
        self._writing = asyncio.Lock()
        self._in_doubt = False
        """A write has gone unanswered, and could still land."""

    @classmethod
    async def open(
        cls,
        database: DatabaseUrl,
        lease_seconds: float,
        info: NodeInfo | None = None,
        on_lapse: Callable[[], None] = lambda: None,
    ) -> Self:
        """The database must have its tables: see `schema.prepare`."""
        store = cls(database, lease_seconds, info, on_lapse)
        try:
            await store.lease.take()
        except DatabaseError as trouble:
            await store.disconnect()
            raise cannot_open(trouble.cause) from None
        return store

    def holds(self, code: str) -> bool:
        term = self.lease.term
        return term is not None and code in term.rooms

    async def holder(self, code: str) -> NodeInfo | None:
        """The other node that holds a room, if one does."""
        term = self._term()
        holding = await self._holders.ask(code)
        return holding.info if holding and holding.holder != term.id else None

    async def create(self, code: str) -> bool:
        # The ticket tells apart two who ask for one code together.
        return bool(await self._creations.ask((code, object())))

    async def hold(self, code: str) -> bool:
        term = self._term()
        await self._settle()
        # Looking first, since asking for another node's room is common and should write nothing.
        holding = await self._holders.ask(code)
        if holding is None:
            return False
        if holding.has_expired:
            raise Expired
        if (holding.holder or await self._takeovers.ask(code)) != term.id:
            raise HeldElsewhere
        term.rooms.add(code)
        return True

    async def read(self, code: str, after: int = 0) -> list[str]:
        await self._settle()
        entries: list[str] = []
        # In pages, so that no room is too long to be read within a call's deadline.
        while page := await self._pages.ask((code, after + len(entries))):
            last, events = page
            try:
                entries += [each.decode() for each in events]
            except UnicodeDecodeError:
                raise Damaged("an entry is not text") from None
            if last != after + len(entries):
                raise Damaged("an entry is missing")
            if len(events) < READ_AT_ONCE:
                break
        return entries

    async def append(self, entries: Sequence[Entry]) -> Collection[str]:
        columns = {
            "codes": [entry.code for entry in entries],
            "numbers": [entry.number for entry in entries],
            "events": [entry.events.encode() for entry in entries],
            "in_play": [entry.in_play for entry in entries],
        }
        if any(entry.rows for entry in entries):
            rows = {table.name: rows_in(entries, table) for table in WITH_EVENTS}
            stored = await self._write(queries.APPEND_AND_ARCHIVE, {**columns, **rows})
        else:
            stored = await self._write(queries.APPEND, columns)
        return {entry.code for entry in entries}.difference(code for (code,) in stored)

    async def release(self, codes: Collection[str]) -> None:
        if term := self.lease.term:
            term.rooms.difference_update(codes)
            await self._write(queries.RELEASE, {"codes": list(codes)})

    async def purge(self, seconds: float, *, unfinished: bool = False) -> int:
        values = {"seconds": float(seconds), "now": time.time()}
        marked = await self._for_archive.run(queries.mark_gone(unfinished=unfinished), values)
        await erase_gone_rooms(self)
        return len(marked)

    async def select(self, statement: str, values: Values) -> list[tuple[Any, ...]]:
        return await self._for_archive.run(in_dialect("postgres", statement), values)

    change = select

    async def check(self) -> None:
        self._term()
        await self._write(queries.NEW_EPOCH, {})

    async def close(self) -> None:
        try:
            await self.lease.give_up()
        finally:
            await self.disconnect()

    async def disconnect(self) -> None:
        for each in self._connections:
            await each.aclose()

    def _term(self) -> Term:
        if term := self.lease.term:
            return term
        raise StoreError(NO_LEASE)

    async def _create(self, requests: list[tuple[str, object]]) -> dict[tuple[str, object], bool]:
        term, tickets = self._term(), dict(requests)
        rows = await self._for_rooms.run(queries.CREATE, {"id": term.id, "codes": sorted(tickets)})
        if not rows:
            raise StoreError(NO_LEASE)
        [(made,)] = rows
        term.rooms.update(made)
        return {(code, tickets[code]): True for code in made}

    async def _find_holders(self, codes: list[str]) -> dict[str, Holding]:
        rows = await self._for_rooms.run(queries.HOLDERS, {"codes": codes})
        return {code: Holding(holder, NodeInfo(*info) if info[0] else None, gone) for code, holder, gone, *info in rows}

    async def _take(self, codes: list[str]) -> dict[str, int]:
        me, version = self._term().id, len(steps("postgres"))
        taken = await self._for_rooms.run(queries.HOLD, {"id": me, "codes": codes, "format": version})
        return {code: me for (code,) in taken}

    async def _read_pages(self, starts: list[tuple[str, int]]) -> dict[tuple[str, int], Page]:
        codes, after = map(list, zip(*starts, strict=True))
        rows = await self._for_rooms.run(queries.READ, {"codes": codes, "after": after, "most": READ_AT_ONCE})
        return {(code, start): (last, events) for code, start, last, events in rows}

    async def _write(self, statement: str, values: dict[str, Any]) -> list[TupleRow]:
        """Appends and releases take effect in the order in which they were asked for, or never."""
        term = self.lease.term
        if term is None:
            return []
        async with lock_within(self._writing, self._seconds):
            await self._end_doubt()
            try:
                return await self._for_writes.run(statement, values | {"id": term.id, "epoch": term.epoch})
            except BaseException as error:
                self._in_doubt = True
                if isinstance(error, DatabaseError):
                    log.warning("a commit failed: %s", error.cause)
                raise

    async def _settle(self) -> None:
        """So that what is read back after a failed commit is the last word on it."""
        if self._in_doubt:
            async with lock_within(self._writing, self._seconds):
                await self._end_doubt()

    async def _end_doubt(self) -> None:
        """A new epoch waits for the unanswered write if that has begun, and fences it out if it has not."""
        if self._in_doubt:
            term = self._term()
            await self._for_writes.run(queries.NEW_EPOCH, {"id": term.id, "epoch": term.epoch + 1})
            term.epoch += 1
            self._in_doubt = False
