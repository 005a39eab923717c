import json
import os
import stat
import subprocess
import sys
import time

import pytest

from numerica_client.connection.invite import Invite
from numerica_client.saved.seats import KEPT_DAYS, SavedSeat, Seats

DAY = 24 * 3600


def seat(name="Ada", **fields):
    usual = {"room": "KWTBR", "invites": ["http://127.0.0.1:5213/KWTBR"], "token": "secret", "role": "player"}
    return SavedSeat(**usual | {"name": name, "asked_name": name} | fields)


@pytest.fixture
def seats(tmp_path):
    return Seats(tmp_path)


def put(seats, saved, days_ago=0):
    before = set(seats.folder.glob("*.json"))
    with seats.new(saved) as held:
        held.save(saved)
    (path,) = set(seats.folder.glob("*.json")) - before
    os.utime(path, (time.time() - days_ago * DAY,) * 2)
    return path


def free_names(seats):
    names = []
    for held in seats.take(lambda _: True):
        names.append(held.seat.name)
        held.release()
    return names


def test_seats_come_back_with_the_last_used_first(seats):
    put(seats, seat("Ada"), days_ago=2)
    put(seats, seat("Bo"), days_ago=1)
    assert free_names(seats) == ["Bo", "Ada"]
    with next(seats.take(lambda saved: saved.name == "Ada")) as held:
        assert held.seat == seat("Ada")
    assert free_names(seats) == ["Ada", "Bo"]


def test_a_file_of_version_1_is_read_for_good(seats):
    seats.folder.mkdir()
    (seats.folder / "0123456789abcdef.json").write_text(
        '{"version":1,"room":"KWTBR","invites":[],"token":null,"role":"caller","name":"Ada 2","asked_name":"Ada",'
        '"own_room":{"command":"host","port":5213,"declined":false}}'
    )
    with next(seats.take(lambda _: True)) as held:
        assert (held.seat.name, held.seat.own_room.port) == ("Ada 2", 5213)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_only_the_owner_can_read_a_token(seats):
    umask = os.umask(0)
    try:
        path = put(seats, seat())
    finally:
        os.umask(umask)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert stat.S_IMODE(seats.folder.stat().st_mode) == 0o700
    assert "secret" not in repr(seat()) + path.name


def test_a_held_seat_cannot_be_taken(seats):
    with seats.new(seat()) as held:
        held.save(seat())
        held.save(seat("Bo"))
        assert free_names(seats) == []
    assert free_names(seats) == ["Bo"]


def test_a_lock_dies_with_its_process(seats, tmp_path):
    put(seats, seat())
    hold = (
        "import pathlib, sys; from numerica_client.saved.seats import Seats;"
        "held = next(Seats(pathlib.Path(sys.argv[1])).take(bool)); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, tmp_path], **pipes) as holder:
        holder.stdout.readline()
        assert free_names(seats) == []
        holder.kill()
    assert free_names(seats) == ["Ada"]


def test_a_dropped_seat_leaves_nothing_behind(seats):
    put(seats, seat())
    with next(seats.take(bool)) as held:
        held.drop()
    assert list(seats.folder.iterdir()) == []


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\x00{",
        b"[]",
        b'{"version":1}',
        b"[" * 100_000,
        json.dumps(seat().model_dump() | {"version": 2}).encode(),
    ],
    ids=["empty", "binary", "list", "short", "deep", "newer"],
)
def test_a_damaged_or_newer_file_is_passed_over_and_never_changed(seats, content):
    path = put(seats, seat("Bo"))
    path.write_bytes(content)
    os.utime(path, (0, 0))
    put(seats, seat("Ada"))
    seats.forget_old()
    assert free_names(seats) == ["Ada"]
    assert path.read_bytes() == content


def test_a_failed_write_leaves_the_file_as_it_was(seats, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    put(seats, seat("Ada"))
    monkeypatch.setattr(os, "fsync", full)
    with next(seats.take(bool)) as held, pytest.raises(OSError, match="No space"):
        held.save(seat("Bo"))
    assert free_names(seats) == ["Ada"]


def test_old_seats_are_forgotten_unless_they_are_in_use(seats):
    put(seats, seat("Ada"), days_ago=KEPT_DAYS - 1)
    put(seats, seat("Bo"), days_ago=KEPT_DAYS + 1)
    put(seats, seat("Cy"), days_ago=KEPT_DAYS + 1)
    with next(seats.take(lambda saved: saved.name == "Cy")):
        seats.forget_old()
    assert free_names(seats) == ["Cy", "Ada"]


def test_the_seat_of_this_computers_own_game_is_kept_however_old(seats):
    put(seats, seat("Ada", room="BBBBB", own_room={"command": "host", "port": 5213}), days_ago=10 * KEPT_DAYS)
    put(seats, seat("Bo"))
    seats.forget_old()
    assert (free_names(seats), seats.own_rooms()) == (["Bo", "Ada"], ["BBBBB"])


def test_a_data_folder_that_is_a_file_has_no_seats(tmp_path):
    (tmp_path / "file").touch()
    seats = Seats(tmp_path / "file")
    seats.forget_old()
    assert free_names(seats) == []


def test_a_seat_is_found_by_either_invite_and_either_name():
    saved = seat(
        "Ada 2", asked_name="Ada", invites=["nonsense", "http://127.0.0.1:5213/KWTBR", "https://a.example/KWTBR"]
    )
    assert saved.is_at(Invite.read("localhost/kwtbr"))
    assert saved.is_at(Invite.read("A.example/kwtbr/"))
    assert not saved.is_at(Invite.read("b.example/KWTBR"))
    assert saved.answers_to("ada")
    assert saved.answers_to("Ada 2")
    assert not saved.answers_to("Bo")
