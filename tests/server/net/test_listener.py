import socket

import pytest

from numerica_client.connection.connection import create_room
from numerica_client.connection.dial import Unreachable
from numerica_server.config import Config
from numerica_server.server import CannotListen, PortTaken, Server


async def test_a_game_over_wss_outlasts_a_restart(stage, pair, tmp_path, monkeypatch):
    await stage.start(**pair)
    secure = f"https://127.0.0.1:{stage.port}"
    for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(variable, raising=False)
    for host in "127.0.0.1", "localhost":
        with pytest.raises(Unreachable, match="not trusted"):
            await create_room(f"https://{host}:{stage.port}", "Ada")
    with pytest.raises(Unreachable):
        await create_room(stage.url, "Ada")

    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    async with await create_room(secure, "Ada") as ada:
        await ada.start()
        await stage.start(**pair)
        ada.play(ada.table.board.legal_moves()[0])
        await stage.clock.run(ada.until(lambda table: len(table.calls) == 2))


@pytest.mark.parametrize(("key", "why"), [("authority.pem", "not a matching"), ("missing.pem", "Cannot read")])
async def test_a_wrong_key_is_explained(pair, tmp_path, key, why):
    async with Server(Config(store="memory:", **pair | {"key": tmp_path / key})) as server:
        with pytest.raises(CannotListen, match=why):
            await server.listen("127.0.0.1", 0)


async def test_a_port_that_is_taken_is_named(stage):
    with pytest.raises(PortTaken, match=str(stage.port)):
        await stage.server.listen("127.0.0.1", stage.port)


async def test_small_frames_are_not_held_back_to_be_joined(stage):
    await stage.wire()
    (accepted,) = stage.server.listener.sockets
    assert accepted._transport.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
