"""A network between a client and a server on loopback, which a test can break."""

import asyncio
import socket
from contextlib import suppress
from functools import partial

from tests.support.loop_clock import STEP


class Route:
    """One connection. A direction that is not open swallows what is sent, and tells neither end."""

    def __init__(self, client, server):
        self.client, self.server = client, server
        self.to_server = self.to_client = True
        self.is_stalled = False
        """On a slow relay: nothing more is taken from the server."""

    def go_silent(self):
        self.to_server = self.to_client = False

    def cut(self):
        self.client.transport.abort()
        self.server.transport.abort()


class Relay:
    def __init__(self):
        self.routes = []
        self.is_up = True
        self.bytes_per_second = None
        """Towards the client, on each route."""
        self.dialled_at = []
        self._carriers = []

    @classmethod
    async def before(cls, stage, host="127.0.0.1"):
        relay = cls()
        listener = await asyncio.start_server(lambda *client: relay._accept(stage.port, *client), host, 0)
        relay.port = listener.sockets[0].getsockname()[1]
        relay.url = f"http://{host}:{relay.port}"
        stage.exits.push_async_callback(relay._close, listener)
        return relay

    @property
    def route(self):
        return self.routes[-1]

    async def _accept(self, port, from_client, client):
        self.dialled_at.append(asyncio.get_running_loop().time())
        self._carriers.append(asyncio.current_task())
        with suppress(OSError):
            if self.is_up:
                from_server, server = await asyncio.open_connection("127.0.0.1", port)
                self.routes.append(route := Route(client, server))
                if self.bytes_per_second:
                    server.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
                await asyncio.gather(
                    _carry(partial(from_client.read, 65536), server, lambda: route.to_server),
                    _carry(partial(self._read_at_its_pace, from_server, route), client, lambda: route.to_client),
                )
                return
        client.close()

    async def _read_at_its_pace(self, reader, route):
        if not self.bytes_per_second:
            return await reader.read(65536)
        await asyncio.sleep(STEP)
        while route.is_stalled and not route.server.is_closing():  # noqa: ASYNC110
            await asyncio.sleep(STEP)
        return await reader.read(int((self.bytes_per_second or 65536) * STEP))

    async def _close(self, listener):
        listener.close()
        self.is_up = False
        for route in self.routes:
            route.cut()
        await asyncio.gather(*self._carriers)


async def _carry(read, writer, is_open):
    with suppress(OSError):
        while data := await read():
            if is_open():
                writer.write(data)
    if is_open():
        writer.close()
