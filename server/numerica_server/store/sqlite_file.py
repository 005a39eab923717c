"""Opening the SQLite file: checking that it is ours, and migrating it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from numerica_server.store.base import StoreError
from numerica_server.store.migrations import check_version, steps
from numerica_server.store.wal import leave_checkpoints_to_us

APPLICATION_ID = int.from_bytes(b"NMRC")
BUSY_SECONDS = 5


def connect(path: Path) -> sqlite3.Connection:
    # The journal holds undrawn numbers and people's chat.
    if not path.exists():
        path.touch(mode=0o600)
    database = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        # SQLite does not wait its turn to change the journal mode, so processes that start together take turns here.
        with FileLock(f"{path}.opening"):
            version = version_of(database, path)
            database.execute("PRAGMA journal_mode = WAL")
            # An ack promises that a move outlasts a power cut, so every commit reaches the disk.
            database.execute("PRAGMA synchronous = FULL")
            database.execute("PRAGMA fullfsync = ON")
            leave_checkpoints_to_us(database)
            if version < len(steps("sqlite")):
                _migrate(database, version)
        merge_recent(database)
        # Otherwise each statement of a hall's tally copies the pages that it changes to a temporary file.
        database.execute("PRAGMA temp_store = MEMORY")
    except BaseException:
        database.close()
        raise
    return database


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    database.execute("BEGIN IMMEDIATE")
    try:
        yield
        database.execute("COMMIT")
    finally:
        if database.in_transaction:
            database.execute("ROLLBACK")


def merge_recent(database: sqlite3.Connection) -> None:
    """Move the entries of `recent` to `journal`.

    `journal` is in order of room, so a commit for a hundred rooms would rewrite a hundred of its pages. Such a commit
    goes to the end of `recent`, where it is just as safe, and many of them are moved together.
    """
    if database.execute("SELECT 1 FROM recent LIMIT 1").fetchall():
        with transaction(database):
            database.execute("INSERT INTO journal SELECT * FROM recent ORDER BY code, number")
            database.execute("DELETE FROM recent")


def version_of(database: sqlite3.Connection, path: Path) -> int:
    """Only reads, so that a file which is refused stays as it was."""
    try:
        tables = database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
        owner = database.execute("PRAGMA application_id").fetchone()[0]
        version: int = database.execute("PRAGMA user_version").fetchone()[0]
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise StoreError(
            f"{path} is damaged ({error}), and was left as it is. Put a backup in its place, or move it away."
        ) from None
    if owner != APPLICATION_ID and (tables or owner or version):
        raise StoreError(f"{path} is some other program's database, and was left as it is.")
    check_version("sqlite", version, str(path))
    return version


def _migrate(database: sqlite3.Connection, version: int) -> None:
    with transaction(database):
        for statements in steps("sqlite")[version:]:
            for statement in statements:
                database.execute(statement)
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {len(steps('sqlite'))}")
