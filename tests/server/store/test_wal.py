"""No checkpoint may overlap a write, since SQLite before 3.51.3 can then lose commits."""

import sqlite3
from contextlib import closing
from math import inf
from types import SimpleNamespace

import pytest

from numerica_server.store import sqlite, wal
from numerica_server.store.base import Entry
from numerica_server.store.sqlite import SqliteStore
from numerica_server.store.sqlite_file import connect
from numerica_server.store.wal import WAL_BYTES, checkpoint_if_due


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rooms.sqlite3"


@pytest.fixture
def full(path):
    """A connection that has put more in the WAL than SQLite would leave there."""
    with closing(connect(path)) as database:
        database.execute("INSERT INTO journal VALUES ('BBBBB', 1, zeroblob(?))", (2 * WAL_BYTES,))
        yield database


def test_a_commit_makes_no_checkpoint_and_none_is_made_while_another_connection_writes(full, path):
    with closing(connect(path)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        checkpoint_if_due(full, path)
        assert path.stat().st_size < WAL_BYTES
        rival.execute("COMMIT")
        checkpoint_if_due(full, path)
        assert path.stat().st_size > 2 * WAL_BYTES


def test_nobody_can_write_during_a_checkpoint(full, path):
    refusals = []

    def try_to_write(statement):
        with closing(sqlite3.connect(path, timeout=0)) as rival:
            try:
                rival.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError as error:
                refusals.append((statement, str(error)))

    full.set_trace_callback(try_to_write)
    checkpoint_if_due(full, path)
    assert refusals == [("PRAGMA wal_checkpoint(PASSIVE)", "database is locked")]


async def test_the_wal_stays_small_under_two_stores_that_write_by_turns(path, monkeypatch):
    monkeypatch.setattr(sqlite, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(sqlite, "LONG_JOB_SECONDS", inf)
    monkeypatch.setattr(wal, "WAL_BYTES", 100_000)
    stores = {code: await SqliteStore.open(path) for code in ("BBBBB", "CCCCC")}
    for code, store in stores.items():
        await store.create(code)
    for number in range(1, 21):
        for code, store in stores.items():
            await store.append([Entry(code, number, "x" * 50_000)])
            await store._run_on(store._thread, int)  # Its checkpoint has had its turn.
    assert path.with_name(f"{path.name}-wal").stat().st_size < 400_000
    for code, store in stores.items():
        assert len(await store.read(code)) == 20
        await store.close()


async def test_a_checkpoint_is_put_off_after_a_long_job_but_not_for_ever(path, monkeypatch):
    clock, looks = SimpleNamespace(now=100.0), []
    monkeypatch.setattr(sqlite, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(sqlite, "checkpoint_if_due", lambda *_: looks.append(clock.now))
    store = await SqliteStore.open(path)

    def take(seconds):
        clock.now += seconds

    for seconds in (0, 0.25, 0, 0.5, 0.5, 0.5):
        await store._run(take, seconds)
        await store._run_on(store._thread, int)
    await store.close()
    assert looks == [100, 100.25, 101.75]
