"""One server's part in a cluster."""

import asyncio
import logging
import socket
import ssl
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Self

from numerica_protocol.codes import read_code
from numerica_protocol.errors import Refusal
from numerica_protocol.wire import commands as c
from numerica_server.cluster import node_auth
from numerica_server.cluster.database_url import DatabaseUrl
from numerica_server.cluster.lease import NodeInfo, patience_of
from numerica_server.cluster.node_link import NodeLink
from numerica_server.cluster.node_port import open_port
from numerica_server.cluster.postgres_store import NO_LEASE, PostgresStore
from numerica_server.cluster.relay_incoming import IncomingRelay
from numerica_server.cluster.relay_outgoing import OutgoingRelay
from numerica_server.cluster.schema import prepare
from numerica_server.config import Config
from numerica_server.live.admission import Admission, Admit
from numerica_server.live.guest import Guest, unavailable
from numerica_server.net.listener import tls_of
from numerica_server.store.base import StoreError

log = logging.getLogger(__name__)

# A hello waits for a room that is changing hands, but not for as long as a client waits for its answer.
FIRST_WAIT, LONGEST_WAIT, PATIENCE = 0.02, 0.25, 5.0
MOVING = "The room is moving to another server. Nothing is lost: try again."


class Node:
    _server: asyncio.Server

    def __init__(
        self, config: Config, store: PostgresStore, info: NodeInfo, port: socket.socket, tls: ssl.SSLContext | None
    ) -> None:
        self.store, self.info = store, info
        self._config, self._port, self._tls = config, port, tls
        self._relays: dict[NodeInfo, OutgoingRelay] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @classmethod
    async def open(cls, config: Config, on_lapse: Callable[[], None]) -> Self:
        """`on_lapse` is called when the lease runs out, and must end every room."""
        database, tls = DatabaseUrl(config.store or ""), tls_of(config)
        port, info = await asyncio.to_thread(open_port, config, await prepare(database))
        try:
            return cls(
                config, await PostgresStore.open(database, config.lease_seconds, info, on_lapse), info, port, tls
            )
        except BaseException:
            port.close()
            raise

    @property
    def trouble(self) -> str | None:
        lease = self.store.lease
        return str(lease.trouble) if lease.trouble else None if lease.term else NO_LEASE

    async def serve(self, admission: Admission) -> None:
        """Begin to accept the guests whom other nodes relay to this one."""
        handshake = patience_of(self._config.lease_seconds) if self._tls else None
        self._server = await asyncio.start_server(
            partial(self._accepted, admission), sock=self._port, ssl=self._tls, ssl_handshake_timeout=handshake
        )
        log.info("other nodes reach this one at %r", self.info)

    async def close(self) -> None:
        """After the rooms have closed, so that their goodbyes get through."""
        self._server.close()
        for relay in self._relays.values():
            relay.goodbye = "shutdown", "The server is stopping. Your game goes on."
        await asyncio.sleep(0)  # A task that is cancelled before it has begun cleans nothing up.
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def route(self, guest: Guest, hello: c.Greeting, admit_here: Admit) -> None:
        clock = asyncio.get_running_loop().time
        began, wait = clock(), FIRST_WAIT
        while guest.is_open:
            for admit in (admit_here, self._forward):
                try:
                    return await admit(guest, hello)
                except Refusal as refusal:
                    if refusal.code != "room_elsewhere":
                        raise
            if clock() - began > PATIENCE:
                raise Refusal("unavailable", MOVING)
            await asyncio.sleep(wait)
            wait = min(LONGEST_WAIT, wait * 2)
        return None

    async def _forward(self, guest: Guest, hello: c.Greeting) -> None:
        assert not isinstance(hello, c.Create)
        try:
            info = await self.store.holder(read_code(hello.room))
        except StoreError as error:
            raise unavailable(error) from None
        if info is None:
            raise Refusal("room_elsewhere", MOVING)
        if info not in self._relays:
            self._relays[info] = OutgoingRelay(info, self._config.lease_seconds, self._config.limits)
            self._start(self._relay_to(info))
        await self._relays[info].forward(guest, hello)

    async def _relay_to(self, info: NodeInfo) -> None:
        try:
            await self._relays[info].run()
            # Until then it refuses at once, so that a hall's worth of hellos makes one dial and one line in the log.
            await asyncio.sleep(LONGEST_WAIT)
        finally:
            del self._relays[info]

    def _accepted(self, admission: Admission, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._start(self._serve_peer(admission, reader, writer))

    async def _serve_peer(
        self, admission: Admission, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        lease_seconds = self._config.lease_seconds
        try:
            with suppress(OSError, EOFError):
                async with asyncio.timeout(patience_of(lease_seconds)):
                    await node_auth.as_server(reader, writer, self.info)
                await IncomingRelay(NodeLink(reader, writer, lease_seconds), admission).run()
        finally:
            writer.close()

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
