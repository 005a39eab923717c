"""The default store: one SQLite file, worked on by one thread so that the event loop never waits for the disk."""

import asyncio
import json
import sqlite3
import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext, suppress
from pathlib import Path
from typing import Any, Self, TypeVar, TypeVarTuple

from numerica_server.store import purging, sqlite_archive
from numerica_server.store.base import Damaged, Entry, Expired, HeldElsewhere, StoreError
from numerica_server.store.folders import make_folder
from numerica_server.store.process_locks import ProcessLocks
from numerica_server.store.sql import Dialect, Values, in_dialect, many_rows
from numerica_server.store.sqlite_archive import ROWS_A_STATEMENT, padded
from numerica_server.store.sqlite_file import APPLICATION_ID, BUSY_SECONDS, connect, merge_recent, transaction
from numerica_server.store.wal import checkpoint_if_due

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

FEW_ROOMS = 3
"""A commit for no more rooms than this goes straight to the journal."""
MOST_RECENT, ENTRY_BYTES = 5000, 200
"""All rooms wait while the entries of `recent` are moved. A longer entry counts as several."""
READ_BYTES = 250_000
"""After reading so much of a journal, the thread lets commits go first."""
CHECKPOINT_SECONDS = 0.02
"""How often, at most, the size of the WAL is looked at."""
LONG_JOB_SECONDS, PUT_OFF_SECONDS = 0.015, 1
"""Whoever has waited out a long job goes ahead of a checkpoint, unless that has been put off for this long."""


class SqliteStore:
    dialect: Dialect = "sqlite"

    def __init__(self, path: Path, own: bool = False) -> None:
        """With `own`, the rooms that it holds are this computer's own games, which never expire."""
        path = path.resolve()  # Every name of the file must lead to the same holders.
        make_folder(path.parent)
        self._database = connect(path)
        self._locks = ProcessLocks(path.with_name(f"{path.name}.holders"))
        self._last: dict[str, int] = {}
        """The number of each held room's last entry, where that is known."""
        self._recent = 0
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._path, self._own = path, own
        self._look_at_wal = 0.0
        self._reader: sqlite3.Connection | None = None
        self._reader_thread = ThreadPoolExecutor(1, thread_name_prefix="archive")

    @classmethod
    async def open(cls, path: Path, own: bool = False) -> Self:
        try:
            return await asyncio.to_thread(cls, path, own)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot open the store at {path}: {_cause(error)}.") from None

    async def create(self, code: str) -> bool:
        return await self._run(self._create, code)

    async def hold(self, code: str) -> bool:
        return await self._run(self._hold, code)

    def holds(self, code: str) -> bool:
        return True  # A hold here has no lease to run out.

    async def read(self, code: str, after: int = 0) -> list[str]:
        entries: list[str] = []
        while True:
            some, is_all = await self._run(self._read, code, after + len(entries))
            entries += some
            if is_all:
                return entries

    async def append(self, entries: Sequence[Entry]) -> Collection[str]:
        await self._run(self._append, entries)
        return ()  # A hold ends only with its process.

    async def release(self, codes: Collection[str]) -> None:
        await self._run(self._release, list(codes))

    async def purge(self, seconds: float, *, unfinished: bool = False) -> int:
        marked = await self._run(self._mark_gone, seconds, unfinished)
        await purging.erase_gone_rooms(self)
        return marked

    async def select(self, statement: str, values: Values) -> list[tuple[Any, ...]]:
        return await self._run_on(self._reader_thread, self._select, statement, values)

    async def change(self, statement: str, values: Values) -> list[tuple[Any, ...]]:
        return await self._run(sqlite_archive.run, self._database, statement, values)

    async def check(self) -> None:
        await self._run(self._change, f"PRAGMA application_id = {APPLICATION_ID}", ())

    async def close(self) -> None:
        try:
            if self._reader:
                await self._run_on(self._reader_thread, self._reader.close)
            await self._run_on(self._thread, self._database.close)
        finally:
            self._locks.close()
            self._thread.shutdown()
            self._reader_thread.shutdown()

    async def _run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        began = time.monotonic()
        result = await self._run_on(self._thread, work, *arguments)
        now = time.monotonic()
        if now >= self._look_at_wal + (PUT_OFF_SECONDS if now - began > LONG_JOB_SECONDS else 0):
            self._look_at_wal = now + CHECKPOINT_SECONDS
            with suppress(RuntimeError):  # The store has been closed meanwhile.
                self._thread.submit(checkpoint_if_due, self._database, self._path)
        return result

    async def _run_on(
        self, thread: ThreadPoolExecutor, work: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        try:
            return await asyncio.get_running_loop().run_in_executor(thread, work, *arguments)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(_cause(error)) from None

    def _select(self, statement: str, values: Values) -> list[tuple[Any, ...]]:
        if self._reader is None:
            self._reader = sqlite3.connect(self._path, timeout=BUSY_SECONDS, isolation_level=None)
            self._reader.execute("PRAGMA query_only = ON")
        return sqlite_archive.run(self._reader, statement, values)

    def _change(self, statement: str, values: tuple[object, ...]) -> int:
        return self._database.execute(statement, values).rowcount

    def _create(self, code: str) -> bool:
        insert = "INSERT OR IGNORE INTO rooms (code, holder, used, own) VALUES (?, ?, ?, ?)"
        if is_new := self._change(insert, (code, self._locks.me, time.time(), self._own)) == 1:
            self._last[code] = 0
        return is_new

    def _hold(self, code: str) -> bool:
        me = self._locks.me
        select = "SELECT holder, gone FROM rooms WHERE code = ? AND (gone = 0 OR in_play)"
        while row := self._database.execute(select, (code,)).fetchone():
            holder, gone = row
            if gone:
                raise Expired
            if holder == me:
                return True
            if holder and holder in self._locks.alive():
                raise HeldElsewhere
            update = "UPDATE rooms SET holder = ?, used = ?, own = own OR ? WHERE code = ? AND holder IS ? AND gone = 0"
            self._change(update, (me, time.time(), self._own, code, holder))
        return False

    def _read(self, code: str, after: int) -> tuple[list[str], bool]:
        """The next entries, and whether they are all that there are."""
        select = """SELECT number, CAST(events AS BLOB) FROM journal WHERE code = :code AND number > :after
            UNION ALL SELECT number, CAST(events AS BLOB) FROM recent WHERE code = :code AND number > :after
            ORDER BY number"""
        entries: list[str] = []
        size = 0
        try:
            with closing(self._database.execute(select, {"code": code, "after": after})) as rows:
                for expected, (number, events) in enumerate(rows, after + 1):
                    if number != expected:
                        raise Damaged("an entry is missing")
                    if size >= READ_BYTES:
                        return entries, False
                    entries.append(events.decode())
                    size += len(events)
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError as error:
            raise Damaged(str(error)) from None
        except UnicodeDecodeError:
            raise Damaged("an entry is not text") from None
        return entries, True

    def _append(self, entries: Sequence[Entry]) -> None:
        if self._recent >= MOST_RECENT:
            self._recent = 0
            with suppress(sqlite3.Error):  # They are safe where they are.
                merge_recent(self._database)
        # `recent` has no key that would refuse a number twice. After a commit that failed, the file is asked again.
        for code, number, *_ in entries:
            if number - 1 != (self._last.pop(code) if code in self._last else self._last_stored(code)):
                raise StoreError("an entry is out of order")
        self._insert("journal" if len(entries) <= FEW_ROOMS else "recent", entries)
        self._last.update(entry[:2] for entry in entries)
        self._recent += sum(1 + len(entry.events) // ENTRY_BYTES for entry in entries)

    def _last_stored(self, code: str) -> int:
        select = """SELECT max(coalesce((SELECT max(number) FROM journal WHERE code = :code), 0),
            coalesce((SELECT max(number) FROM recent WHERE code = :code), 0))"""
        return int(self._database.execute(select, {"code": code}).fetchone()[0])

    def _insert(self, table: str, entries: Sequence[Entry]) -> None:
        # Each statement gives up the GIL and must win it back from a busy loop, so a commit is one wherever it can be.
        changed = [entry for entry in entries if entry.in_play is not None]
        archiving = [entry for entry in entries if entry.rows]
        with transaction(self._database) if changed or archiving or len(entries) > ROWS_A_STATEMENT else nullcontext():
            sqlite_archive.write_rows(self._database, archiving)
            for count, values in padded([entry[:3] for entry in entries], factor=2):
                self._database.execute(f"INSERT INTO {table} SELECT * FROM {many_rows(count, 3)}", values)
            for in_play in {entry.in_play for entry in changed}:
                codes = json.dumps([entry.code for entry in changed if entry.in_play == in_play])
                update = "UPDATE rooms SET in_play = ?, used = ? WHERE code IN (SELECT value FROM json_each(?))"
                self._change(update, (in_play, time.time(), codes))

    def _release(self, codes: list[str]) -> None:
        for code in codes:
            self._last.pop(code, None)
        update = """UPDATE rooms SET holder = NULL, used = ?
            WHERE holder = ? AND code IN (SELECT value FROM json_each(?))"""
        self._change(update, (time.time(), self._locks.me, json.dumps(codes)))

    def _mark_gone(self, seconds: float, unfinished: bool) -> int:
        mark = f"""UPDATE rooms SET gone = {purging.ERASING}, holder = NULL, used = :now WHERE code IN (
            SELECT code FROM rooms WHERE {purging.may_go(unfinished=unfinished)} AND used <= :now - :seconds
            AND (holder IS NULL OR holder NOT IN (SELECT value FROM json_each(:alive)))
            LIMIT {purging.MARKED_AT_ONCE})"""
        with transaction(self._database):  # So that no process begins to hold one after the living were listed.
            values = {"now": time.time(), "seconds": seconds, "alive": json.dumps(self._locks.alive())}
            return self._database.execute(in_dialect("sqlite", mark), values).rowcount


def _cause(error: OSError | sqlite3.Error) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)
