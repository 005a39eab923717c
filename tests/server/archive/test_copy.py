import asyncio
import sqlite3
from contextlib import closing

import pytest

pytest.importorskip("psycopg")

from numerica_server.cluster.copy_archive import COPIED
from numerica_server.cluster.copy_store import copy_store
from numerica_server.live.randomness import SystemChance
from numerica_server.store.base import StoreError
from tests.support.archive import Shuffles, new_key, play_alone, play_round
from tests.support.clubs import Club


@pytest.fixture
def store_url(tmp_path):
    return f"sqlite:{tmp_path}/rooms.sqlite3"


@pytest.fixture
def copy(start_site, postgres, tmp_path):
    """Stops the server, copies, and starts one on PostgreSQL."""

    async def copy():
        await start_site("memory:")
        await asyncio.to_thread(copy_store, tmp_path / "rooms.sqlite3", postgres.url)
        return await start_site(postgres.url)

    return copy


async def test_the_api_answers_alike_after_a_copy(site, copy, tmp_path):
    ada, phone = await site.host(rounds=2, partners="host"), new_key()
    bo = await site.join(ada, "Zoë\\N 🎲")
    result = f"results/{(await play_round(ada, bo))['result']}"
    await site.link(ada.key, phone)
    await site.get(result)
    await site.server.archive.pars.settled()
    paths = [result, f"{result}/record", f"{result}/csv", "me", "me/results", "me/seats", "me/stats"]
    before = [await site.get(path, phone) for path in paths]
    site = await copy()
    assert [await site.get(path, phone) for path in paths] == before

    with closing(sqlite3.connect(tmp_path / "rooms.sqlite3")) as file:
        tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    assert tables - set(COPIED) == {"rooms", "journal", "recent", "link_codes", "checkpoints", "checkpoint_rounds"}


async def test_a_second_copy_brings_later_rounds_and_undoes_no_forgetting_or_unlinking(site, start_site, copy):
    ada, phone = await site.host(rounds=2), new_key()
    bo, cy = await site.join(ada, "Bo"), await site.join(ada, "Cy")
    result = f"results/{(await play_round(ada, ada))['result']}"
    await site.link(ada.key, phone)
    site = await copy()
    await site.call("DELETE", "me", bo.key)
    await site.call("DELETE", f"me/devices/{(await site.get('me', ada.key))['devices'][1]['id']}", ada.key)

    site = await start_site()
    await site.call("DELETE", "me", cy.key)
    ada = await site.join(ada, key=ada.key)
    await play_round(ada, ada)
    site = await copy()
    scores = (await site.get(result))["scores"]
    assert [(row["name"], row["total"]) for row in scores] == [("Ada", 56), *[("Forgotten player", 0)] * 2]
    histories = [(await site.get("me/results", key))["results"] for key in (ada.key, phone, bo.key, cy.key)]
    assert list(map(len, histories)) == [1, 0, 0, 0]
    assert (await site.get("me/seats", ada.key))["seats"] == []


@pytest.mark.slow
async def test_a_second_copy_brings_a_clubs_later_play_and_undoes_no_change_to_it(site, start_site, copy, monkeypatch):
    monkeypatch.setattr(SystemChance, "shuffled", Shuffles())
    club = await Club.of(site, "Ada", "Bo", "Cy")
    code = await site.challenge(club.owner, club=club.code, rounds=2)
    await club.play(Ada=28, Bo=4, Cy=4)
    await site.attempt(code, key=club.keys["Ada"], scores=(10,))
    before = await club.table()
    club.site = await copy()
    assert await club.table() == before
    await club.do(f"/members/{club.ids['Ada']}", {"name": "Ada L"}, "PATCH")
    await club.do(f"/members/{club.ids['Cy']}", method="DELETE")

    site = club.site = await start_site()
    await site.attempt(code, key=club.keys["Ada"], scores=(10,))
    await site.attempt(code, key=club.keys["Bo"], scores=(16,))
    await club.play(Ada=4, Bo=4)
    await copy()
    site = club.site = await copy()
    await play_alone(await site.enter(code, key=club.keys["Bo"]), 22)
    scores = (await site.get(f"challenges/{code}"))["scores"]
    assert [(row["name"], row["total"]) for row in scores] == [("Bo", 38), ("Ada L", 20)]
    assert await club.table() == [("Bo", 1, 4, 68.75, 11.5), ("Ada L", 2, 4, 37.5, 13)]


@pytest.mark.slow
@pytest.mark.parametrize("same_player", [False, True])
async def test_a_challenge_that_was_played_on_both_sides_is_named_and_nothing_is_copied(
    site, start_site, copy, monkeypatch, same_player
):
    monkeypatch.setattr(SystemChance, "shuffled", Shuffles())
    code = await site.challenge(ada := new_key())
    await (await copy()).attempt(code, "Ada", ada)
    await (await start_site()).attempt(code, "Bo", ada if same_player else None)
    with pytest.raises(StoreError, match=f"Nothing was copied.*{code}"):
        await copy()
