"""Journals of rooms. base.py is the interface, and tests/server/store/contract.py holds every store to it."""

from pathlib import Path

from numerica_server.data_folder import data_folder
from numerica_server.store.base import Store, StoreError
from numerica_server.store.memory import MemoryStore
from numerica_server.store.sqlite import SqliteStore

FILE_NAME = "rooms.sqlite3"


def is_postgres(url: str | None) -> bool:
    """Such a store is opened by the cluster package, as part of a node."""
    return (url or "").startswith(("postgresql://", "postgres://"))


def sqlite_path(url: str | None) -> Path | None:
    if not url:
        return data_folder() / FILE_NAME
    return Path(url.removeprefix("sqlite:").removeprefix("//")).expanduser() if url.startswith("sqlite:") else None


async def open_store(url: str | None, *, own: bool = False) -> Store:
    """`own` is for a server that runs only this computer's own games."""
    if path := sqlite_path(url):
        return await SqliteStore.open(path, own)
    if url == "memory:":
        return MemoryStore()
    # The URL is not quoted, since it may hold a password.
    raise StoreError("A store is sqlite:PATH, postgresql://… or memory:, and that URL is none of them.")
