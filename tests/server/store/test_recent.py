"""A commit for many rooms goes to the end of the file, and is filed by room later."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from numerica_server.store import sqlite
from numerica_server.store.base import Damaged, Entry, StoreError
from numerica_server.store.sqlite import SqliteStore

CODES = ["BBBBB", "CCCCC", "DDDDD", "FFFFF"]


@pytest.fixture
async def store(tmp_path):
    store = await SqliteStore.open(tmp_path / "live" / "rooms")
    for code in CODES:
        await store.create(code)
    yield store
    await store.close()


async def append(store, number, codes=CODES):
    await store.append([Entry(code, number, f"{code}{number}") for code in codes])


def unfiled(folder):
    with closing(sqlite3.connect(folder / "rooms")) as database:
        return database.execute("SELECT count(*) FROM recent").fetchone()[0]


async def test_filed_and_unfiled_entries_are_read_in_order(store, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "MOST_RECENT", 8)
    for number in range(1, 4):
        await append(store, number)
    await append(store, 4, ["BBBBB"])
    assert unfiled(tmp_path / "live") == 4
    assert await store.read("BBBBB") == ["BBBBB1", "BBBBB2", "BBBBB3", "BBBBB4"]


async def test_a_long_entry_brings_the_filing_forward(store, tmp_path):
    long = "x" * sqlite.MOST_RECENT * sqlite.ENTRY_BYTES
    await store.append([Entry(code, 1, long if code == "BBBBB" else "short") for code in CODES])
    assert unfiled(tmp_path / "live") == 4
    await append(store, 2, ["BBBBB"])
    assert (unfiled(tmp_path / "live"), await store.read("BBBBB")) == (0, [long, "BBBBB2"])


async def test_a_long_journal_is_read_whole_and_lets_a_commit_go_first(store, monkeypatch):
    monkeypatch.setattr(sqlite, "READ_BYTES", 1)
    for number in range(1, 6):
        await append(store, number, CODES if number < 3 else ["BBBBB"])
    entries, _ = await asyncio.gather(store.read("BBBBB", 1), append(store, 6, ["BBBBB"]))
    assert entries == ["BBBBB2", "BBBBB3", "BBBBB4", "BBBBB5", "BBBBB6"]


async def test_an_entry_that_is_missing_between_two_reads_is_noticed(store, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "READ_BYTES", 1)
    for number in range(1, 4):
        await append(store, number)
    with closing(sqlite3.connect(tmp_path / "live" / "rooms")) as database, database:
        database.execute("DELETE FROM recent WHERE number = 2")
    with pytest.raises(Damaged, match="an entry is missing"):
        await store.read("BBBBB")


async def test_a_number_that_is_not_filed_yet_is_taken_all_the_same(store):
    await append(store, 1)
    for codes in (CODES, CODES, CODES[:1]):
        with pytest.raises(StoreError):
            await append(store, 1, codes)
    await append(store, 2)
    assert await store.read("BBBBB") == ["BBBBB1", "BBBBB2"]


async def test_what_a_killed_server_had_not_filed_is_filed_on_opening(store, tmp_path):
    await append(store, 1)
    later = await SqliteStore.open(shutil.copytree(tmp_path / "live", tmp_path / "left") / "rooms")
    assert (unfiled(tmp_path / "left"), await later.read("CCCCC")) == (0, ["CCCCC1"])
    await later.close()


async def test_a_purge_leaves_nothing_for_the_next_room_of_that_code(store):
    await append(store, 1)
    await store.release(CODES)
    assert await store.purge(0) == 4
    assert await store.create("BBBBB")
    assert await store.read("BBBBB") == []
