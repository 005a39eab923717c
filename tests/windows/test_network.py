import asyncio
import socket

import ifaddr
import psutil
import pytest

from numerica_client.connection.connection import create_room
from numerica_server.config import Config
from numerica_server.server import CannotListen, Server

ERROR_NETNAME_DELETED = 64


async def test_the_port_stays_open_after_a_guest_drops_out_while_connecting(monkeypatch):
    loop = asyncio.get_running_loop()
    dropped = loop.create_future()
    dropped.set_exception(OSError(0, "The specified network name is no longer available", None, ERROR_NETNAME_DELETED))
    accept, failures = loop._proactor.accept, [dropped]
    monkeypatch.setattr(loop._proactor, "accept", lambda bound: failures.pop() if failures else accept(bound))
    async with Server(Config(store="memory:")) as server:
        port = await server.listen("127.0.0.1", 0)
        async with await create_room(f"http://127.0.0.1:{port}", "Ada") as ada:
            assert ada.table.me.name == "Ada"
    assert not failures


async def test_a_server_that_has_stopped_frees_its_port():
    async with Server(Config(store="memory:")) as server:
        port = await server.listen("127.0.0.1", 0)
        await asyncio.sleep(0)
    async with Server(Config(store="memory:")) as server:
        assert await server.listen("127.0.0.1", port) == port


async def test_a_socket_error_is_given_in_words(monkeypatch):
    def refuse(*_):
        raise OSError(0, "The requested address is not valid in its context", None, 10049)

    monkeypatch.setattr(socket.socket, "bind", refuse)
    async with Server(Config(store="memory:")) as server:
        with pytest.raises(CannotListen, match=r"port 0: The requested address is not valid in its context\.$"):
            await server.listen("127.0.0.1", 0)


def test_both_libraries_know_an_adapter_by_the_same_name():
    names = {ip.nice_name for adapter in ifaddr.get_adapters() for ip in adapter.ips}
    assert names
    assert names <= set(psutil.net_if_stats())
