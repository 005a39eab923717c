"""One connection between two nodes, which carries all the guests that the one relays to the other.

Neither end ever stops reading for one guest's sake. A guest who reads too slowly is dropped by the node that has
their socket, at the same bound as anybody else, and one who writes too fast by relay_outgoing.py.
"""

import asyncio
import struct
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum

from numerica_server.cluster.lease import renewal_interval

HEAD = struct.Struct("!BQI")
"""A record's kind, its channel, and the length of its body."""
READ_AT_ONCE = 2**16
MOST_UNSENT = 2**28


class Kind(IntEnum):
    """Kinds that a node does not know are skipped, so that a later release can add some."""

    HELLO = 1
    """To the owner, opening a channel: the guest's address, a line break, and their hello."""
    SEATED = 2
    REFUSED = 3
    """The code, a line break, and the message. The channel is closed."""
    FRAME = 4
    SAME_FRAME = 5
    """The link's last frame once more, so that what a whole hall hears crosses once."""
    CLOSE = 6
    PING = 7
    PONG = 8


class NodeLink:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, lease_seconds: float) -> None:
        self._reader, self._writer = reader, writer
        self._interval = renewal_interval(lease_seconds)
        self._patience = round(lease_seconds / self._interval)
        self._silence = 0
        self._unsent = bytearray()
        self._frame_sent = self._frame_received = b""

    def send(self, kind: Kind, channel: int = 0, body: bytes = b"") -> None:
        """All that is sent in one turn of the event loop goes in one write."""
        if kind is Kind.FRAME:
            if body == self._frame_sent:
                kind, body = Kind.SAME_FRAME, b""
            else:
                self._frame_sent = body
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unsent += HEAD.pack(kind, channel, len(body))
        self._unsent += body

    async def run(self, receive: Callable[[int, int, bytes], None]) -> None:
        """Returns when the other end hangs up, or has been silent for as long as a lease."""
        watch, unread = asyncio.create_task(self._watch()), bytearray()
        try:
            with suppress(OSError):
                while data := await self._reader.read(READ_AT_ONCE):
                    self._silence = 0
                    unread += data
                    del unread[: self._take_records(unread, receive)]
        finally:
            watch.cancel()
            self._flush()
            self._writer.close()

    def _take_records(self, data: bytearray, receive: Callable[[int, int, bytes], None]) -> int:
        start = 0
        while len(data) - start >= HEAD.size:
            kind, channel, length = HEAD.unpack_from(data, start)
            end = start + HEAD.size + length
            if end > len(data):
                break
            body, start = bytes(data[end - length : end]), end
            if kind == Kind.FRAME:
                self._frame_received = body
            elif kind == Kind.SAME_FRAME:
                kind, body = Kind.FRAME, self._frame_received
            elif kind == Kind.PING:
                self.send(Kind.PONG)
            receive(kind, channel, body)
        return start

    def _flush(self) -> None:
        unsent, self._unsent = self._unsent, bytearray()
        transport = self._writer.transport
        if transport.is_closing() or not unsent:
            return
        if transport.get_write_buffer_size() > MOST_UNSENT:
            transport.abort()
        else:
            transport.write(unsent)

    async def _watch(self) -> None:
        # Counted in beats and not by the clock, so that a pause of this node's is not held against the other.
        while self._silence <= self._patience:
            self.send(Kind.PING)
            await asyncio.sleep(self._interval)
            self._silence += 1
        self._writer.transport.abort()
