"""Moving a SQLite store into PostgreSQL: all of it in one transaction, or nothing."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import psycopg
from psycopg.rows import TupleRow

from numerica_server import event_loop
from numerica_server.cluster.copy_archive import copy_archive
from numerica_server.cluster.database_url import DatabaseUrl
from numerica_server.cluster.schema import prepare
from numerica_server.store.base import StoreError
from numerica_server.store.process_locks import ProcessLocks
from numerica_server.store.sqlite_file import connect, transaction

CLASHES_NAMED = 10

STAGE = """
    CREATE TEMPORARY TABLE their_rooms (code text COLLATE "C", in_play boolean, used float8) ON COMMIT DROP;
    CREATE TEMPORARY TABLE their_journal (code text COLLATE "C", number integer, events bytea) ON COMMIT DROP"""
LEAVE_EXPIRED = "DELETE FROM their_journal WHERE code IN (SELECT code FROM numerica.rooms WHERE gone > 0)"
# Rooms of which the source has more. Locking them keeps a node from loading one half way.
AHEAD = """
    CREATE TEMPORARY TABLE ahead ON COMMIT DROP AS
    SELECT code, holder FROM numerica.rooms WHERE code IN (
        SELECT code FROM their_journal LEFT JOIN numerica.journal ours USING (code, number) WHERE ours.events IS NULL)
    FOR UPDATE"""
CLASHES = """
    SELECT code FROM their_journal theirs JOIN numerica.journal ours USING (code, number)
    WHERE theirs.events <> ours.events
    UNION SELECT code FROM ahead WHERE holder IS NOT NULL ORDER BY code"""
NEW_ROOMS = """
    INSERT INTO numerica.rooms (code, in_play, used) SELECT code, in_play, to_timestamp(used) FROM their_rooms
    ON CONFLICT DO NOTHING"""
LONGER_ROOMS = """
    UPDATE numerica.rooms SET in_play = theirs.in_play, used = to_timestamp(theirs.used)
    FROM their_rooms theirs JOIN ahead USING (code) WHERE rooms.code = theirs.code"""
NEW_ENTRIES = """
    INSERT INTO numerica.journal SELECT code, number, events FROM their_journal theirs JOIN ahead USING (code)
    WHERE NOT EXISTS (SELECT FROM numerica.journal WHERE (code, number) = (theirs.code, theirs.number))"""


class Copied(NamedTuple):
    rooms: int
    """Those that were new, or that had been played on since an earlier copy."""
    already_there: int


def copy_store(source: Path, url: str) -> Copied:
    """Neither store loses anything. A damaged room is copied as it is, and stays the only one that is damaged."""
    database = DatabaseUrl(url)
    try:
        with _at_rest(source) as file:
            event_loop.run(prepare(database))
            with psycopg.connect(**database.parameters()) as target:
                copied = _merge(target, _stage(file, target))
                copy_archive(file, target)
                return copied
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot read the store at {source}: {error}. Nothing was copied.") from None
    except psycopg.Error as error:
        raise StoreError(f"The copy did not finish: {database.cause(error)}. It is safe to run it again.") from None


@contextmanager
def _at_rest(source: Path) -> Iterator[sqlite3.Connection]:
    """Its write lock is held throughout, so a server that starts meanwhile stores nothing that would be missed."""
    if not source.is_file():
        raise StoreError(f"There is no store at {source}.")
    with (
        closing(connect(source)) as file,
        closing(ProcessLocks(source.with_name(f"{source.name}.holders"))) as holders,
        transaction(file),
    ):
        # Opening the file emptied `recent`, so whatever is there now was written since.
        if holders.alive() != [holders.me] or file.execute("SELECT 1 FROM recent").fetchone():
            raise StoreError(f"A server, or a game, is using {source}. Stop it first, so that no move is left behind.")
        yield file


def _stage(file: sqlite3.Connection, target: psycopg.Connection[TupleRow]) -> int:
    """Returns the number of rooms."""
    target.execute(STAGE)
    with target.cursor() as cursor:
        for table, select in (
            ("their_journal", "SELECT code, number, CAST(events AS BLOB) FROM journal WHERE {kept}"),
            (
                "their_rooms",
                "SELECT code, in_play <> 0, used FROM rooms WHERE {kept} AND code IN (SELECT code FROM journal)",
            ),
        ):
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in file.execute(select.format(kept="code NOT IN (SELECT code FROM rooms WHERE gone > 0)")):
                    copy.write_row(row)
        rooms = cursor.rowcount
    target.execute("ANALYZE their_journal, their_rooms")
    return rooms


def _merge(target: psycopg.Connection[TupleRow], rooms: int) -> Copied:
    # The new rooms go in first, so that no node can take one of their codes after the check for clashes.
    target.execute(NEW_ROOMS)
    target.execute(LEAVE_EXPIRED)
    target.execute(AHEAD)
    if clashes := [code for (code,) in target.execute(CLASHES)]:
        named = ", ".join(clashes[:CLASHES_NAMED]) + (", …" if len(clashes) > CLASHES_NAMED else "")
        raise StoreError(
            f"Nothing was copied: under the same code, PostgreSQL has another game or is running the room ({named}). "
            "Copy into a new database."
        )
    copied = target.execute(LONGER_ROOMS).rowcount
    target.execute(NEW_ENTRIES)
    return Copied(copied, rooms - copied)
