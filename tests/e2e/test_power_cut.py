"""The layer that drops unsynced writes, and a real server on top of it."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.power_cut.disk import Disk, why_not

pytestmark = [pytest.mark.slow, pytest.mark.skipif(why_not() is not None, reason=why_not() or "")]

HELPERS = """
import os
def put(name, data, at=0, sync=False):
    file = os.open(os.path.abspath(name), os.O_RDWR | os.O_CREAT)
    os.pwrite(file, data, at)
    if sync:
        os.fdatasync(file)
def sync_folder():
    os.fsync(os.open(os.getcwd(), os.O_RDONLY))
"""


@pytest.fixture
def disk(tmp_path):
    disk = Disk(tmp_path / "disk", tmp_path / "notes")
    (disk.folder / "old").write_bytes(b"before")
    return disk


def run_on(disk, script):
    command = [sys.executable, "-c", HELPERS + script]
    return subprocess.run(command, cwd=disk.folder, env=os.environ | disk.env, check=False).returncode


def files_on(disk):
    return {path.name: path.is_file() and path.read_bytes() for path in disk.folder.iterdir()}


@pytest.mark.parametrize(
    ("script", "left"),
    [
        ("put('old', b'XY', 5)", {"old": b"before"}),
        ("put('old', b'B', sync=True); put('old', b'XY', 5)", {"old": b"Before"}),
        ("os.ftruncate(os.open('old', os.O_RDWR), 2); put('old', b'X')", {"old": b"before"}),
        ("put('new', b'X', sync=True); os.mkdir(os.path.abspath('folder'))", {"old": b"before"}),
        ("put('new', b'X'); sync_folder()", {"old": b"before", "new": b""}),
        ("put('old', b'X'); os.unlink(os.path.abspath('old')); put('old', b'other', sync=True)", {"old": b"before"}),
        ("os.unlink(os.path.abspath('old')); sync_folder()", {}),
    ],
)
def test_a_cut_leaves_only_what_was_synced(disk, script, left):
    assert run_on(disk, script) == 0
    disk.cut_power()
    assert files_on(disk) == left


def test_a_cut_can_keep_some_sectors_of_a_write(disk):
    (disk.folder / "old").write_bytes(b"a" * 512 * 100)
    assert run_on(disk, "put('old', b'b' * 512 * 100)") == 0
    assert disk.cut_power(kept_share=0.5) == {"old": 1}
    left = files_on(disk)["old"]
    assert {left[at : at + 512] for at in range(0, len(left), 512)} == {b"a" * 512, b"b" * 512}


def test_the_process_can_be_killed_at_a_chosen_call(disk):
    disk.kill_at(2, "old")
    assert run_on(disk, "put('old', b'1'); put('new', b'X'); put('old', b'2')") == -9
    assert files_on(disk) == {"old": b"1efore", "new": b"X"}


def test_a_new_store_in_a_new_folder_outlasts_a_cut(disk):
    path = disk.folder / "share" / "numerica" / "rooms.sqlite3"
    script = f"""
import asyncio, pathlib
from numerica_server.store.sqlite import SqliteStore
asyncio.run(SqliteStore(pathlib.Path({str(path)!r})).create("KWTBR"))
os._exit(0)"""
    assert run_on(disk, script) == 0
    disk.cut_power()
    with closing(sqlite3.connect(path)) as file:
        assert file.execute("SELECT code FROM rooms").fetchall() == [("KWTBR",)]


def cut_the_power(*options):
    command = [sys.executable, "-m", "benchmarks.power_cut", "--rooms", "3", "--cuts", "10", *options]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False)


def test_nothing_that_was_acked_is_lost_in_a_power_cut():
    ran = cut_the_power()
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert re.search(r"[1-9]\d*  unsynced changes", ran.stdout)


def test_the_same_fails_on_a_disk_that_ignores_syncs():
    ran = cut_the_power("--no-sync")
    assert ran.returncode == 1
    assert re.search(r"[1-9]\d*  faults", ran.stdout), ran.stdout + ran.stderr
