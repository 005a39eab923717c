"""A file that cannot be used is refused in a sentence, and never changed."""

import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest

from numerica_server.store import migrations, open_store, sqlite_file
from numerica_server.store.base import Damaged, Entry, StoreError
from numerica_server.store.migrations import MIGRATIONS, Migration, steps

ROOM, OTHER = "BBBBB", "CCCCC"


@pytest.fixture
async def path(tmp_path):
    path = tmp_path / "data" / "rooms.sqlite3"
    store = await opened(path)
    for code in ROOM, OTHER:
        await store.create(code)
        for number in 1, 2, 3:
            await store.append([Entry(code, number, f"{code} {number} ".ljust(600))])
    await store.close()
    return path


def opened(path):
    return open_store(f"sqlite:{path}")


def run(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def make_foreign(path):
    path.unlink()
    run(path, "CREATE TABLE recipes (name)")


SPOILED = {
    "newer": (lambda path: run(path, "PRAGMA user_version = 99"), "has format 99.*update Numerica"),
    "foreign": (make_foreign, "some other program's"),
    "text": (lambda path: path.write_text("Dear diary\n" * 500), "is damaged"),
    "cut in half": (lambda path: path.write_bytes(path.read_bytes()[:8192]), "is damaged"),
    "cut to its header": (lambda path: path.write_bytes(path.read_bytes()[:100]), "is damaged"),
    "zeroed at the start": (lambda path: path.write_bytes(bytes(512) + path.read_bytes()[512:]), "is damaged"),
}


@pytest.mark.parametrize("how", SPOILED)
async def test_a_spoiled_file_is_refused_and_left_as_it_is(path, how):
    spoil, why = SPOILED[how]
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=why) as refused:
        await opened(path)
    assert str(path) in str(refused.value)
    assert path.read_bytes() == before


async def test_a_folder_in_the_files_place_and_a_file_in_the_folders(path):
    for wrong in path.parent, path / "rooms.sqlite3":
        with pytest.raises(StoreError, match="Cannot open the store at"):
            await opened(wrong)


async def test_a_url_of_another_kind_is_not_quoted():
    with pytest.raises(StoreError, match="sqlite:PATH") as refused:
        await open_store("mysql://ada:secret@localhost/games")
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize("damage", ["DELETE FROM journal", "UPDATE journal SET events = x'ff'"])
async def test_damage_to_one_room_leaves_the_others(path, damage):
    run(path, f"{damage} WHERE code = '{ROOM}' AND number = 2")
    store = await opened(path)
    with pytest.raises(Damaged):
        await store.read(ROOM)
    assert await store.hold(OTHER)
    await store.append([Entry(OTHER, 4, "more")])
    assert len(await store.read(OTHER)) == 4
    await store.close()


async def test_a_page_that_is_damaged_is_not_taken_for_passing_trouble(path):
    store = await opened(path)
    await store.hold(ROOM)
    await store.append([Entry(ROOM, 4, "x" * 20_000)])
    await store.close()
    data = bytearray(path.read_bytes())
    page = data.index(b"x" * 4000) // 4096 * 4096
    data[page : page + 4096] = b"\xff" * 4096
    path.write_bytes(data)
    store = await opened(path)
    with pytest.raises(Damaged):
        await store.read(ROOM)
    await store.close()


async def test_a_migration_that_fails_half_way_changes_nothing(path, monkeypatch):
    later = [Migration(["ALTER TABLE rooms ADD COLUMN note TEXT"]), Migration(["DELETE FROM journal", "NO STATEMENT"])]
    before = path.read_bytes()
    monkeypatch.setattr(migrations, "MIGRATIONS", [*MIGRATIONS, *later])
    with pytest.raises(StoreError):
        await opened(path)
    assert path.read_bytes() == before


async def test_processes_that_start_together_migrate_once(path, monkeypatch):
    monkeypatch.setattr(migrations, "MIGRATIONS", [*MIGRATIONS, Migration(["CREATE TABLE notes (text)"])])
    for store in await asyncio.gather(*(opened(path) for _ in range(4))):
        assert len(await store.read(ROOM)) == 3
        await store.close()
    assert run(path, "PRAGMA user_version") == [(len(steps("sqlite")),)]


def test_every_commit_reaches_the_disk(path):
    with closing(sqlite_file.connect(path)) as database:
        settings = [database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")]
    assert settings == ["wal", 2]


@pytest.mark.skipif(sys.platform == "win32", reason="There are no modes on Windows.")
async def test_only_its_owner_can_read_the_journal(path):
    store = await opened(path)
    await store.check()
    modes = {path.with_name(path.name + suffix).stat().st_mode & 0o077 for suffix in ("", "-wal", "-shm")}
    await store.close()
    assert modes == {0}
