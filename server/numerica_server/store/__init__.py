"""Journals of rooms. base.py is the interface, and tests/server/store/contract.py holds every store to it."""

from pathlib import Path

from numerica_server.home import data_folder
from numerica_server.store.base import Store, StoreError
from numerica_server.store.memory import MemoryStore
from numerica_server.store.sqlite import SqliteStore

FILE_NAME = "rooms.sqlite3"


async def open_store(url: str | None) -> Store:
    if not url:
        return await SqliteStore.open(data_folder() / FILE_NAME)
    if url == "memory:":
        return MemoryStore()
    if url.startswith("sqlite:"):
        return await SqliteStore.open(_sqlite_path(url))
    # The URL is not quoted, since it may hold a password.
    raise StoreError("A store is sqlite:PATH, postgresql://… or memory:, and that URL is none of them.")


def _sqlite_path(url: str) -> Path:
    return Path(url.removeprefix("sqlite:").removeprefix("//")).expanduser()
