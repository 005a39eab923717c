import asyncio

import pytest

from numerica_server.store.base import Damaged, Entry, HeldElsewhere, StoreError
from tests.server.cluster.tables import eventually
from tests.server.store.contract import OTHER, ROOM, THIRD, StoreContract

psycopg = pytest.importorskip("psycopg")

EXPIRE = "UPDATE numerica.nodes SET expires = now() WHERE id = %s"
WAITING = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE %s"


class TestPostgresStore(StoreContract):
    @pytest.fixture
    def opener(self, open_store):
        return open_store


@pytest.fixture
async def store(open_store, cable):
    store = await open_store(cable.url)
    await store.create(ROOM)
    await store.append([Entry(ROOM, 1, "one")])
    return store


def is_waiting(postgres, words):
    return postgres.sql(WAITING, f"%{words}%")


async def test_an_append_leaves_out_just_the_rooms_that_are_not_held(store, open_store):
    await (await open_store()).create(OTHER)
    assert await store.append([Entry(ROOM, 2, "two"), Entry(OTHER, 1, "x", True), Entry(THIRD, 1, "x")]) == {
        OTHER,
        THIRD,
    }
    assert [await store.read(code) for code in (ROOM, OTHER, THIRD)] == [["one", "two"], [], []]


async def test_the_databases_clock_fences_a_node_that_thinks_its_lease_is_good(store, postgres):
    postgres.sql(EXPIRE, store.lease.term.id)
    assert await store.append([Entry(ROOM, 2, "stale")]) == {ROOM}
    assert await store.read(ROOM) == ["one"]


async def test_an_expired_lease_frees_its_rooms_and_its_node_begins_anew_without_them(open_store, postgres):
    lapsed = asyncio.Event()
    store, rival = await open_store(on_lapse=lapsed.set), await open_store()
    await store.create(ROOM)
    await store.append([Entry(ROOM, 1, "one")])
    postgres.sql(EXPIRE, store.lease.term.id)
    await eventually(lambda: lapsed.is_set() and store.lease.term)
    assert not store.holds(ROOM)
    assert await rival.hold(ROOM)
    assert await store.append([Entry(ROOM, 2, "stale")]) == {ROOM}
    with pytest.raises(HeldElsewhere):
        await store.hold(ROOM)
    assert await store.create(OTHER)


async def test_a_lease_cannot_be_taken_away_under_a_commit(store, postgres):
    with psycopg.connect(postgres.url) as blocker:
        blocker.execute("INSERT INTO numerica.journal VALUES (%s, 2, '')", (ROOM,))
        commit = asyncio.create_task(store.append([Entry(ROOM, 2, "two")]))
        await eventually(lambda: is_waiting(postgres, "INSERT INTO numerica.journal"))
        with pytest.raises(psycopg.errors.LockNotAvailable):
            postgres.sql("SELECT FROM numerica.nodes FOR UPDATE NOWAIT")
        blocker.rollback()
    assert not await commit


async def test_a_commit_whose_answer_was_lost_is_read_back(store, cable):
    cable.lose_answer(b"unanswered")
    with pytest.raises(StoreError):
        await store.append([Entry(ROOM, 2, "unanswered")])
    assert await store.read(ROOM) == ["one", "unanswered"]
    assert not await store.append([Entry(ROOM, 3, "three")])


async def test_a_commit_that_arrives_after_the_room_was_read_back_is_fenced_out(store, cable):
    waylaid = cable.waylay(b"late")
    with pytest.raises(StoreError):
        await store.append([Entry(ROOM, 2, "late")])
    assert await store.read(ROOM) == ["one"]
    await (await waylaid)()
    assert await store.read(ROOM) == ["one"]
    assert not await store.append([Entry(ROOM, 2, "two")])


async def test_reading_back_waits_for_a_commit_that_is_still_under_way(store, cable, postgres):
    waylaid = cable.waylay(b"slow")
    with pytest.raises(StoreError):
        await store.append([Entry(ROOM, 2, "slow")])
    with psycopg.connect(postgres.url) as blocker:
        blocker.execute("INSERT INTO numerica.journal VALUES (%s, 2, '')", (ROOM,))
        delivery = asyncio.create_task((await waylaid)())
        await eventually(lambda: is_waiting(postgres, "INSERT INTO numerica.journal"))
        reading = asyncio.create_task(store.read(ROOM))
        await eventually(lambda: is_waiting(postgres, "SET epoch"))
        blocker.rollback()
    await delivery
    assert await reading == ["one", "slow"]


async def test_a_release_that_arrives_after_the_room_was_held_again_frees_nothing(store, cable, open_store):
    waylaid = cable.waylay(b"SET holder = NULL")
    with pytest.raises(StoreError):
        await store.release([ROOM])
    assert await store.hold(ROOM)
    await (await waylaid)()
    with pytest.raises(HeldElsewhere):
        await (await open_store()).hold(ROOM)


async def test_no_gap_is_left_where_the_database_has_lost_a_commit(store):
    with pytest.raises(StoreError):
        await store.append([Entry(ROOM, 3, "three")])
    assert await store.read(ROOM) == ["one"]


@pytest.mark.parametrize("damage", ["SET number = 2", r"SET events = '\xff'"])
async def test_a_damaged_room_is_named_so(store, postgres, damage):
    postgres.sql(f"UPDATE numerica.journal {damage}")
    with pytest.raises(Damaged):
        await store.read(ROOM)


@pytest.mark.parametrize("length", [4, 5])
async def test_a_long_room_is_read_in_pages(store, monkeypatch, length):
    monkeypatch.setattr("numerica_server.cluster.postgres_store.READ_AT_ONCE", 2)
    later = [str(number) for number in range(2, length + 1)]
    for events in later:
        await store.append([Entry(ROOM, int(events), events)])
    assert await store.read(ROOM) == ["one", *later]


async def test_many_rooms_are_taken_over_in_a_few_statements_each_by_one_rival(store, open_store, cable):
    codes = [f"R{number:04}" for number in range(100)]
    await asyncio.gather(*map(store.create, codes))
    await store.append([Entry(code, 1, code) for code in codes])
    await store.close()
    rivals = [await open_store(cable.url) for _ in range(2)]
    cable.carried.clear()
    holds = [rival.hold(code) for rival, order in zip(rivals, (codes, codes[::-1]), strict=True) for code in order]
    assert (await asyncio.gather(*holds, return_exceptions=True)).count(True) == len(codes)
    assert all(rivals[0].holds(code) != rivals[1].holds(code) for code in codes)
    assert await asyncio.gather(*map(rivals[0].read, codes)) == [[code] for code in codes]
    assert cable.carried.count(b"numerica.rooms") + cable.carried.count(b"numerica.journal") < 20


async def test_of_two_who_ask_one_node_for_a_new_code_together_one_gets_it(store):
    assert sorted(await asyncio.gather(store.create(OTHER), store.create(OTHER))) == [False, True]
