"""The store that several nodes share."""

import asyncio
import logging
from collections.abc import Collection, Sequence
from contextlib import aclosing
from typing import Any, Self

from psycopg.rows import TupleRow

from numerica_server.cluster.database import Database, cannot_open
from numerica_server.cluster.lease import Card, Lease, Term, deadline_of
from numerica_server.cluster.line import DatabaseTrouble, Line, taking_turns
from numerica_server.store.base import Damaged, Elsewhere, Entry, StoreError

log = logging.getLogger(__name__)

READ_AT_ONCE = 1000
PURGED_AT_ONCE, PURGE_SECONDS = 100, 60
NO_LEASE = "it has lost touch with its database"

# The fence. The lock lasts to the commit, so the lease cannot be ended, nor its epoch changed, under a write.
LEASED = "SELECT id FROM numerica.nodes WHERE id = %(id)s AND expires > clock_timestamp()"
AS_NODE = f"WITH me AS ({LEASED} FOR KEY SHARE)"
AS_WRITER = f"WITH me AS ({LEASED} AND epoch = %(epoch)s FOR KEY SHARE)"

CREATE = f"""{AS_NODE},
    made AS (INSERT INTO numerica.rooms (code, holder) SELECT %(code)s, id FROM me ON CONFLICT DO NOTHING RETURNING 1)
    SELECT EXISTS (SELECT FROM made) FROM me"""
HOLD = f"""{AS_NODE}
    UPDATE numerica.rooms SET holder = me.id, used = now() FROM me
    WHERE code = %(code)s AND (holder IS NULL OR holder = me.id) RETURNING 1"""
# An entry that follows none gets no number, and fails. A standby that took over may lack the latest commits.
APPEND = f"""{AS_WRITER},
    held AS (
        SELECT entry.* FROM me, unnest(%(codes)b::text[], %(numbers)b::integer[], %(events)b::bytea[],
            %(in_play)b::boolean[]) AS entry (code, number, events, in_play)
        WHERE me.id = (SELECT holder FROM numerica.rooms WHERE code = entry.code)),
    marked AS (
        UPDATE numerica.rooms SET in_play = (SELECT in_play FROM held WHERE code = rooms.code), used = now()
        WHERE code = ANY (ARRAY (SELECT code FROM held WHERE in_play IS NOT NULL)))
    INSERT INTO numerica.journal
    SELECT code, CASE number WHEN 1 THEN 1
        ELSE (SELECT number + 1 FROM numerica.journal WHERE code = held.code AND number = held.number - 1) END, events
    FROM held RETURNING code"""
RELEASE = f"""{AS_WRITER}
    UPDATE numerica.rooms SET holder = NULL, used = now() FROM me
    WHERE code = ANY (%(codes)b::text[]) AND holder = me.id"""
NEW_EPOCH = "UPDATE numerica.nodes SET epoch = greatest(epoch, %(epoch)s) WHERE id = %(id)s"
HOLDER = """
    SELECT holder, host, port, key, certificate
    FROM numerica.rooms LEFT JOIN numerica.nodes ON id = holder WHERE code = %(code)s"""
READ = """
    SELECT number, events FROM numerica.journal WHERE code = %(code)s AND number > %(after)s::integer
    ORDER BY number LIMIT %(most)s::integer"""
PURGE = """
    WITH old AS (
        SELECT code FROM numerica.rooms
        WHERE holder IS NULL AND NOT in_play AND used <= now() - make_interval(secs => least(%(seconds)s, 1e10))
        LIMIT %(most)s FOR UPDATE SKIP LOCKED),
    emptied AS (DELETE FROM numerica.journal WHERE code = ANY (ARRAY (SELECT code FROM old)))
    DELETE FROM numerica.rooms WHERE code = ANY (ARRAY (SELECT code FROM old)) RETURNING 1"""


class PostgresStore:
    """It keeps three lines, so that neither a commit nor the lease waits for rooms that are being loaded."""

    def __init__(self, database: Database, lease_seconds: float, card: Card | None) -> None:
        self._database, self._seconds = database, deadline_of(lease_seconds)
        self._lines = [Line(database, self._seconds) for _ in range(3)]
        self._for_writes, self._for_rooms, for_lease = self._lines
        self.lease = Lease(for_lease, lease_seconds, card)
        self._writing = asyncio.Lock()
        self._in_doubt = False
        """A write has gone unanswered, and could still land."""

    @classmethod
    async def open(cls, database: Database, lease_seconds: float, card: Card | None = None) -> Self:
        """The database must have its tables: see `schema.prepare`."""
        store = cls(database, lease_seconds, card)
        try:
            await store.lease.take()
        except DatabaseTrouble as trouble:
            await store._hang_up()
            raise cannot_open(trouble.cause) from None
        return store

    def holds(self, code: str) -> bool:
        term = self.lease.term
        return term is not None and code in term.rooms

    async def holder(self, code: str) -> Card | None:
        """The other node that holds a room, if one does."""
        term = self._term()
        for holder, *card in await self._for_rooms.run(HOLDER, {"code": code}):
            if holder != term.id and card[0] is not None:
                return Card(*card)
        return None

    async def create(self, code: str) -> bool:
        term = self._term()
        for (made,) in await self._for_rooms.run(CREATE, {"id": term.id, "code": code}):
            if made:
                term.rooms.add(code)
            return bool(made)
        raise StoreError(NO_LEASE)

    async def hold(self, code: str) -> bool:
        term = self._term()
        await self._settle()
        # Looking first, since asking for another node's room is common and should write nothing.
        found = await self._for_rooms.run(HOLDER, {"code": code})
        if not found:
            return False
        if found[0][0] not in (None, term.id) or not await self._for_rooms.run(HOLD, {"id": term.id, "code": code}):
            raise Elsewhere
        term.rooms.add(code)
        return True

    async def read(self, code: str) -> list[str]:
        await self._settle()
        entries: list[str] = []
        # In pages, so that no room is too long to be read within a call's deadline.
        while True:
            rows = await self._for_rooms.run(READ, {"code": code, "after": len(entries), "most": READ_AT_ONCE})
            try:
                entries += [events.decode() for _, events in rows]
            except UnicodeDecodeError:
                raise Damaged("an entry is not text") from None
            if rows and rows[-1][0] != len(entries):
                raise Damaged("an entry is missing")
            if len(rows) < READ_AT_ONCE:
                return entries

    async def append(self, entries: Sequence[Entry]) -> Collection[str]:
        columns = {
            "codes": [entry.code for entry in entries],
            "numbers": [entry.number for entry in entries],
            "events": [entry.events.encode() for entry in entries],
            "in_play": [entry.in_play for entry in entries],
        }
        stored = await self._write(APPEND, columns)
        return {entry.code for entry in entries}.difference(code for (code,) in stored)

    async def release(self, codes: Collection[str]) -> None:
        if term := self.lease.term:
            term.rooms.difference_update(codes)
            await self._write(RELEASE, {"codes": list(codes)})

    async def purge(self, seconds: float) -> int:
        """On a line of its own, since it may be slow and nobody waits for it."""
        async with aclosing(Line(self._database, PURGE_SECONDS)) as line:
            return len(await line.run(PURGE, {"seconds": float(seconds), "most": PURGED_AT_ONCE}))

    async def check(self) -> None:
        self._term()
        await self._write(NEW_EPOCH, {})

    async def close(self) -> None:
        try:
            await self.lease.give_up()
        finally:
            await self._hang_up()

    def _term(self) -> Term:
        if term := self.lease.term:
            return term
        raise StoreError(NO_LEASE)

    async def _write(self, statement: str, values: dict[str, Any]) -> list[TupleRow]:
        """Appends and releases take effect in the order in which they were asked for, or never."""
        term = self.lease.term
        if term is None:
            return []
        async with taking_turns(self._writing, self._seconds):
            await self._end_doubt()
            try:
                return await self._for_writes.run(statement, values | {"id": term.id, "epoch": term.epoch})
            except BaseException as error:
                self._in_doubt = True
                if isinstance(error, DatabaseTrouble):
                    log.warning("a commit failed: %s", error.cause)
                raise

    async def _settle(self) -> None:
        """So that what is read back after a failed commit is the last word on it."""
        if self._in_doubt:
            async with taking_turns(self._writing, self._seconds):
                await self._end_doubt()

    async def _end_doubt(self) -> None:
        """A new epoch waits for the unanswered write if that has begun, and fences it out if it has not."""
        if self._in_doubt:
            term = self._term()
            await self._for_writes.run(NEW_EPOCH, {"id": term.id, "epoch": term.epoch + 1})
            term.epoch += 1
            self._in_doubt = False

    async def _hang_up(self) -> None:
        for line in self._lines:
            await line.aclose()
