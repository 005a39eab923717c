"""Matches that nobody comes back to."""

import asyncio

import pytest

from numerica_protocol.wire.commands import Create
from numerica_server.config import Config
from numerica_server.live.purging import purge
from numerica_server.metric_counts import COUNTS
from numerica_server.server import Server
from numerica_server.store import purging
from numerica_server.store.base import Entry, Expired, StoreError
from tests.support.archive import new_key, place, play_round

AT_ONCE = Config(keep_unfinished_days=1e-12)


async def rows_of(store, table, column, code):
    return (await store.select(f"SELECT count(*) FROM @{table} WHERE {column} = :code", {"code": code}))[0][0]


async def begin(site, code, key):
    wire = await site.enter(code, key=key)
    await wire.send("start")
    await place(wire, ["hand-s1"])
    await wire.next("ack")
    return wire


async def test_an_abandoned_match_expires_and_its_tallied_round_stays(start_site):
    site = await start_site()
    club = (await site.post("clubs", key := new_key(), {"name": "Chess"}))["code"]
    ada = await site.host(key=key, rounds=3, club=club)
    result = (await play_round(ada, ada))["result"]
    before = await site.get(f"results/{result}", key)
    site, counted = await start_site(), COUNTS.expired_rooms
    store = site.server.journal.store

    for kept in (Config(keep_days=0), Config(keep_days=0, keep_unfinished_days=1)):
        await purge(store, kept)
        assert [seat["room"] for seat in (await site.get("me/seats", key))["seats"]] == [ada.room]
    assert await rows_of(store, "club_rooms", "room", ada.room) == 1

    await purge(store, AT_ONCE)
    assert (await store.read(ada.room), COUNTS.expired_rooms - counted) == ([], 1)
    assert (await site.get("me/seats", key))["seats"] == []
    assert await rows_of(store, "club_rooms", "room", ada.room) == 0
    for back in (await site.seated("resume", room=ada.room, token=ada.token), await site.join(ada)):
        assert back.answer["code"] == "no_such_room"
        assert back.answer["message"].startswith(f"Room {ada.room} has expired")
    after = await site.get(f"results/{result}", key)
    assert (after["scores"], after["round"], after["final"]) == (before["scores"], 1, False)
    assert (await site.get(f"results/{result}/record", key))["players"][0]["total"] == 28


async def test_a_match_that_is_being_played_never_expires(site):
    ada = await site.host()
    await ada.send("start")
    await place(ada, ["hand-s1"])
    await ada.next("ack")
    await purge(site.server.journal.store, AT_ONCE)
    await place(ada, ["hand-s1"])
    await ada.next("ack")
    assert len((await site.get("me/seats", ada.key))["seats"]) == 1


async def test_an_attempt_lasts_while_its_challenge_is_open_and_a_past_daily_is_begun_again(start_site, wall_clock):
    site, key = await start_site(), new_key()
    code, past = await site.challenge(), (await site.get("daily?game=junior&day=2030-03-01"))["code"]
    ranked, unranked = await begin(site, code, key), await begin(site, past, key)
    site = await start_site()
    await purge(site.server.journal.store, AT_ONCE)

    assert [seat["room"] for seat in (await site.get("me/seats", key))["seats"]] == [code]
    back = await site.enter(code, key=key)
    assert (back.room, back.last_id) == (ranked.room, 1)
    stale = await site.seated("resume", room=unranked.room, token=unranked.token)
    assert stale.answer["message"].startswith("That attempt has expired")
    assert (await site.get(f"challenges/{past}", key))["mine"]["stage"] == "not begun"
    again = await site.enter(past, key=key)
    assert (again.room != unranked.room, again.view["phase"]) == (True, "lobby")

    site = await start_site()
    wall_clock.skip(8 * 24)
    await purge(site.server.journal.store, AT_ONCE)
    assert [(row["name"], row["total"]) for row in (await site.get(f"challenges/{code}"))["scores"]] == [("Ada", 1)]
    assert (await site.enter(code, key=key)).answer["code"] == "challenge_over"


@pytest.mark.parametrize("store_url", ["sqlite"], indirect=True)
async def test_a_game_of_this_computer_is_kept_by_a_server_on_the_same_store(start_site, store_url):
    async with Server(Config(store=store_url, open_to_all=False)) as home:
        code, token = await home.open_room(Create(name="Ada"))
    site = await start_site()
    ada = await site.seated("resume", room=code, token=token)
    await ada.send("start")
    await ada.next("call")
    site = await start_site()
    await purge(site.server.journal.store, AT_ONCE)
    assert (await site.seated("resume", room=code, token=token)).view["phase"] == "playing"


async def test_a_long_journal_is_erased_in_steps_and_a_later_purge_finishes_it(site, monkeypatch):
    store = site.server.journal.store
    monkeypatch.setattr(purging, "ERASED_AT_ONCE", 2)
    await store.create("BBBBB"), await store.create("CCCCC")
    for number in range(1, 8):
        await store.append([Entry("BBBBB", number, "[]", True)])
    await store.release(["BBBBB"])
    change, left = store.change, []

    async def change_and_die(statement, values):
        if "@journal" in statement:
            # A commit gets in between the steps, and what is left can be read.
            await asyncio.wait_for(store.append([Entry("CCCCC", len(left) + 1, "[]")]), 60)
            left.append(len(await store.read("BBBBB")))
        if len(left) == 3:
            raise StoreError("it died")
        return await change(statement, values)

    with monkeypatch.context() as patched, pytest.raises(StoreError, match="died"):  # noqa: PT012
        patched.setattr(store, "change", change_and_die)
        await store.purge(0, unfinished=True)
    assert left == [7, 5, 3]
    with pytest.raises(Expired):
        await store.hold("BBBBB")
    assert (await store.purge(3600), await store.read("BBBBB")) == (0, [])


async def test_the_note_of_an_expired_room_is_dropped_after_a_year(site, monkeypatch):
    store = site.server.journal.store
    await store.create("BBBBB")
    await store.append([Entry("BBBBB", 1, "[]", True)])
    await store.release(["BBBBB"])
    await store.purge(0, unfinished=True)
    assert not await store.create("BBBBB")
    monkeypatch.setattr(purging, "NOTE_SECONDS", 0)
    await store.purge(3600)
    assert await store.create("BBBBB")
