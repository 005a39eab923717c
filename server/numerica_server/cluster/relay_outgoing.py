"""Relaying a guest who has connected here to the node that runs their room."""

import asyncio
import logging
from collections import Counter
from itertools import count
from typing import cast

from numerica_protocol.errors import Code, Refusal
from numerica_protocol.wire import commands as c
from numerica_server.cluster import node_auth
from numerica_server.cluster.lease import NodeInfo, deadline_of
from numerica_server.cluster.node_link import HEAD, Kind, NodeLink
from numerica_server.limits import Limits
from numerica_server.live.guest import Guest
from numerica_server.live.rate_limits import too_fast

log = logging.getLogger(__name__)

FRAMES_AHEAD = 32
"""How many of the largest frames a guest may send between two signs that the owner is keeping up."""


def gone() -> Refusal:
    return Refusal("room_elsewhere", "The room's server does not answer.")


class OutgoingRelay:
    """The guests who are passed on to one other node. It is their `Seating`, and a guest's `seat` is their channel."""

    def __init__(self, info: NodeInfo, lease_seconds: float, limits: Limits) -> None:
        self.goodbye = "moved", "The room is moving to another server."
        self._info, self._lease_seconds, self._limits = info, lease_seconds, limits
        self._link: NodeLink | None = None
        self._dialled = asyncio.Event()
        self._channels = count(1)
        self._guests: dict[int, Guest] = {}
        self._answers: dict[int, asyncio.Future[Refusal | None]] = {}
        self._ahead = Counter[int]()

    async def run(self) -> None:
        """Returns when the other node has gone, or could not be reached."""
        try:
            self._link = await self._dial()
            self._dialled.set()
            await self._link.run(self._receive)
        except (OSError, EOFError) as error:
            log.warning("cannot relay to the node at %r: %s", self._info, str(error) or "it does not answer")
        finally:
            self._link = None
            self._dialled.set()
            for channel, guest in list(self._guests.items()):
                if channel in self._answers:
                    self._refuse(channel, gone())
                else:
                    guest.dismiss(*self.goodbye, retry=True)
            self._guests.clear()

    async def forward(self, guest: Guest, hello: c.Greeting) -> None:
        """Raises the owner's refusal, or `room_elsewhere` if it does not answer."""
        await self._dialled.wait()
        if self._link is None:
            raise gone()
        if not guest.is_open:
            return
        guest.room, guest.seat = self, next(self._channels)
        self._guests[guest.seat] = guest
        answer = self._answers[guest.seat] = asyncio.get_running_loop().create_future()
        self._link.send(Kind.HELLO, guest.seat, f"{guest.socket.address}\n{c.write_command(hello)}".encode())
        if refusal := await asyncio.shield(answer):
            raise refusal

    def receive(self, guest: Guest, frame: bytes) -> None:
        if self._link and guest.seat in self._guests:
            self._ahead[guest.seat] += HEAD.size + len(frame)
            if self._ahead[guest.seat] <= FRAMES_AHEAD * self._limits.max_frame:
                self._link.send(Kind.FRAME, guest.seat, frame)
            else:
                self.hang_up(guest)
                guest.dismiss("limit", too_fast(self._limits).message, retry=True)

    def hang_up(self, guest: Guest) -> None:
        if self._link and self._guests.pop(guest.seat, None):
            self._link.send(Kind.CLOSE, guest.seat)
            self._answer(guest.seat, None)

    async def _dial(self) -> NodeLink:
        info = self._info
        async with asyncio.timeout(deadline_of(self._lease_seconds)):
            tls = node_auth.client_tls() if info.certificate else None
            reader, writer = await asyncio.open_connection(info.host, info.port, ssl=tls)
            try:
                await node_auth.as_client(reader, writer, info)
            except BaseException:
                writer.transport.abort()
                raise
        return NodeLink(reader, writer, self._lease_seconds)

    def _receive(self, kind: int, channel: int, body: bytes) -> None:
        if kind == Kind.PONG:
            self._ahead.clear()
        elif channel not in self._guests:
            return
        elif kind == Kind.FRAME:
            self._guests[channel].socket.send(body)
        elif kind == Kind.SEATED:
            self._answer(channel, None)
        elif kind == Kind.REFUSED:
            code, _, message = body.decode().partition("\n")
            self._refuse(channel, Refusal(cast(Code, code), message))
        elif kind == Kind.CLOSE:
            self._guests.pop(channel).socket.close()
            self._answer(channel, None)

    def _refuse(self, channel: int, refusal: Refusal) -> None:
        self._guests.pop(channel).room = None
        self._answer(channel, refusal)

    def _answer(self, channel: int, refusal: Refusal | None) -> None:
        if answer := self._answers.pop(channel, None):
            answer.set_result(refusal)
