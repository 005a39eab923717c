"""Loading a room from a checkpoint."""

import sqlite3
from contextlib import closing

import pytest

from numerica_server.live import checkpointing, loading
from numerica_server.live.loading import load, replay
from numerica_server.maintenance.checking import Findings, check_sqlite
from numerica_server.room import state
from numerica_server.store import open_store, purging
from numerica_server.store.base import StoreError
from tests.support.stage import ORDER


@pytest.fixture
async def kept(stage, tmp_path, monkeypatch):
    """A store in which a room makes a checkpoint every 40 events or so."""
    monkeypatch.setattr(checkpointing, "LEAST_EVENTS", 40)
    monkeypatch.setattr(checkpointing, "EVENTS_A_SEAT", 1)
    await stage.start(await open_store(f"sqlite:{tmp_path / 'rooms'}"), message_burst=10_000)
    return tmp_path / "rooms"


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


async def play(stage, host, rounds):
    for _ in range(rounds):
        await host.send("start")
        first = (await host.next("call"))["call"]
        for call in range(first, first + len(ORDER)):
            await host.do("go_on", call=call)
            await stage.server.journal.flush()


async def loads_whole(stage, code):
    """Returns how many events had to be folded."""
    await stage.server.journal.flush()
    loaded, replayed = await load(stage.store, code), await replay(stage.store, code)
    assert loaded.state == replayed.state == stage.server.rooms.running[code].room.state
    assert loaded.entries == replayed.entries
    return loaded.folded


async def test_only_the_latest_events_are_folded_however_long_a_room_has_played(stage, kept):
    ada = await stage.host(rounds=3)
    await stage.join(ada)
    await play(stage, ada, 3)
    assert await loads_whole(stage, ada.room) < 45
    assert sql(kept, "SELECT match, round FROM checkpoint_rounds") == [(1, 1), (1, 2)]
    await play(stage, ada, 2)
    assert await loads_whole(stage, ada.room) < 45
    assert sql(kept, "SELECT match, round FROM checkpoint_rounds") == [(2, 1)]


async def test_a_room_goes_on_from_its_checkpoint(stage, kept):
    ada = await stage.host(rounds=3)
    await play(stage, ada, 2)
    await stage.start(await open_store(f"sqlite:{kept}"), message_burst=10_000)
    ada = await stage.resume(ada)
    await play(stage, ada, 1)
    assert await loads_whole(stage, ada.room) < 45
    assert sql(kept, "SELECT count(*) FROM result_boards") == [(3,)]


@pytest.mark.parametrize(("lost", "written"), [(False, [2]), (True, [1, 2])])
async def test_a_hall_that_is_loaded_writes_only_the_rounds_that_the_archive_lacks(
    stage, kept, monkeypatch, lost, written
):
    monkeypatch.setattr(state, "TABLE_SIZE", 0)
    ada = await stage.host(rounds=2)
    await play(stage, ada, 1)
    sql(kept, f"DELETE FROM result_rounds WHERE {lost}")
    await stage.start(await open_store(f"sqlite:{kept}"), message_burst=10_000)
    sql(kept, "DELETE FROM result_boards")
    await play(stage, await stage.resume(ada), 1)
    assert sql(kept, "SELECT round FROM result_boards") == [(number,) for number in written]


async def test_a_match_that_is_ended_goes_back_to_its_last_tally(stage, kept):
    ada = await stage.host(rounds=3)
    await play(stage, ada, 2)
    await ada.do("start")
    for call in range(105, 135):
        await ada.do("go_on", call=call)
    await ada.do("end_match")
    for _ in range(45):
        await ada.do("chat", text="Again?")
    assert await loads_whole(stage, ada.room) < 45


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE checkpoints SET state = substr(state, 1, 60)",
        "UPDATE checkpoints SET sheets = 'text'",
        "UPDATE checkpoints SET version = version + 1",
        "UPDATE checkpoints SET entry = 100000",
        "UPDATE checkpoints SET entry = entry - 1",
        "DELETE FROM checkpoint_rounds",
    ],
)
async def test_a_checkpoint_that_cannot_be_used_is_passed_over(stage, kept, damage):
    ada = await stage.host(rounds=2)
    await play(stage, ada, 2)
    sql(kept, damage)
    assert await loads_whole(stage, ada.room) > 200


async def test_a_checkpoint_of_commits_that_the_database_lost_is_never_used(stage, kept, monkeypatch):
    ada = await stage.host()
    while not sql(kept, "SELECT 1 FROM checkpoints"):
        await ada.do("chat", text="Lost")
        await stage.clock.advance(1, step=1)
        await stage.server.journal.flush()
    await stage.stop()
    sql(kept, "DELETE FROM journal WHERE number >= (SELECT entry FROM checkpoints)")
    monkeypatch.setattr(checkpointing, "LEAST_EVENTS", 1000)
    await stage.start(await open_store(f"sqlite:{kept}"))
    await (await stage.resume(ada)).do("start")
    await loads_whole(stage, ada.room)


async def test_a_check_of_the_store_compares_a_checkpoint_with_the_journal(stage, kept):
    ada = await stage.host()
    await play(stage, ada, 1)
    await check_sqlite(kept, Findings((faults := []).append))
    assert faults == []
    sql(kept, "UPDATE journal SET events = replace(events, 'Ada', 'Eve')")
    await check_sqlite(kept, Findings(faults.append))
    assert faults == [f"Room {ada.room}: its checkpoint does not agree with its journal."]


async def test_play_goes_on_when_a_checkpoint_cannot_be_stored(stage, kept, monkeypatch):
    async def refuse(*_):
        raise StoreError("the disk is full")

    ada = await stage.host(rounds=3)
    with monkeypatch.context() as patch:
        patch.setattr(loading.checkpoints, "write", refuse)
        await play(stage, ada, 2)
    await play(stage, ada, 1)
    assert await loads_whole(stage, ada.room) < 45


async def test_checkpoints_are_deleted_with_their_room(stage, kept, monkeypatch):
    monkeypatch.setattr(purging, "PAUSE_TIMES", 0)
    ada = await stage.host(rounds=2)
    await play(stage, ada, 2)
    await stage.start(await open_store(f"sqlite:{kept}"))
    assert await stage.store.purge(-60) == 1
    assert sql(kept, "SELECT code FROM checkpoints UNION ALL SELECT code FROM checkpoint_rounds") == []
