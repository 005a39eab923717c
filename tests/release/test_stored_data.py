"""Stored data keeps opening: the release writes it, and this version goes on from it."""

import asyncio
import json
import signal

import pytest

from numerica_protocol.files.record_file import read_record
from numerica_protocol.files.verify import verify
from tests.release.versions import OURS, RELEASED
from tests.support.archive import Site, play_round
from tests.support.commands import deal_file
from tests.support.postgres import Postgres, why_not


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, running, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:{tmp_path / 'rooms.sqlite3'}"
    if reason := why_not():
        pytest.skip(reason)
    return running.enter_context(Postgres()).url


def finish_and_save(command, folder):
    """Places all but the first ten calls. Returns the record's board."""
    command.type(*"s" * 42, "wait", "save")
    command.end_input()
    assert command.wait() == 0, command.output
    (path,) = folder.glob("numerica-*.json")
    (board,) = json.loads(path.read_text())["rounds"][0]["boards"]
    return board


def test_a_room_and_its_saved_seat_go_on_in_the_middle_of_a_round(numerica, serve, store, tmp_path):
    old = serve(RELEASED, "--store", store)
    ada = numerica(RELEASED, "host", "--server", old.url, "--beat", 0, "--deal-file", deal_file(tmp_path))
    invite = ada.invite()
    ada.type("start", *"s" * 10)
    ada.expect("Call 11 of 52")
    assert (ada.stop(signal.SIGINT), old.stop()) == (130, 0)

    serve(OURS, "--store", store, port=old.port)
    board = finish_and_save(numerica(OURS, "join", invite), tmp_path / "ada")
    assert (board["seat"], board["score"], board["moves"][9]) == (1, 52, "hand-s1")


async def test_finished_matches_appear_in_the_archive(serve, store):
    old = serve(RELEASED, "--store", store)
    site = Site(None, old.port)
    ada = await site.seated("create", name="Ada", settings={"order": [*range(1, 14)] * 4, "beat": 0})
    bo = await site.seated("join", room=ada.room, name="Zoë")
    tallies, records = [], []
    for players in ((ada, bo), (ada,)):
        tallies.append(await play_round(ada, *players, highest=13))
        await ada.send("export", format="record")
        records.append(json.loads((await ada.next("file"))["text"]))
    await asyncio.gather(ada.drop(), bo.drop())
    assert old.stop() == 0

    site = Site(None, serve(OURS, "--store", store).port)
    back = await site.seated("resume", room=ada.room, token=ada.token)
    await back.drop()
    ids = [back.view["room"]["earlier"][0]["result"], back.view["tally"]["result"]]
    while (await site.call("GET", f"results/{ids[-1]}"))[0] == 404:  # noqa: ASYNC110 - taken in after the start
        await asyncio.sleep(0.1)
    for result, tally, record in zip(ids, tallies, records, strict=True):
        told, kept = (
            [(row["name"], row["rank"], row["total"], row["rounds"]) for row in each["scores"]]
            for each in (tally, await site.get(f"results/{result}"))
        )
        assert kept == told
        assert await site.get(f"results/{result}/record") == record
        verify(read_record(json.dumps(record).encode()))


def test_an_unfinished_solo_game_goes_on(numerica, tmp_path):
    solo = numerica(RELEASED, "solo", "--deal-file", deal_file(tmp_path))
    solo.type(*"s" * 10)
    solo.end_input()
    assert solo.wait() == 0
    assert finish_and_save(numerica(OURS, "solo", "--resume"), tmp_path / "ada")["score"] == 52


def test_a_record_is_replayed_and_statistics_are_added_to(numerica, tmp_path):
    for version, ending in (RELEASED, ["save"]), (OURS, []):
        solo = numerica(version, "solo", "--new", "--deal-file", deal_file(tmp_path))
        solo.type(*"s" * 52, "wait", *ending)
        solo.end_input()
        assert solo.wait() == 0
    stats = numerica(OURS, "stats")
    stats.expect(r"2 rounds.*mean 52")

    (record,) = (tmp_path / "ada").glob("numerica-*.json")
    replay = numerica(OURS, "replay", record)
    replay.expect(r"(?i)call 52")
    assert (stats.wait(), replay.wait()) == (0, 0)
