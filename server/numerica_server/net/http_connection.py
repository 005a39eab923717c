"""A new connection. One that asks for /ws becomes a WebSocket, and any other has its bytes passed to aiohttp."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Protocol, cast

from numerica_server.net.file_line import ASKS_FOR_FILE, FileLine
from numerica_server.net.library_internals import detach_from_aiohttp
from numerica_server.net.websocket import DROP_AFTER

if TYPE_CHECKING:
    from aiohttp.web import RequestHandler

log = logging.getLogger(__name__)

ASKS_FOR_WEBSOCKET = (b"GET /ws ", b"GET /ws?")
LAST_ANSWER_SECONDS = 1


class Owner(Protocol):
    file_line: FileLine

    def opened(self, connection: "HttpConnection") -> None: ...

    def closed(self, connection: "HttpConnection") -> None: ...

    def restart_timeout(self, connection: "HttpConnection") -> None: ...

    def in_turn(self, upgrade: Callable[[], None]) -> None:
        """A hall's handshakes all come at once after a restart."""

    def upgrade(self, connection: "HttpConnection", transport: asyncio.Transport, request: bytes) -> None: ...

    async def new_http_handler(self) -> "RequestHandler": ...


class HttpConnection(asyncio.Protocol):
    """It stays between the transport and aiohttp, so that the listener can limit it like any socket with no seat."""

    def __init__(self, owner: Owner) -> None:
        self._owner = owner
        self._first_bytes = b""
        self.is_kept_waiting = False
        """By the server, which is then no reason to drop it."""
        self._is_http = False
        self._idle_ticks = 0
        self._handler: RequestHandler | None = None
        self._starting: asyncio.Task[None] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._owner.opened(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._owner.closed(self)
        self.leave_line()
        if self._starting:
            self._starting.cancel()
        if self._handler:
            self._handler.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._handler:
            self._handler.data_received(data)
            return
        awaits_turn = self._first_bytes.startswith(ASKS_FOR_WEBSOCKET)
        self._first_bytes += data
        if awaits_turn:
            self._transport.pause_reading()
        elif self._first_bytes.startswith(ASKS_FOR_WEBSOCKET):
            self._owner.in_turn(self._upgrade_in_turn)
        elif not ASKS_FOR_WEBSOCKET[0].startswith(self._first_bytes) and not self._is_http:
            self._transport.pause_reading()
            self._is_http = self.is_kept_waiting = True
            if self._first_bytes.startswith(ASKS_FOR_FILE):
                self._owner.file_line.enter(self, self._start)
            else:
                self._start()

    def eof_received(self) -> bool:
        """A client may close its sending side and still wait for the answer. TLS cannot be half closed."""
        if not self._is_http or self._transport.get_extra_info("sslcontext"):
            return False
        asyncio.get_running_loop().call_later(LAST_ANSWER_SECONDS, self.close)
        return True

    def pause_writing(self) -> None:
        if self._handler:
            self._handler.pause_writing()

    def resume_writing(self) -> None:
        if self._handler:
            self._handler.resume_writing()

    def restart_timeout(self) -> None:
        """A whole request does this, or a piece of a file that is taken, but never a byte now and then."""
        self._idle_ticks = 0
        self._owner.restart_timeout(self)

    def leave_line(self) -> None:
        self._owner.file_line.leave(self)

    def hold_back_unsent(self, most_bytes: int) -> None:
        """Or the system takes megabytes at once, and a slow reader then looks like one that has stopped."""
        if option := getattr(socket, "TCP_NOTSENT_LOWAT", None):
            with suppress(OSError):
                self._transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, option, most_bytes)

    def upgrade(self, request: bytes) -> None:
        if self._handler:
            detach_from_aiohttp(self._handler)
        self._owner.upgrade(self, self._transport, request)

    def tick(self) -> None:
        if self.is_kept_waiting:
            self.restart_timeout()
        self._idle_ticks += 1
        if self._idle_ticks >= DROP_AFTER:
            self.abort()

    def close(self) -> None:
        self._transport.close()

    def abort(self) -> None:
        self._transport.abort()

    def _upgrade_in_turn(self) -> None:
        if not self._transport.is_closing():
            self._transport.resume_reading()
            self.upgrade(self._first_bytes)

    def _start(self) -> None:
        self._starting = asyncio.create_task(self._pass_to_aiohttp())

    async def _pass_to_aiohttp(self) -> None:
        try:
            self._handler = await self._owner.new_http_handler()
        except Exception:
            log.exception("cannot serve HTTP")
            self.abort()
            return
        self.is_kept_waiting = False
        self._handler.connection_made(self._transport)
        self._transport.resume_reading()
        self._handler.data_received(self._first_bytes)
        self._first_bytes = b""
