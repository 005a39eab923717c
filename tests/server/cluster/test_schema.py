import asyncio
import shutil
from pathlib import Path

import pytest

pytest.importorskip("psycopg")

from numerica_server.cluster import schema
from numerica_server.cluster.database_url import DatabaseUrl
from numerica_server.live.loading import load, replay
from numerica_server.room import checkpoint
from numerica_server.room.checkpoint import write_checkpoint
from numerica_server.room.events import read_events
from numerica_server.slices import finish
from numerica_server.store import checkpoints, migrations
from numerica_server.store import open_store as open_sqlite
from numerica_server.store.base import Entry, HeldElsewhere, StoreError
from numerica_server.store.migrations import MIGRATIONS, Migration, steps

VERSION = "SELECT version FROM numerica.format"
FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.mark.parametrize(
    ("version", "sqlite_version", "codes"),
    [
        (1, 2, ["JMFDK", "PCHWM", "FZMCG"]),
        (2, 3, ["KWTBR"]),
        (3, 4, ["RZCKD"]),
        (4, 5, ["WWHQH", "XSGJNJXX"]),
        (5, 6, ["PPDNT"]),
        (6, 7, ["WWHQH"]),
    ],
)
async def test_a_kept_database_opens_whole_and_takes_more(
    postgres, open_store, stack, tmp_path, version, sqlite_version, codes
):
    """Each is a dump of the rooms in a kept SQLite file, which other tests play on."""
    postgres.sql((FIXTURES / f"rooms-v{version}.postgres.sql").read_text())
    assert postgres.sql(VERSION) == [(version,)]
    store = await open_store()
    same = await open_sqlite(f"sqlite:{shutil.copy(FIXTURES / f'rooms-v{sqlite_version}.sqlite3', tmp_path)}")
    stack.push_async_callback(same.close)
    for code in codes:
        assert await store.read(code) == await same.read(code) != []
        assert (await load(store, code)).state == (await replay(same, code)).state
        assert await store.hold(code)
        assert not await store.append([Entry(code, len(await store.read(code)) + 1, "more")])
        assert (await store.read(code))[-1] == "more"


async def test_a_room_is_loaded_from_its_checkpoint(postgres, open_store):
    postgres.sql((FIXTURES / "rooms-v5.postgres.sql").read_text())
    store = await open_store()
    state, entries = (await replay(store, "PPDNT")).state, await store.read("PPDNT")
    made, last = finish(write_checkpoint(state, 0)), entries[-1]
    kept = checkpoints.Kept(len(entries), len(read_events(last)), 1, 2, *made, checkpoints.seal_of(last))
    await checkpoints.write(store, "PPDNT", checkpoint.VERSION, kept)
    loaded = await load(store, "PPDNT")
    assert (loaded.state, loaded.folded, loaded.entries) == (state, 0, len(entries))


async def test_nodes_that_start_together_make_the_tables_once(postgres):
    await asyncio.gather(*(schema.prepare(DatabaseUrl(postgres.url)) for _ in range(6)))
    assert postgres.sql(VERSION) == [(len(steps("postgres")),)]


async def test_nodes_that_start_together_migrate_once_and_keep_the_rooms(postgres, open_store, monkeypatch):
    store = await open_store()
    await store.create("BBBBB")
    later = [*MIGRATIONS, Migration(postgres=["ALTER TABLE numerica.rooms ADD colour text", "PERFORM pg_sleep(0.05)"])]
    monkeypatch.setattr(migrations, "MIGRATIONS", later)
    await asyncio.gather(*(schema.prepare(DatabaseUrl(postgres.url)) for _ in range(4)))
    assert postgres.sql(VERSION) == [(len(steps("postgres")),)]
    assert postgres.sql("SELECT code, colour FROM numerica.rooms") == [("BBBBB", None)]


async def test_a_node_of_the_release_before_runs_its_rooms_on_and_takes_no_more(postgres, open_store):
    store = await open_store()
    await store.create("BBBBB")
    postgres.sql("UPDATE numerica.format SET version = version + 1")
    assert not await store.append([Entry("BBBBB", 1, "one")])
    await store.release(["BBBBB"])
    with pytest.raises(HeldElsewhere):
        await store.hold("BBBBB")


async def test_a_migration_that_fails_changes_nothing(postgres, monkeypatch):
    monkeypatch.setattr(migrations, "MIGRATIONS", [*MIGRATIONS, Migration(postgres=["DROP TABLE numerica.absent"])])
    with pytest.raises(StoreError, match="absent"):
        await schema.prepare(DatabaseUrl(postgres.url))
    assert postgres.sql("SELECT 1 FROM pg_namespace WHERE nspname = 'numerica'") == []


async def test_a_newer_format_is_refused_and_left(postgres):
    await schema.prepare(DatabaseUrl(postgres.url))
    postgres.sql("UPDATE numerica.format SET version = 99")
    with pytest.raises(StoreError, match=r"format 99.*update Numerica"):
        await schema.prepare(DatabaseUrl(postgres.url))
    assert postgres.sql(VERSION) == [(99,)]


async def test_a_user_needs_only_a_schema_that_was_made_for_them(postgres, open_store):
    postgres.sql("CREATE ROLE plain LOGIN PASSWORD 'p@ss/word'")
    url = postgres.url.replace("numerica@", "plain:p%40ss%2Fword@")
    with pytest.raises(StoreError, match="permission denied for database"):
        await open_store(url)
    postgres.sql("CREATE SCHEMA numerica AUTHORIZATION plain")
    assert await (await open_store(url)).create("BBBBB")
