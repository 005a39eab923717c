import asyncio
import csv
import json

import pytest

from numerica_client.connection.connection import resume_seat
from numerica_client.connection.files import Progress
from numerica_server.archive.files import service, source
from numerica_server.archive.upkeep import delete_results
from numerica_server.room.export import TICKET_SECONDS
from numerica_server.store.base import StoreError
from tests.support.archive import play_round


@pytest.fixture
def builds(monkeypatch):
    built, build = [], service.Files.build

    async def counted(self, read, form):
        built.append(form.format)
        return await build(self, read, form)

    monkeypatch.setattr(service.Files, "build", counted)
    return built


async def ticket_of(wire, kind="csv"):
    await wire.send("export", format=kind, by_ticket=True)
    return await wire.next("ticket")


async def by_ticket(site, wire, kind="csv"):
    return await site.post("files", None, await ticket_of(wire, kind))


async def on_socket(wire, kind="csv"):
    await wire.send("export", format=kind)
    return (await wire.next("file"))["text"].removeprefix("\ufeff")


def column(sheet, name="Name"):
    return [row[name] for row in csv.DictReader(sheet.splitlines())]


async def test_a_table_shares_one_build_until_something_outdates_it(site, builds):
    ada = await site.host(rounds=2)
    await ada.do("add_seat", name="Gran")
    table = [ada, bo := await site.join(ada), cy := await site.join(ada, "Cy")]

    async def saved():
        before = len(builds)
        [sheet] = set(await asyncio.gather(*(by_ticket(site, wire) for wire in table)))
        assert (await by_ticket(site, ada), len(builds)) == (sheet, before + 1)
        return dict(zip(column(sheet), map(int, column(sheet, "Total")), strict=True))

    async def play():
        await ada.send("start")
        for _ in range(28):
            await ada.send("go_on", call=(await ada.next("call"))["call"])
        await ada.do("enter", seat=2, tops=[7, 0, 0, 0])

    await play()
    assert (await saved())["Gran"] == 7
    await play()
    assert (await saved())["Gran"] == 14
    await ada.do("enter", seat=2, tops=[7, 7, 0, 0], round=1)
    assert (await saved())["Gran"] == 21
    await ada.do("strike", seat=bo.seat)
    assert (await saved()).keys() == {"Ada", "Gran", "Cy"}
    await site.post("me", cy.key, method="DELETE")
    assert (await saved()).keys() == {"Ada", "Gran", "Forgotten player"}


async def test_a_file_has_a_change_that_was_not_yet_stored_when_it_was_asked_for(site):
    ada = await site.host()
    bo = await site.join(ada)
    await play_round(ada, ada)
    await ada.send("strike", seat=bo.seat)
    assert column(await on_socket(ada)) == ["Ada"]


@pytest.mark.slow
async def test_in_a_hall_a_ticket_gives_a_guest_their_own_row_and_cannot_be_altered(site, monkeypatch):
    ada = await site.host()
    *_, last = [await site.seated("join", room=ada.room, name=f"Pupil {number}") for number in range(51)]
    result = (await play_round(ada, ada))["result"]
    assert column(await by_ticket(site, last)) == column(await on_socket(last)) == ["Pupil 50"]
    assert len(column(await by_ticket(site, ada))) == 52

    mine = await ticket_of(last)
    _, _, seat, expires, signature = mine["ticket"].split(".")
    for terms in f"0.{expires}", f"2.{expires}", f"{seat}.{int(expires) + 1}":
        altered = mine | {"ticket": f"{result}.1.{terms}.{signature}"}
        assert (await site.refusal("POST", "files", body=altered)).startswith("404 That ticket is not good")
    later = site.server.chance.time() + TICKET_SECONDS + 1
    monkeypatch.setattr(site.server.chance, "time", lambda: later)
    assert (await site.call("POST", "files", body=mine))[0] == 404


async def test_a_ticket_needs_only_the_archive_which_never_shows_its_key(site, start_site):
    ada = await site.host()
    result = (await play_round(ada, ada))["result"]
    ticket, record = await ticket_of(ada, "record"), await on_socket(ada, "record")
    site = await start_site()
    assert await site.post("files", None, ticket) == json.loads(record)
    assert not site.server.rooms.running
    [(heading,)] = await site.server.archive.store.select("SELECT data FROM @results", {})
    for path in f"results/{result}", "me/results", "me/data":
        assert json.loads(heading)["ticket_key"] not in json.dumps(await site.get(path, ada.key))


async def test_a_room_that_has_outlasted_its_result_still_saves_the_same_files(site):
    ada = await site.host(partners="host")
    await site.join(ada, "Zoë")
    result = (await play_round(ada, ada))["result"]
    ticket, files = await ticket_of(ada), [await on_socket(ada, kind) for kind in ("record", "csv")]
    await site.post("files", None, ticket)
    await delete_results(site.server.archive.store, [result])
    assert (await site.call("POST", "files", body=ticket))[0] == 404
    assert (await site.call("GET", f"results/{result}/csv"))[0] == 404
    async with await resume_seat(f"http://127.0.0.1:{site.port}/{ada.room}", ada.token) as client:
        progress = Progress()
        saved = [(await client.export(kind, progress=progress)).data.decode("utf-8-sig") for kind in ("record", "csv")]
    assert (saved, progress.done) == (files, 0)


async def test_an_archive_that_lacks_the_last_round_is_not_saved_in_place_of_the_room(site):
    ada, store = await site.host(rounds=2), site.server.archive.store
    await play_round(ada, ada)
    [(after_one,)] = await store.select("SELECT data FROM @results", {})
    await play_round(ada, ada)
    await store.change("UPDATE @results SET data = :data", {"data": after_one})
    assert (await site.call("POST", "files", body=await ticket_of(ada)))[0] == 404
    assert column(await on_socket(ada), "Round 2") == ["28"]


async def test_a_room_saves_while_the_archive_cannot_be_read(site, monkeypatch):
    async def fail(statement, values):
        raise StoreError("it does not answer")

    ada = await site.host()
    await play_round(ada, ada)
    monkeypatch.setattr(site.server.archive.store, "select", fail)
    assert column(await on_socket(ada), "Total") == ["28"]


@pytest.mark.slow
async def test_a_large_file_is_built_by_a_worker_from_pieces_and_is_the_same(site, monkeypatch):
    ada = await site.host()
    await site.join(ada)
    await play_round(ada, ada)
    small = await on_socket(ada)
    monkeypatch.setattr(source, "SEATS_A_PIECE", 1)
    monkeypatch.setattr(service, "SMALL_SOURCE", 0)
    assert await by_ticket(site, ada) == small
    assert site.server.archive.files._pool


async def test_the_kept_files_are_bounded(site, builds, monkeypatch):
    ada = await site.host()
    await play_round(ada, ada)
    monkeypatch.setattr(service, "KEPT_FILES", 1)
    for kind in "csv", "csv", "record", "csv":
        await on_socket(ada, kind)
    assert builds == ["csv", "record", "csv"]
