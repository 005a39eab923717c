"""What a server needs of a store."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Protocol

from numerica_protocol.errors import NumericaError
from numerica_server.store.sql import Dialect, Rows, Table, Values, rows_json


class StoreError(NumericaError):
    """The store cannot be opened or used just now. After an append, it is unknown whether that was stored."""


class Damaged(NumericaError):
    """One room's journal cannot be read."""


class HeldElsewhere(NumericaError):
    """Another process runs that room."""


class Expired(NumericaError):
    """That room has been deleted with its match unfinished, since nobody came back to it."""


class Entry(NamedTuple):
    """Events of one room that are stored together."""

    code: str
    number: int
    """1 for a room's first entry, then rising by one."""
    events: str
    in_play: bool | None = None
    """Whether the room has an unfinished match after this entry. None if that has not changed."""
    rows: Rows | None = None
    """What those events add to the archive."""


def rows_in(entries: Sequence[Entry], table: Table) -> str:
    return rows_json((entry.code, row) for entry in entries if entry.rows for row in entry.rows.get(table, {}).values())


class Store(Protocol):
    """A room is held by at most one open store, until that releases it, closes or dies."""

    dialect: Dialect

    async def create(self, code: str) -> bool:
        """Make an empty room and hold it. False if the code is taken."""

    async def hold(self, code: str) -> bool:
        """False if there is no such room. Raises HeldElsewhere or Expired. Holding a room again is harmless."""

    def holds(self, code: str) -> bool:
        """Whether a room that was held still is. Asked before anything is shown, since a lease can run out unseen."""

    async def read(self, code: str, after: int = 0) -> list[str]:
        """The events of each entry with a higher number, in order, whoever holds the room. Raises Damaged."""

    async def append(self, entries: Sequence[Entry]) -> Collection[str]:
        """Store all these or none, at most one a room. Returns the codes left out as no longer held here."""

    async def release(self, codes: Collection[str]) -> None: ...

    async def purge(self, seconds: float, *, unfinished: bool = False) -> int:
        """Delete some rooms that are not held and were last used that long ago. Returns how many.

        They are those that are not in play or, with `unfinished`, those in play that may expire.
        """

    async def select(self, statement: str, values: Values) -> list[tuple[Any, ...]]:
        """Read the archive, with a statement as store/sql.py describes. No commit waits for it."""

    async def change(self, statement: str, values: Values) -> list[tuple[Any, ...]]:
        """As `select`, for one statement that writes."""

    async def check(self) -> None:
        """Raises StoreError unless something can be stored."""

    async def close(self) -> None: ...
