"""HTTP and the WebSocket on one port."""

import asyncio
import json
import ssl
import subprocess
import sys
from contextlib import closing, suppress

import pytest
from websockets.frames import Frame, Opcode

from numerica_server import event_loop
from numerica_server.config import Config
from numerica_server.server import Server
from tests.support.http import ask, connect, fetch

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n"
UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: here\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


@pytest.fixture
async def dial(stage):
    async def dial():
        reader, writer = await asyncio.open_connection("127.0.0.1", stage.port)
        stage.exits.callback(writer.close)
        return reader, writer

    return dial


async def is_healthy(reader, writer):
    writer.write(HEALTH)
    return (await reader.readuntil(b"\r\n\r\nok\n")).startswith(b"HTTP/1.1 200")


async def is_closed(reader):
    with suppress(ConnectionError):
        return await reader.read() == b""
    return True


async def create_room_on(reader, writer):
    """Reads the upgrade's answer, says hello, and returns the type of the first message."""
    assert (await reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 101")
    writer.write(Frame(Opcode.TEXT, b'{"type":"create","name":"Ada"}').serialize(mask=True))
    head = await reader.readexactly(4)
    assert head[:2] == b"\x81\x7e"
    return json.loads(await reader.readexactly(int.from_bytes(head[2:])))[0]["type"]


@pytest.mark.parametrize("run", [asyncio.run, event_loop.run], ids=["asyncio", "the server's loop"])
@pytest.mark.parametrize("secure", [False, True])
def test_a_connection_serves_pages_and_then_becomes_a_websocket(run, secure, pair, tmp_path, caplog):
    async def main():
        tls = ssl.create_default_context(cafile=tmp_path / "authority.pem") if secure else None
        async with asyncio.timeout(120), Server(Config(store="memory:", **(pair if secure else {}))) as server:
            reader, writer = await asyncio.open_connection("127.0.0.1", await server.listen("127.0.0.1", 0), ssl=tls)
            with closing(writer):
                assert await is_healthy(reader, writer)
                assert await is_healthy(reader, writer)
                writer.write(UPGRADE)
                assert await create_room_on(reader, writer) == "welcome"
                assert len(server.listener.sockets) == 1

    run(main())
    assert [record for record in caplog.records if record.levelname != "INFO"] == []


async def test_an_upgrade_sent_right_behind_a_request_is_answered_after_it(dial):
    reader, writer = await dial()
    writer.write(HEALTH + UPGRADE)
    await reader.readuntil(b"\r\n\r\nok\n")
    assert await create_room_on(reader, writer) == "welcome"


async def test_an_upgrade_on_a_used_connection_has_its_origin_checked(dial):
    reader, writer = await dial()
    assert await is_healthy(reader, writer)
    writer.write(UPGRADE.replace(b"Host: here", b"Host: here\r\nOrigin: https://elsewhere.example"))
    assert (await reader.read()).startswith(b"HTTP/1.1 403")


async def test_an_upgrade_that_comes_a_byte_at_a_time(stage, dial):
    reader, writer = await dial()
    for byte in UPGRADE:
        writer.write(bytes([byte]))
        await stage.clock.settle()
    assert await create_room_on(reader, writer) == "welcome"


async def test_each_request_keeps_a_connection_open_and_an_idle_one_is_closed(stage, dial):
    await stage.start(hello_seconds=5)
    reader, writer = await dial()
    for _ in range(8):
        assert await is_healthy(reader, writer)
        await stage.clock.advance(4, step=1)
    await stage.clock.advance(3)
    assert await is_closed(reader)
    assert not stage.server.listener.sockets


@pytest.mark.parametrize(("hello_seconds", "closed_within"), [(5, 7), (600, 22)])
async def test_a_request_that_never_ends_does_not_keep_its_connection(stage, dial, hello_seconds, closed_within):
    await stage.start(hello_seconds=hello_seconds)
    reader, writer = await dial()
    assert await is_healthy(reader, writer)
    writer.write(b"GET / HTTP/1.1\r\nHost: ")
    for _ in range(closed_within):
        if stage.server.listener.sockets:
            writer.write(b"x")
        await stage.clock.advance(1)
    assert not stage.server.listener.sockets


async def test_idle_connections_give_way_to_a_player(stage, dial):
    await stage.start(max_strangers=2)
    oldest, younger = await dial(), await dial()
    assert await is_healthy(*oldest)
    assert await is_healthy(*younger)
    await stage.host()
    assert await is_closed(oldest[0])
    assert await is_healthy(*younger)


async def test_a_client_that_has_finished_sending_still_gets_its_answer(dial):
    reader, writer = await dial()
    writer.write(HEALTH)
    writer.write_eof()
    assert (await reader.readuntil(b"ok\n")).startswith(b"HTTP/1.1 200")


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/healthz?" + "x" * 8000, {"Cookie": "x" * 8000}, 200),
        ("/healthz", {f"H{number}": "x" for number in range(120)}, 200),
        ("/healthz?" + "x" * 8200, {}, 400),
        ("/healthz", {"Cookie": "x" * 8200}, 400),
        ("/healthz", {f"H{number}": "x" for number in range(130)}, 400),
        ("/healthz", {"Content-Length": "65537"}, 413),
    ],
    ids=["long", "many", "too long a path", "too long a header", "too many headers", "too long a body"],
)
async def test_the_limits_on_a_request(stage, path, headers, status):
    assert (await fetch(stage.port, path, headers=headers)).status == status


async def test_a_server_that_stops_closes_its_idle_connections(stage):
    with closing(connect(stage.port)) as connection:
        await ask(connection, "/healthz")
        await stage.stop()
        assert await asyncio.to_thread(connection.sock.recv, 1) == b""


def test_a_server_that_only_plays_never_imports_aiohttp():
    script = """if True:
        import asyncio, sys
        from numerica_client import create_room
        from numerica_server.config import Config
        from numerica_server.server import Server

        async def main():
            async with Server(Config(store="memory:")) as server:
                async with await create_room(f"http://127.0.0.1:{await server.listen('127.0.0.1', 0)}", "Ada") as ada:
                    await ada.start()

        asyncio.run(main())
        print("aiohttp" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", script], stdin=subprocess.DEVNULL, text=True) == "False\n"
