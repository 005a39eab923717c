"""Thousands of client sockets on one core."""

import asyncio
import ssl
from collections import deque
from collections.abc import Callable
from functools import cache
from time import perf_counter
from typing import Protocol, cast

from websockets.client import ClientProtocol
from websockets.frames import DATA_OPCODES, Frame
from websockets.uri import parse_uri

from numerica_client.load.plan import LoadFailed
from numerica_protocol.text import printable

READ_AT_ONCE = 50


class Receiver(Protocol):
    def hear(self, data: bytes, at: float) -> None: ...

    def hung_up(self) -> None: ...


class Inbox:
    """Notes when data came and reads it later, so that the tester's own work is not timed as the server's."""

    def __init__(self, fail: Callable[[LoadFailed], None]) -> None:
        self._fail = fail
        self._arrivals: deque[tuple[ClientSocket, bytes, float]] = deque()
        self._loop = asyncio.get_running_loop()

    def put(self, client: "ClientSocket", data: bytes) -> None:
        """No data means that the socket has closed."""
        if not self._arrivals:
            self._loop.call_soon(self._read_some)
        self._arrivals.append((client, data, perf_counter()))

    def _read_some(self) -> None:
        arrivals = self._arrivals
        for _ in range(min(READ_AT_ONCE, len(arrivals))):
            client, data, at = arrivals.popleft()
            try:
                client.read(data, at)
            except LoadFailed as failure:
                self._fail(failure)
            except (ValueError, LookupError, TypeError):
                self._fail(LoadFailed("The server sent something that is not Numerica's protocol."))
        if arrivals:
            self._loop.call_soon(self._read_some)


class ClientSocket(asyncio.Protocol):
    _transport: asyncio.Transport

    def __init__(self, url: str, first: bytes, receiver: Receiver, inbox: Inbox) -> None:
        self._wire = ClientProtocol(parse_uri(url), max_size=None)
        self._first, self._receiver, self._inbox = first, receiver, inbox
        self._fragments = b""

    async def open(self) -> None:
        uri, loop = self._wire.uri, asyncio.get_running_loop()
        try:
            await loop.create_connection(lambda: self, uri.host, uri.port, ssl=_tls() if uri.secure else None)
        except OSError as error:
            raise LoadFailed(f"Cannot connect to {uri.host}, port {uri.port}: {error.strerror or error}.") from None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._wire.send_request(self._wire.connect())
        self._flush()

    def data_received(self, data: bytes) -> None:
        self._inbox.put(self, data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._inbox.put(self, b"")

    def read(self, data: bytes, at: float) -> None:
        if not data:
            self._receiver.hung_up()
            return
        wire = self._wire
        wire.receive_data(data)
        if wire.handshake_exc:
            raise LoadFailed(f"That address does not take a WebSocket: {printable(str(wire.handshake_exc))}.")
        for event in wire.events_received():
            if not isinstance(event, Frame):
                self.send(self._first)
            elif event.opcode in DATA_OPCODES:
                self._fragments += event.data  # A proxy may cut a message up.
                if event.fin:
                    message, self._fragments = self._fragments, b""
                    self._receiver.hear(message, at)
        if wire.writes:
            self._flush()

    def send(self, frame: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(frame)

    def close(self) -> None:
        self._transport.close()

    def _flush(self) -> None:
        for data in filter(None, self._wire.data_to_send()):
            self.send(data)


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
