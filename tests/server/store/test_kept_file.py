"""A file of each format must open for ever. Never change one: a new format or event gets a file of its own.

Those of formats 1 and 2 hold the same rooms. In the second, each room's last entries are still in `recent`.
Those of later formats each hold all that came with that format.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest

from numerica_server.room.events import Event
from numerica_server.room.tokens import hashed
from numerica_server.store import migrations, open_store
from numerica_server.store.base import Entry
from numerica_server.store.migrations import MIGRATIONS, Migration

FIXTURES = Path(__file__).parents[2] / "fixtures"
ADA = {"room": "JMFDK", "token": "KTXtMShMII1tp4-P8OEeTWgchug3LWhD"}
GIVEN_SEAT = {"room": "JMFDK", "token": "xXNq4Zdy-37DnWi86RDLjOQsR93M7u45"}
ENDED_EARLY = {"room": "PCHWM", "token": "JElQjyW4zRuaeF9_2HfpN9NovjVOtoNQ"}
CLOSED = "FZMCG"


def scores(wire):
    return [(row["name"], row["score"], row["team"], row["hints"]) for row in wire.view["tally"]["scores"]]


def test_the_kept_files_hold_every_kind_of_event(tmp_path):
    kept = set()
    for path in FIXTURES.glob("rooms-*.sqlite3"):
        with closing(sqlite3.connect(shutil.copy(path, tmp_path))) as database:
            for (events,) in database.execute("SELECT events FROM journal"):
                kept |= {event["event"] for event in json.loads(events)}
    assert kept == {kind.__dataclass_fields__["event"].default for kind in get_args(Event)}


@pytest.mark.parametrize(
    "later", [[], [Migration(["ALTER TABLE rooms ADD COLUMN note TEXT"])]], ids=["today", "a later format"]
)
@pytest.mark.parametrize("version", [1, 2])
async def test_kept_rooms_are_as_they_were_left_and_play_on(stage, tmp_path, monkeypatch, version, later):
    path = shutil.copyfile(FIXTURES / f"rooms-v{version}.sqlite3", tmp_path / "rooms.sqlite3")
    monkeypatch.setattr(migrations, "MIGRATIONS", [*MIGRATIONS, *later])
    await stage.start(await open_store(f"sqlite:{path}"))

    ada = await stage.seated("resume", **ADA)
    room, call = ada.view["room"], ada.view["call"]
    assert (room["round"], room["host"]["name"], room["locked"], room["paused"]) == (2, "Bo", True, True)
    assert (call["call"], call["index"], call["number"], call["clock"]) == (54, 1, 6, 48)
    assert (ada.last_id, ada.view["board"]["columns"]) == (4, [[6], [], [], []])
    assert [said["text"] for said in ada.view["chat"]] == ["Good luck 🎲"]
    assert scores(ada) == [
        ("Ada", 52, 7, 1),
        ("Bo", 52, 7, 0),
        ("Zoë", 52, 1, 0),
        ("Leaflet bot", 52, 1, 0),
        ("Gran", 26, 2, 0),
    ]
    assert scores(await stage.seated("resume", **ENDED_EARLY)) == [("Ada", 34, None, 0)]
    assert "closed" in (await stage.answer("join", room=CLOSED, name="Bo"))["message"]

    zoe = await stage.seated("resume", **GIVEN_SEAT)
    await zoe.move(1, 54, "hand-c2")
    await zoe.next("ack")
    await stage.start(await open_store(f"sqlite:{path}"))
    assert (await stage.resume(zoe)).view["board"]["columns"] == [[], [6], [], []]


async def test_a_kept_room_of_format_3_keeps_its_result(stage, tmp_path):
    await stage.start(await open_store(f"sqlite:{shutil.copy(FIXTURES / 'rooms-v3.sqlite3', tmp_path)}"))
    tally = (await stage.seated("resume", room="KWTBR", token="secret-1-token")).view["tally"]
    assert [(row["name"], row["rounds"], row["uncounted"], row["team"]) for row in tally["scores"]] == [
        ("Ada", [52, 52], [], 1),
        ("Gran", [30, 26], [], 1),
        ("Cy", [52, None], [], 2),
        ("Bo", [0, 0], [1, 2], 2),
    ]
    assert ([seat["name"] for seat in tally["struck"]], tally["teams"][0]["total"]) == (["Di"], 130)


async def test_a_kept_room_of_format_6_has_the_player_who_was_dealt_in_late(stage, tmp_path):
    await stage.start(await open_store(f"sqlite:{shutil.copy(FIXTURES / 'rooms-v6.sqlite3', tmp_path)}"))
    bo = await stage.seated("resume", room="PPDNT", token="YB9bRDxr4OGTdUeUPAQBReOjD5FXAr6P")
    assert (bo.view["round"], bo.view["call"]["index"]) == (2, 28)
    assert [(row["name"], row["score"]) for row in bo.view["tally"]["scores"]] == [("Ada", 52), ("Bo", 52)]


async def test_a_removal_in_an_earlier_format_still_takes_the_player_out_of_the_result(stage):
    seated = [{"event": "seated", "role": "player", "kind": "no_device", "level": None, "token_hash": None}] * 3
    host = {"kind": "person", "role": "caller", "token_hash": hashed("ada")}
    events = [each | {"seat": seat, "name": name} for each, seat, name in zip(seated, (1, 2, 3), "ABC", strict=True)]
    events[0] |= host
    events += [
        {"event": "match_begun", "rounds": 1, "day": "2030-01-31"},
        {"event": "round_begun", "leader": 1, "dealing": "box"} | dict.fromkeys(["deal", "day", "order", "salt"]),
        {"event": "tallied"},
        {"event": "unseated", "seat": 2, "status": "removed"},
    ]
    await stage.store.create("KWTBR")
    await stage.store.append([Entry("KWTBR", 1, json.dumps(events))])
    tally = (await stage.seated("resume", room="KWTBR", token="ada")).view["tally"]
    assert [row["name"] for row in tally["scores"]] == ["C"]


@pytest.mark.parametrize("settings", [{"game": "chess"}, {"moonlight": True}])
async def test_a_room_that_needs_a_later_version_is_refused_and_not_misread(stage, caplog, settings):
    await stage.store.create("KWTBR")
    await stage.store.append([Entry("KWTBR", 1, json.dumps([{"event": "configured", "settings": settings}]))])
    assert (await stage.answer("join", room="KWTBR", name="Bo"))["code"] == "room_damaged"
