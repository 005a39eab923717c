import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from numerica_server.store import open_store
from numerica_server.store.base import HeldElsewhere
from numerica_server.store.process_locks import ProcessLocks

HOLD = """
import pathlib, sys
from numerica_server.store.process_locks import ProcessLocks
holders = ProcessLocks(pathlib.Path(sys.argv[1]))
print(holders.me, flush=True)
sys.stdin.read()
"""


def test_a_process_is_alive_until_it_is_killed_and_then_leaves_nothing(tmp_path):
    holders = ProcessLocks(tmp_path)
    command = [sys.executable, "-c", HOLD, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        other = process.stdout.readline().strip()
        assert set(holders.alive()) == {holders.me, other}
        process.kill()
    assert holders.alive() == [holders.me]
    holders.close()
    assert list(tmp_path.glob("*.holder")) == []


def test_onlookers_do_not_take_each_other_for_the_dead_come_back(tmp_path):
    onlookers = [ProcessLocks(tmp_path) for _ in range(3)]
    for dead in range(50):
        (tmp_path / f"{dead}.holder").touch()
    with ThreadPoolExecutor() as threads:
        seen = list(threads.map(ProcessLocks.alive, onlookers))
    assert [sorted(alive) for alive in seen] == [sorted(each.me for each in onlookers)] * 3
    for onlooker in onlookers:
        onlooker.close()


@pytest.mark.skipif(sys.platform == "win32", reason="Links need a privilege on Windows.")
async def test_a_link_to_the_file_is_the_same_store(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "file")
    first, second = [await open_store(f"sqlite:{tmp_path / name}") for name in ("file", "link")]
    try:
        await first.create("BBBBB")
        with pytest.raises(HeldElsewhere):
            await second.hold("BBBBB")
    finally:
        await first.close()
        await second.close()
