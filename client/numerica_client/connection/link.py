"""A seat's link to its room, which mends itself."""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from pydantic import ValidationError
from websockets.exceptions import ConnectionClosed

from numerica_client.connection.dial import Refused, Socket, Unreachable, abandon, dial, open_socket
from numerica_client.connection.invite import Invite
from numerica_client.connection.spare_socket import replace_when_silent
from numerica_protocol.wire.commands import Command, Offered, Resume, write_command
from numerica_protocol.wire.messages import Bye, Message, read_frame

FIRST_WAIT, LONGEST_WAIT = 0.2, 3.0
STEADY_SECONDS = 5.0
PASSING = ("unavailable", "room_elsewhere", "limit")
"""Refusals of a resume that time may cure."""


@dataclass(frozen=True)
class LinkState:
    state: Literal["up", "down", "ended"]
    message: str
    reason: str = ""
    """Why it ended: a bye's reason, an error's code, or "hung_up" when this end did it."""


def back_off(failures: int, chance: Callable[[], float] = random.random) -> float:
    """Jittered, so that a hall does not come back in the same instant."""
    return min(LONGEST_WAIT, FIRST_WAIT * 2.0 ** min(failures, 10)) * (0.25 + 0.75 * chance())


class Link:
    def __init__(self, invite: Invite, token: str, deliver: Callable[[Message | LinkState], None]) -> None:
        self.invite = invite
        self.token = token
        self.status = LinkState("up", "Connected.")
        self._deliver = deliver
        self._outgoing: asyncio.Queue[str] = asyncio.Queue()
        self._spare: Socket | None = None

    def send(self, command: Command | Offered) -> None:
        """Lost if the link is down or goes down; whoever cares sends it again after the next welcome."""
        if self.status.state == "up":
            self._outgoing.put_nowait(write_command(command))

    async def run(self, socket: Socket, frame: list[Message]) -> None:
        """Returns when the seat is gone for good."""
        clock, failures = asyncio.get_running_loop().time, 0
        try:
            while True:
                began = clock()
                self._change(LinkState("down", await self._carry(socket, frame)))
                # A server that welcomes and then hangs up must not be hammered either.
                failures = 0 if clock() - began > STEADY_SECONDS else failures + 1
                socket, frame = await self._redial(failures)
                self._outgoing = asyncio.Queue()
                self._change(LinkState("up", "Connected again."))
        except Refused as refusal:
            self._change(LinkState("ended", str(refusal), refusal.code))
        finally:
            if self._spare:
                abandon(self._spare)
            if self.status.state != "ended":
                self._change(LinkState("ended", "Disconnected.", "hung_up"))

    async def _carry(self, socket: Socket, frame: list[Message]) -> str:
        writer = asyncio.create_task(_write(socket, self._outgoing))
        watcher = asyncio.create_task(self._watch(socket))
        try:
            while True:
                for message in frame:
                    if not isinstance(message, Bye):
                        self._deliver(message)
                    elif message.retry:
                        return f"{message.message} Reconnecting…"
                    else:
                        raise Refused(message.reason, message.message)
                frame = read_frame(await socket.recv(decode=False))
        except ConnectionClosed:
            return "The connection is lost. Reconnecting…"
        except ValidationError:
            raise Refused("bad_protocol", "The server sent something that this client cannot read.") from None
        finally:
            writer.cancel()
            watcher.cancel()
            await socket.close()

    async def _watch(self, socket: Socket) -> None:
        self._spare = await replace_when_silent(socket, lambda: open_socket(self.invite))

    async def _redial(self, failures: int) -> tuple[Socket, list[Message]]:
        while True:
            spare, self._spare = self._spare, None
            if spare is None:
                await asyncio.sleep(back_off(failures))
            failures += 1
            try:
                return await dial(self.invite, Resume(room=self.invite.code, token=self.token), spare)
            except Unreachable:
                continue
            except Refused as refusal:
                if refusal.code not in PASSING:
                    raise
                self._change(LinkState("down", f"{refusal} Reconnecting…"))

    def _change(self, status: LinkState) -> None:
        if status != self.status:
            self.status = status
            self._deliver(status)


async def _write(socket: Socket, outgoing: asyncio.Queue[str]) -> None:
    with suppress(ConnectionClosed):
        while True:
            await socket.send(await outgoing.get())
