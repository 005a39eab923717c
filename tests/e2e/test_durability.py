"""A real server and the real client library, through kills, signals and a full disk."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest

from numerica_client.connection.connection import create_room, join_room
from numerica_client.connection.dial import Refused
from numerica_client.connection.link import LinkState
from numerica_protocol.board import Move
from numerica_protocol.wire import messages as m
from tests.support.processes import PATIENCE, ServerProcess
from tests.support.stage import ORDER
from tests.support.wires import Wire

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="These use signals and Linux's prlimit.")


async def stored(connection):
    async with asyncio.timeout(PATIENCE):
        await connection.until(lambda table: not table.pending.unacked)


async def heard(connection, is_wanted):
    found = asyncio.get_running_loop().create_future()
    stop = connection.listen(lambda update: is_wanted(update) and not found.done() and found.set_result(update))
    try:
        return await asyncio.wait_for(found, PATIENCE)
    finally:
        stop()


async def kept_board(server, connection):
    wire = await Wire.open(f"ws://127.0.0.1:{server.port}/ws")
    await wire.hello("resume", room=connection.table.code, token=connection.link.token)
    await wire.drop()
    return wire.view["board"]


async def test_a_game_goes_on_by_itself_after_a_kill_and_after_sigterm(tmp_path):
    with ServerProcess(tmp_path) as server:
        async with await create_room(server.url, "Ada", order=ORDER, calling="leader") as ada:
            await ada.start()
            await ada.draw()
            ada.play(Move("hand", "c3"))
            await stored(ada)
            await ada.draw()
            server.kill()
            ada.play(Move("hand", "s1"))
            await asyncio.to_thread(server.start)
            await stored(ada)

            ada.play(Move("c3", "s1"))
            told, code = await asyncio.gather(
                heard(ada, lambda update: isinstance(update, LinkState)), asyncio.to_thread(server.stop)
            )
            assert code == 0
            assert "Your game is saved" in told.message
            await asyncio.to_thread(server.start)
            await stored(ada)
        assert await kept_board(server, ada) == {"columns": [[], [], [], []], "stacks": [2, 0, 0, 0], "hand": None}
    assert "Traceback" not in server.log()
    assert not [file for file in tmp_path.rglob("*") if file.is_file() and ada.link.token.encode() in file.read_bytes()]


async def test_a_full_disk_acks_nothing_and_play_goes_on_once_there_is_space(tmp_path):
    import resource

    with ServerProcess(tmp_path) as server:
        async with await create_room(server.url, "Ada", order=ORDER, calling="leader") as ada:
            await ada.start()
            await ada.draw()
            # Room for a part of the next commit, which is then torn.
            size = (tmp_path / "rooms.sqlite3-wal").stat().st_size + 100
            plenty = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, plenty[1]))
            ada.play(Move("hand", "c3"))
            error = await heard(ada, lambda update: isinstance(update, m.Error | m.Ack))
            assert (error.code, error.id) == ("unavailable", 1)
            assert "cannot save" in error.message

            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, plenty)
            await stored(ada)
        server.kill()
        server.start()
        assert (await kept_board(server, ada))["columns"] == [[], [], [2], []]
    assert "Traceback" not in server.log()


async def test_two_processes_share_a_folder_and_a_room_passes_on_when_one_dies(tmp_path):
    with ServerProcess(tmp_path) as first, ServerProcess(tmp_path) as second:
        async with await create_room(first.url, "Ada") as ada, await create_room(second.url, "Cy") as cy:
            await asyncio.gather(ada.start(), cy.start())
            invite = f"{second.url}/{ada.table.code}"
            with pytest.raises(Refused, match="another process"):
                await join_room(invite, "Bo")
            first.kill()
            async with await join_room(invite, "Bo") as bo:
                assert bo.table.calls == ada.table.calls != []


@pytest.mark.slow
def test_a_short_soak_finds_no_fault():
    soak = [sys.executable, "-m", "benchmarks.soak", "--rooms", "4", "--kills", "5"]
    ran = subprocess.run(soak, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    for counted in ("matches finished", "archived records", "attempts, all held", "second attempts refused"):
        assert re.search(rf"[1-9]\d*  {counted}", ran.stdout)
