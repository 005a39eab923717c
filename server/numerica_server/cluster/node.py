"""One server's part in a cluster."""

import asyncio
import logging
import socket
import ssl
from collections.abc import Coroutine
from contextlib import suppress
from typing import Self

from numerica_protocol.codes import read_code
from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands as c
from numerica_server.cluster import proof
from numerica_server.cluster.database import Database
from numerica_server.cluster.lease import Card, deadline_of
from numerica_server.cluster.port import open_port
from numerica_server.cluster.postgres import NO_LEASE, PostgresStore
from numerica_server.cluster.relay import Relay
from numerica_server.cluster.relayed import Relayed
from numerica_server.cluster.schema import prepare
from numerica_server.cluster.trunk import Trunk
from numerica_server.config import Config
from numerica_server.live.door import Door
from numerica_server.live.guest import Guest, unavailable
from numerica_server.live.journal import Journal
from numerica_server.live.rooms import Rooms
from numerica_server.net.listener import tls_of
from numerica_server.store.base import StoreError

log = logging.getLogger(__name__)

# A hello waits for a room that is changing hands, but not for as long as a client waits for its answer.
FIRST_WAIT, LONGEST_WAIT, PATIENCE = 0.02, 0.5, 5.0
MOVING = "The room is moving to another server. Nothing is lost: try again."
CUT_OFF = "The server has lost touch with its database. Play waits, and nothing is lost."


class Node:
    _door: Door
    _server: asyncio.Server

    def __init__(
        self, config: Config, store: PostgresStore, card: Card, port: socket.socket, tls: ssl.SSLContext | None
    ) -> None:
        self.store, self.card = store, card
        self._config, self._port, self._tls = config, port, tls
        self._relays: dict[Card, Relay] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @classmethod
    async def open(cls, config: Config) -> Self:
        database, tls = Database(config.store or ""), tls_of(config)
        port, card = await asyncio.to_thread(open_port, config, await prepare(database))
        try:
            return cls(config, await PostgresStore.open(database, config.lease_seconds, card), card, port, tls)
        except BaseException:
            port.close()
            raise

    @property
    def trouble(self) -> str | None:
        lease = self.store.lease
        return str(lease.trouble) if lease.trouble else None if lease.term else NO_LEASE

    async def serve(self, door: Door, rooms: Rooms, journal: Journal) -> None:
        def give_up_rooms() -> None:
            for room in list(rooms.running.values()):
                room.end("moved", CUT_OFF)

        self._door, door.usher = door, self._show_in
        journal.holds = self.store.holds
        self.store.lease.on_lapse = give_up_rooms
        handshake = deadline_of(self._config.lease_seconds) if self._tls else None
        self._server = await asyncio.start_server(
            self._answered, sock=self._port, ssl=self._tls, ssl_handshake_timeout=handshake
        )
        log.info("other nodes reach this one at %r", self.card)

    async def close(self) -> None:
        """After the rooms have closed, so that their goodbyes get through."""
        self._server.close()
        for relay in self._relays.values():
            relay.farewell = "shutdown", "The server is stopping. Your game goes on."
        await asyncio.sleep(0)  # A task that is cancelled before it has begun cleans nothing up.
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _show_in(self, guest: Guest, hello: c.Greeting) -> None:
        clock = asyncio.get_running_loop().time
        began, wait = clock(), FIRST_WAIT
        while guest.is_open:
            for way_in in (self._door.show_in, self._pass_on):
                try:
                    return await way_in(guest, hello)
                except Refusal as refusal:
                    if refusal.code != "room_elsewhere":
                        raise
            if clock() - began > PATIENCE:
                raise Refusal("unavailable", MOVING)
            await asyncio.sleep(wait)
            wait = min(LONGEST_WAIT, wait * 2)
        return None

    async def _pass_on(self, guest: Guest, hello: c.Greeting) -> None:
        assert not isinstance(hello, c.Create)
        try:
            card = await self.store.holder(read_code(hello.room))
        except StoreError as error:
            raise unavailable(error) from None
        if card is None:
            raise Refusal("room_elsewhere", MOVING)
        if card not in self._relays:
            self._relays[card] = Relay(card, self._config.lease_seconds, self._config.limits)
            self._start(self._relay_to(card))
        await self._relays[card].pass_on(guest, hello)

    async def _relay_to(self, card: Card) -> None:
        try:
            await self._relays[card].run()
            # Until then it refuses at once, so that a hall's worth of hellos makes one dial and one line in the log.
            await asyncio.sleep(LONGEST_WAIT)
        finally:
            del self._relays[card]

    def _answered(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._start(self._take_in(reader, writer))

    async def _take_in(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        lease_seconds = self._config.lease_seconds
        try:
            with suppress(OSError, EOFError):
                async with asyncio.timeout(deadline_of(lease_seconds)):
                    await proof.as_answerer(reader, writer, self.card)
                await Relayed(Trunk(reader, writer, lease_seconds), self._door).run()
        finally:
            writer.close()

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
