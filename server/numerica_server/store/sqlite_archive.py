"""The archive's statements on an SQLite connection."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from numerica_server.slices import slices
from numerica_server.store.base import Entry
from numerica_server.store.sql import WITH_EVENTS, Values, in_dialect, upsert

ROWS_A_STATEMENT = 256


def run(database: sqlite3.Connection, statement: str, values: Values) -> list[tuple[Any, ...]]:
    return database.execute(in_dialect("sqlite", statement), dict(values)).fetchall()


def write_rows(database: sqlite3.Connection, entries: Sequence[Entry]) -> None:
    for table in WITH_EVENTS if entries else ():
        rows = (row for entry in entries if entry.rows for row in entry.rows.get(table, {}).values())
        for count, values in padded(rows, factor=4):
            database.execute(in_dialect("sqlite", upsert("sqlite", table, rows=count)), values)


def padded(rows: Iterable[Sequence[object]], factor: int) -> Iterator[tuple[int, list[object]]]:
    """For each statement, its count of rows and their values.

    A count is a power of the factor, so that a few compiled statements serve commits of every size.
    """
    for some in slices(rows, ROWS_A_STATEMENT):
        count = 1
        while count < len(some):
            count *= factor
        yield count, [*chain.from_iterable(some), *[None] * (len(some[0]) * (count - len(some)))]
