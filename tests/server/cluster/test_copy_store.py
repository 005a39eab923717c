import asyncio
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

pytest.importorskip("psycopg")

from numerica_client.cli.app import app
from numerica_client.cli.exits import Failure
from numerica_server.cluster.copy_store import copy_store
from numerica_server.config import Config
from numerica_server.server import Server
from numerica_server.store import open_store as open_sqlite
from numerica_server.store import sqlite_path
from numerica_server.store.base import Entry, StoreError
from tests.server.cluster.tables import Game

ROOM, OTHER = "BBBBB", "CCCCC"
ODD = "Zoë\t\\N 🎲\n"


async def write(store, code, *events, in_play=None):
    await store.create(code) or await store.hold(code)
    for each in events:
        await store.append([Entry(code, len(await store.read(code)) + 1, each, in_play)])
    await store.release([code])


async def write_to_sqlite(*arguments, **options):
    store = await open_sqlite(None)
    await write(store, *arguments, **options)
    await store.close()


@pytest.fixture
def copy(postgres):
    return lambda: asyncio.to_thread(copy_store, sqlite_path(None), postgres.url)


async def test_a_round_begun_on_sqlite_is_finished_on_postgres(postgres, start_node, stack):
    async with Server(Config()) as server:
        url = f"http://127.0.0.1:{await server.listen('127.0.0.1', 0)}"
        game = await Game.begin(stack, url, url)
        await game.play(5)
    done = await asyncio.to_thread(CliRunner().invoke, app, ["store", "copy"], env={"NUMERICA_STORE": postgres.url})
    assert done.output == f"Rooms copied from {sqlite_path(None)}: 1.\n"
    node = await start_node()
    for player in game.players:
        player.move_to(node.url)
    await game.finish()


async def test_rooms_keep_their_entries_their_age_and_whether_they_are_in_play(copy, open_store):
    await write_to_sqlite(ROOM, "one", ODD, in_play=True)
    await write_to_sqlite(OTHER, "over")
    with closing(sqlite3.connect(sqlite_path(None))) as file, file:
        file.execute("UPDATE rooms SET used = used - 7200")
    assert await copy() == (2, 0)
    store = await open_store()
    assert await store.purge(3600) == 1
    assert (await store.read(ROOM), await store.read(OTHER)) == (["one", ODD], [])


async def test_a_second_copy_brings_what_is_new_and_undoes_no_play(copy, open_store):
    await write_to_sqlite(ROOM, "one")
    await write_to_sqlite(OTHER, "one")
    await copy()
    assert await copy() == (0, 2)
    store = await open_store()
    await write(store, ROOM, "played on PostgreSQL")
    await write_to_sqlite(OTHER, "played on SQLite")
    assert await copy() == (1, 1)
    assert await store.read(ROOM) == ["one", "played on PostgreSQL"]
    assert await store.read(OTHER) == ["one", "played on SQLite"]


async def test_a_second_copy_does_not_bring_back_a_room_that_has_expired(copy, open_store):
    await write_to_sqlite(ROOM, "one", in_play=True)
    await copy()
    store = await open_store()
    assert await store.purge(0, unfinished=True) == 1
    await copy()
    assert await store.read(ROOM) == []


@pytest.mark.parametrize("there", ["another game", "running"])
async def test_a_clash_is_named_and_nothing_is_copied(copy, open_store, there):
    await write_to_sqlite(ROOM, "one", "two")
    await write_to_sqlite(OTHER, "innocent")
    store = await open_store()
    await write(store, ROOM, "one" if there == "running" else "another")
    if there == "running":
        await store.hold(ROOM)
    with pytest.raises(StoreError, match=rf"Nothing was copied.*\({ROOM}\)"):
        await copy()
    assert len(await store.read(ROOM)) == 1
    assert not await store.hold(OTHER)


async def test_a_source_that_is_in_use_is_refused(copy, stack):
    stack.push_async_callback((await open_sqlite(None)).close)
    with pytest.raises(StoreError, match="Stop it first"):
        await copy()


async def test_a_source_that_is_missing_is_not_made(copy):
    with pytest.raises(StoreError, match="There is no store at"):
        await copy()
    assert not sqlite_path(None).exists()


def test_arguments_the_wrong_way_round_are_refused_unquoted():
    done = CliRunner().invoke(app, ["store", "copy", "sqlite:rooms", "--from", "postgresql://ada:Xyzzy@127.0.0.1/n"])
    assert isinstance(done.exception, Failure)
    assert "Xyzzy" not in f"{done.exception}{done.output}"
