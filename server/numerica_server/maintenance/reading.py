"""Opening a store without changing it, or taking part in it."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

from numerica_server.store.base import Store, StoreError
from numerica_server.store.migrations import check_version, steps
from numerica_server.store.sqlite_file import BUSY_SECONDS, version_of

POSTGRES_SECONDS = 600


@contextmanager
def read_only(path: Path) -> Iterator[sqlite3.Connection]:
    """An older store is not migrated, so its own server can still open it."""
    if not path.is_file():
        raise StoreError(f"There is no store at {path}.")
    address = f"{path.resolve().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, uri=True, timeout=BUSY_SECONDS, isolation_level=None)) as file:
            if version_of(file, path) == 0:
                raise StoreError(f"{path} is empty: no server has used it as a store.")
            yield file
    except sqlite3.OperationalError as error:
        raise StoreError(f"Cannot read the store at {path}: {error}.") from None
    except sqlite3.DatabaseError as error:
        raise StoreError(f"{path} is damaged ({error}), and was left as it is.") from None


@asynccontextmanager
async def postgres_reader(url: str) -> AsyncIterator[Store]:
    """It takes no lease, so it can hold no room."""
    from numerica_server.cluster.database_connection import DatabaseError
    from numerica_server.cluster.database_url import DatabaseUrl
    from numerica_server.cluster.postgres_store import PostgresStore

    store = PostgresStore(DatabaseUrl(url), POSTGRES_SECONDS, None, lambda: None, POSTGRES_SECONDS)
    try:
        if await store.select("SELECT to_regclass('numerica.format') IS NULL", {}) == [(True,)]:
            raise StoreError("That database has no Numerica store.")
        [(version,)] = await store.select("SELECT version FROM @format", {})
        check_version("postgres", version, "The database")
        if version < len(steps("postgres")):
            raise StoreError(f"The database has the older format {version}. Start a node of this Numerica on it first.")
        yield store
    except DatabaseError as trouble:
        raise StoreError(f"Cannot read the PostgreSQL store: {trouble.cause}.") from None
    finally:
        await store.disconnect()
