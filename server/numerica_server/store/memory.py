"""A store that lasts as long as its process."""

import sqlite3
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from numerica_server.store import purging, sqlite_archive
from numerica_server.store.base import Entry, Expired, HeldElsewhere, StoreError
from numerica_server.store.migrations import steps
from numerica_server.store.sql import Dialect, Values


@dataclass
class KeptRoom:
    holder: object
    used: float
    in_play: bool = False
    expired: bool = False
    entries: list[str] = field(default_factory=list)


class MemoryStore:
    dialect: Dialect = "sqlite"

    def __init__(self, rooms: dict[str, KeptRoom] | None = None) -> None:
        """Stores that are given the same `rooms` are like processes on one file, but each has its own archive."""
        self._rooms = {} if rooms is None else rooms

    async def create(self, code: str) -> bool:
        room = KeptRoom(self, time.time())
        return self._rooms.setdefault(code, room) is room

    async def hold(self, code: str) -> bool:
        room = self._rooms.get(code)
        if room is None:
            return False
        if room.expired:
            raise Expired
        if room.holder not in (None, self):
            raise HeldElsewhere
        room.holder = self
        return True

    def holds(self, code: str) -> bool:
        return True  # A hold here has no lease to run out.

    async def read(self, code: str, after: int = 0) -> list[str]:
        return self._rooms[code].entries[after:] if code in self._rooms else []

    async def append(self, entries: Sequence[Entry]) -> Collection[str]:
        if any(entry.number != len(self._rooms[entry.code].entries) + 1 for entry in entries):
            raise StoreError("An entry is out of order.")
        if archiving := [entry for entry in entries if entry.rows]:
            sqlite_archive.write_rows(self._archive, archiving)
        for entry in entries:
            room = self._rooms[entry.code]
            room.entries.append(entry.events)
            if entry.in_play is not None:
                room.in_play = entry.in_play
        return ()

    async def release(self, codes: Collection[str]) -> None:
        for code in codes:
            if (room := self._rooms.get(code)) and room.holder is self:
                room.holder, room.used = None, time.time()

    async def purge(self, seconds: float, *, unfinished: bool = False) -> int:
        now = time.time()
        idle = {code: room for code, room in self._rooms.items() if not room.holder and room.used <= now - seconds}
        if unfinished:
            return sum([await self._expire(code, room) for code, room in idle.items() if room.in_play])
        old = [code for code, room in idle.items() if not room.in_play]
        for code in old:
            del self._rooms[code]
            await self._delete_checkpoints(code)
        return len(old)

    async def _expire(self, code: str, room: KeptRoom) -> bool:
        """The archive's tables say whether it may, and get the note that it has."""
        note = f"""INSERT OR IGNORE INTO rooms (code, in_play, used, gone) SELECT code, true, :now, {purging.NOTED}
            FROM (SELECT :code AS code, 0 AS gone, true AS in_play, false AS own) AS rooms
            WHERE {purging.IS_UNFINISHED} RETURNING 1"""
        if is_noted := bool(await self.change(note, {"code": code, "now": time.time()})):
            room.expired, room.entries = True, []
            await self._delete_checkpoints(code)
        return is_noted

    async def _delete_checkpoints(self, code: str) -> None:
        for table in ("checkpoints", "checkpoint_rounds"):
            await self.change(f"DELETE FROM @{table} WHERE code = :code", {"code": code})

    async def select(self, statement: str, values: Values) -> list[tuple[Any, ...]]:
        return sqlite_archive.run(self._archive, statement, values)

    change = select

    @cached_property
    def _archive(self) -> sqlite3.Connection:
        database = sqlite3.connect(":memory:", isolation_level=None)
        database.executescript(";".join(statement for step in steps("sqlite") for statement in step))
        return database

    async def check(self) -> None:
        """Memory is always there."""

    async def close(self) -> None:
        await self.release(list(self._rooms))
        if "_archive" in vars(self):
            self._archive.close()
