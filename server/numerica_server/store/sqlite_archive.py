"""The archive's statements on an SQLite connection."""

import sqlite3
from collections.abc import Sequence
from typing import Any

from numerica_server.store.base import Entry, rows_in
from numerica_server.store.sql import WITH_EVENTS, Values, in_dialect, upsert


def run(database: sqlite3.Connection, statement: str, values: Values) -> list[tuple[Any, ...]]:
    return database.execute(in_dialect("sqlite", statement), dict(values)).fetchall()


def write_rows(database: sqlite3.Connection, entries: Sequence[Entry]) -> None:
    for table in WITH_EVENTS:
        if any(entry.rows and table in entry.rows for entry in entries):
            run(database, upsert("sqlite", table), {table.name: rows_in(entries, table)})
