"""The node that owns a room: taking in the guests whom another node passes on."""

import asyncio
import logging

from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands as c
from numerica_server.cluster.trunk import Kind, Trunk
from numerica_server.live.door import Door
from numerica_server.live.guest import Guest

log = logging.getLogger(__name__)


class Channel:
    """Stands in for the socket that the other node has."""

    __slots__ = ("_number", "_relayed", "address")

    def __init__(self, relayed: "Relayed", number: int, address: str) -> None:
        self._relayed, self._number, self.address = relayed, number, address

    def send(self, text: bytes) -> None:
        self._relayed.trunk.send(Kind.FRAME, self._number, text)

    def close(self) -> None:
        self._relayed.trunk.send(Kind.CLOSE, self._number)
        # Later, as with a real socket: the room is in the middle of something.
        asyncio.get_running_loop().call_soon(self._relayed.hang_up, self._number)


class Relayed:
    """The guests who come from one other node."""

    def __init__(self, trunk: Trunk, door: Door) -> None:
        self.trunk, self._door = trunk, door
        self._guests: dict[int, Guest] = {}
        self._greetings: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        try:
            await self.trunk.carry(self._hear)
        finally:
            for channel in list(self._guests):
                self.hang_up(channel)

    def hang_up(self, channel: int) -> None:
        if guest := self._guests.pop(channel, None):
            self._door.hang_up(guest)

    def _hear(self, kind: int, channel: int, body: bytes) -> None:
        if kind == Kind.FRAME and channel in self._guests:
            self._door.receive(self._guests[channel], body)
        elif kind == Kind.CLOSE:
            self.hang_up(channel)
        elif kind == Kind.HELLO:
            address, _, hello = body.partition(b"\n")
            guest = self._guests[channel] = Guest(Channel(self, channel, address.decode()))
            greeting = asyncio.create_task(self._greet(channel, guest, hello))
            self._greetings.add(greeting)
            greeting.add_done_callback(self._greetings.discard)

    async def _greet(self, channel: int, guest: Guest, frame: bytes) -> None:
        """A room that is not here is refused and never relayed again, so no guest goes round in a circle."""
        try:
            hello = c.read_command(frame)
            assert isinstance(hello, c.Greeting)
            await self._door.show_in(guest, hello)
        except Refusal as refused:
            refusal = self._door.as_guess(guest, refused)
            self.trunk.send(Kind.REFUSED, channel, f"{refusal.code}\n{refusal.message}".encode())
            self.hang_up(channel)
        except Exception:
            log.exception("a relayed hello failed")
            guest.dismiss("fault", "Something went wrong on the server.", retry=True)
        else:
            self.trunk.send(Kind.SEATED, channel)
