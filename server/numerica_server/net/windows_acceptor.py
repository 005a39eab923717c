"""Accepting connections on Windows.

There, asyncio's own server closes its listening socket after any failed accept, such as that of a guest who drops out
while connecting (https://github.com/python/cpython/issues/93821). This one goes on accepting.
"""

import asyncio
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress

RETRY_SECONDS = 0.01


class WindowsAcceptor:
    def __init__(
        self, protocol: Callable[[], asyncio.Protocol], bound: socket.socket, backlog: int, tls: ssl.SSLContext | None
    ) -> None:
        self._protocol, self._bound, self._tls = protocol, bound, tls
        bound.setblocking(False)
        bound.listen(backlog)
        self._loop = asyncio.get_running_loop()
        self._tasks = {self._loop.create_task(self._accept())}

    def close(self) -> None:
        """Stop listening. Connections that are already made stay open."""
        for task in self._tasks:
            task.cancel()
        self._bound.close()

    async def _accept(self) -> None:
        while True:
            try:
                accepted, _ = await self._loop.sock_accept(self._bound)
            except OSError:
                # The pause keeps an error that lasts from taking the whole processor.
                await asyncio.sleep(RETRY_SECONDS)
            else:
                # In a task of its own, so that a slow TLS handshake holds nobody else up.
                task = self._loop.create_task(self._connect(accepted))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)

    async def _connect(self, accepted: socket.socket) -> None:
        with suppress(OSError):  # The TLS handshake failed, and asyncio has closed the socket.
            await self._loop.connect_accepted_socket(self._protocol, accepted, ssl=self._tls)
