"""`numerica store size`, `check` and `backup`."""

import asyncio
import os
import re
import shutil
import signal
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from numerica_client.cli.app import run
from numerica_client.cli.exits import status_of
from numerica_protocol.errors import NumericaError
from numerica_server.maintenance import backup
from numerica_server.maintenance.sizes import PARTS
from numerica_server.store.base import Expired
from tests.support.archive import place

FIXTURES = Path(__file__).parents[2] / "fixtures"
SOUND = "is sound: 3 rooms, 2 results, 1 challenge and 1 club."


@pytest.fixture
def numerica(capsys, monkeypatch):
    """Runs `numerica store`, and gives its exit code and all that it said."""
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def numerica(*arguments):
        try:
            status, error = run(["store", *map(str, arguments)]), ""
        except NumericaError as failure:
            status, error = status_of(failure), str(failure)
        return status, capsys.readouterr().out + error

    return numerica


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMERICA_STORE", f"sqlite:{tmp_path}/rooms.sqlite3")
    return shutil.copyfile(FIXTURES / "rooms-v7.sqlite3", tmp_path / "rooms.sqlite3")


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def change(request, path, monkeypatch):
    """Of the store that the commands find, which has the rooms of the kept file."""
    if request.param == "postgres":
        postgres = request.getfixturevalue("postgres")
        postgres.sql((FIXTURES / "rooms-v6.postgres.sql").read_text())
        asyncio.run(_migrate(postgres.url))
        monkeypatch.setenv("NUMERICA_STORE", postgres.url)
        return lambda statement: postgres.sql(statement.replace("@", "numerica."))

    def change(statement):
        with closing(sqlite3.connect(path, isolation_level=None)) as file:
            file.execute(statement.replace("@", ""))

    return change


async def _migrate(url):
    from numerica_server.cluster.database_url import DatabaseUrl
    from numerica_server.cluster.schema import prepare

    await prepare(DatabaseUrl(url))


@pytest.mark.parametrize("kept", sorted(FIXTURES.glob("rooms-v*.sqlite3")), ids=lambda kept: kept.name)
def test_a_store_of_any_version_is_read_and_left_as_it_is(numerica, path, tmp_path, kept):
    shutil.copyfile(kept, path)
    assert [numerica(*each)[0] for each in (["check"], ["size"], ["backup", tmp_path / "copy"])] == [0, 0, 0]
    assert path.read_bytes() == kept.read_bytes()
    assert numerica("check", "--store", f"sqlite:{tmp_path}/copy")[0] == 0


@pytest.mark.parametrize("store_url", ["sqlite"], indirect=True)
async def test_a_kept_note_of_an_expired_room_still_says_so(path, start_site):
    with pytest.raises(Expired):
        await (await start_site(f"sqlite:{path}")).server.journal.store.hold("BBBBB")


def test_the_sizes_name_each_part_and_the_largest_rooms(numerica, change):
    status, said = numerica("size")
    assert status == 0
    for line in (r"Rooms +3 +\d+ KB", r"Results +2 +\d+ KB", r"unfinished match +1 +1 KB", r"rooms:\n  WWHQH +6 KB"):
        assert re.search(line, said), said
    assert SOUND in numerica("check")[1]


@pytest.mark.parametrize("store_url", ["sqlite"], indirect=True)
async def test_every_table_is_in_some_part(start_site):
    store = (await start_site("memory:")).server.journal.store
    tables = await store.select("SELECT name FROM sqlite_master WHERE type = 'table'", {})
    assert {name for (name,) in tables} == {name for names in PARTS.values() for name in names}


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        ("UPDATE @journal SET events = '[{}]' WHERE code = 'XSGJNJXX'", r"Room XSGJNJXX: .*cannot be replayed"),
        ("DELETE FROM @journal WHERE code = 'XSGJNJXX' AND number = 2", "Room XSGJNJXX: an entry is missing"),
        ("DELETE FROM @rooms WHERE code = 'WWHQH'", "Room WWHQH: it has a journal, but is not in the list"),
        ("DELETE FROM @result_boards WHERE seat = 1", r"Result \w{32}: .* has a total of \d+, but the rounds add up"),
        ("DELETE FROM @result_rows WHERE seat = 2", r"Result \w{32}: it has rows for 1 of its 2 players"),
        ("UPDATE @result_rows SET place = -place", r"Result \w{32}: its ranks do not follow"),
        ("DELETE FROM @result_rounds", r"Result \w{32}: it has no rounds"),
        ("DELETE FROM @results", r"Result \w{32}: it has rounds, but no heading"),
        ("UPDATE @results SET data = 'x'", r"Result \w{32}: its data cannot be read"),
        ("UPDATE @attempt_scores SET total = total + 1", r"Challenge \w{8}: entry \d has a total of \d+, but"),
        ("DELETE FROM @attempts", r"Challenge \w{8}: entry \d has a score, but no attempt"),
        ("DELETE FROM @challenges", r"Challenge \w{8}: it has attempts, but no terms"),
        ("UPDATE @club_matches SET data = '[1]'", r"Club \w{8}: its data cannot be read"),
    ],
)
def test_a_damaged_thing_is_named(numerica, change, damage, named):
    change(damage)
    status, said = numerica("check")
    assert (status, "is damaged: " in said) == (1, True)
    assert re.search(named, said), said


def test_a_damaged_page_is_found_and_is_not_backed_up(numerica, path, tmp_path):
    with closing(sqlite3.connect(path)) as file:
        [(page, size)] = file.execute(
            "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'journal'"
        )
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    status, said = numerica("check")
    assert (status, "The database file: " in said, "Room WWHQH: " in said) == (1, True, True), said
    status, said = numerica("backup", tmp_path / "copy")
    assert (status, "is damaged" in said, list(tmp_path.glob("*copy*"))) == (1, True, [])


@pytest.mark.parametrize("command", [["check"], ["size"], ["backup", "copy"]])
@pytest.mark.parametrize(
    ("content", "words"), [(None, "There is no store at"), (b"", "is empty"), (b"not a store" * 99, "is damaged")]
)
def test_what_is_no_store_is_refused_and_left(numerica, path, monkeypatch, command, content, words):
    monkeypatch.chdir(path.parent)
    path.unlink() if content is None else path.write_bytes(content)
    status, said = numerica(*command)
    assert (status, words in said) == (1, True), said
    assert {each.name: each.read_bytes() for each in path.parent.glob("[rc]o*")} == (
        {} if content is None else {path.name: content}
    )


def test_another_kind_of_store_gets_the_right_advice(numerica):
    status, said = numerica("backup", "copy", "--store", "postgresql://ada:secret@127.0.0.1/numerica")
    assert (status, "pg_dump" in said, "secret" in said) == (2, True, False)
    assert numerica("check", "--store", "memory:")[0] == 2


@pytest.mark.parametrize("has_links", [True, False])
def test_a_backup_replaces_nothing_and_leaves_no_part_behind(numerica, path, tmp_path, monkeypatch, has_links):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    (folder := tmp_path / "backups").mkdir()
    assert numerica("backup", folder / "first")[0] == 0
    assert "is there already" in numerica("backup", folder / "first")[1]
    assert "is a folder" in numerica("backup", folder)[1]
    assert "No such file" in numerica("backup", folder / "absent" / "copy")[1]
    monkeypatch.setattr(backup, "_check", lambda _: (folder / "second").write_text("somebody else's"))
    assert "is there already" in numerica("backup", folder / "second")[1]
    assert (folder / "second").read_text() == "somebody else's"
    monkeypatch.setattr(backup, "_check", refuse)
    assert "No space left on device. No backup was made" in numerica("backup", folder / "third")[1]
    assert sorted(each.name for each in folder.iterdir()) == ["first", "second"]


@pytest.mark.parametrize("store_url", ["sqlite"], indirect=True)
async def test_a_backup_of_a_running_server_is_restored_and_played_on(numerica, start_site, store_url, tmp_path):
    site, copy, path = await start_site(), tmp_path / "copy", Path(store_url.removeprefix("sqlite:"))
    ada = await site.host()
    await ada.send("start")
    await place(ada, ["hand-s1"] * 2)
    await ada.next("ack")
    for command in (["backup", copy], ["check"]):
        assert (await asyncio.to_thread(numerica, *command, "--store", store_url))[0] == 0
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    await place(ada, ["hand-s1"])
    await ada.next("ack")

    await start_site("memory:")
    for each in tmp_path.glob("rooms.sqlite3-*"):
        each.unlink()
    shutil.copyfile(copy, path)
    ada = await (await start_site()).seated("resume", room=ada.room, token=ada.token)
    assert ada.last_id == 2
    call = ada.view["call"] if ada.view["call"]["index"] == 3 else await ada.next("call")
    await ada.move(3, call["call"], "hand-s1")
    await ada.next("ack")
