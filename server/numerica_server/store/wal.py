"""Copying SQLite's WAL into the main file, which SQLite calls a checkpoint, while nobody else can write.

SQLite 3.7.0 to 3.51.2 can lose commits if one connection makes a checkpoint just as another begins the WAL anew. Any
number of commands may share our file, so no connection makes checkpoints by itself, and ours hold the write lock.
The checkpoint of the last connection to close is safe as it is, since that one locks the whole file.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

WAL_BYTES = 2_000_000
"""Half of SQLite's own threshold, since all rooms wait for a checkpoint.

The file is cut back to this when the WAL begins anew, so its size tells when.
"""


def leave_checkpoints_to_us(database: sqlite3.Connection) -> None:
    database.execute("PRAGMA wal_autocheckpoint = 0")
    database.execute(f"PRAGMA journal_size_limit = {WAL_BYTES}")


def checkpoint_if_due(database: sqlite3.Connection, path: Path) -> None:
    """It waits for no reader and no writer. What it cannot copy now is safe where it is."""
    with suppress(OSError, sqlite3.Error):
        if Path(f"{path}-wal").stat().st_size > WAL_BYTES:
            # A connection cannot make a checkpoint inside a transaction of its own.
            with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as lock:
                lock.execute("BEGIN IMMEDIATE")
                database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
