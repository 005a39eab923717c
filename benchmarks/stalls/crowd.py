"""The sockets of a kept room. They read next to nothing, so that thousands of them leave a core to the server."""

import asyncio
import json
from collections import Counter
from contextlib import closing
from typing import Any
from urllib.parse import urlsplit

from websockets.frames import Frame, Opcode

from benchmarks.stalls.kept_room import HOST, Shape, token_of
from numerica_client.load.plan import LoadFailed
from numerica_client.load.sockets import ClientSocket, Inbox

PATIENCE = 600
COUNTED = "room", "round", "call", "tally", "ready", "file", "ticket", "pong"


class Crowd:
    def __init__(self, url: str, shape: Shape) -> None:
        self.seats = list(range(HOST, HOST + shape.players))
        self.call = 0
        self._url, self._code = url, shape.code
        self._sockets: dict[int, ClientSocket] = {}
        self._heard: Counter[str] = Counter()
        self._tickets: list[bytes] = []
        self._failure: LoadFailed | None = None
        self._inbox = Inbox(self._fail)

    async def resume(self) -> None:
        """All at the same moment."""
        self._heard.clear()
        for seat in self.seats:
            self._sockets[seat] = self._socket(type="resume", token=token_of(seat))
        await asyncio.gather(*(socket.open() for socket in self._sockets.values()))
        await self.until("welcome", len(self.seats))

    async def let_in_latecomer(self) -> None:
        self._heard.clear()
        self._sockets[0] = self._socket(type="join", name="Late")
        await self._sockets[0].open()
        await self.until("welcome", 1)

    async def ask(self, kind: str, answer: str, to_all: bool = True, **fields: Any) -> None:
        """The host sends it."""
        self._heard.clear()
        self._sockets[HOST].send(_frame({"type": kind, **fields}))
        await self.until(answer, len(self._sockets) if to_all else 1)

    async def all_ask(self, kind: str, answer: str, **fields: Any) -> None:
        self._heard.clear()
        for socket in self._sockets.values():
            socket.send(_frame({"type": kind, **fields}))
        await self.until(answer, len(self._sockets))

    async def save(self, seats: list[int], kind: str) -> None:
        """All at the same moment, as our clients do it: each asks for a ticket, and then for its file."""
        self._heard.clear()
        self._tickets.clear()
        for seat in seats:
            self._sockets[seat].send(_frame({"type": "export", "format": kind, "by_ticket": True}))
        await self.until("ticket", len(seats))
        await asyncio.gather(*map(self._download, self._tickets))

    async def save_on_socket(self, kind: str) -> None:
        """The host does, as the first release's client would. The pong comes behind the file's last piece."""
        await self.ask("export", "file", to_all=False, format=kind)
        await self.ask("ping", "pong", to_all=False)

    def drop(self, seats: list[int]) -> None:
        for seat in seats:
            self._sockets.pop(seat).close()

    async def until(self, kind: str, times: int) -> None:
        async with asyncio.timeout(PATIENCE):
            while self._heard[kind] < times:
                if self._failure:
                    raise self._failure
                await asyncio.sleep(0.005)

    def hear(self, data: bytes, at: float) -> None:
        if b'"type":"error"' in data or b'"type":"bye"' in data:
            self._fail(LoadFailed(f"The server said: {data[:500]!r}"))
        if b'"type":"welcome"' in data:
            self._heard["welcome"] += 1
            return
        kinds = [kind for kind in COUNTED if b'"type":"%b"' % kind.encode() in data]
        if "call" in kinds and not self._heard["call"]:
            self.call = max(message["call"] for message in json.loads(data) if message["type"] == "call")
        if "ticket" in kinds:
            self._tickets += [json.dumps(each).encode() for each in json.loads(data) if each["type"] == "ticket"]
        self._heard.update(kinds)

    def hung_up(self) -> None:
        """A socket that is missed shows as an answer that does not come."""

    async def _download(self, ticket: bytes) -> None:
        address = urlsplit(self._url)
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        with closing(writer):
            writer.write(b"POST /api/files HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n%b" % (len(ticket), ticket))
            head = await reader.readuntil(b"\r\n\r\n")
            if not head.startswith(b"HTTP/1.1 200"):
                raise LoadFailed(f"The server said: {head + await reader.read(500)!r}")
            await reader.readexactly(int(head.partition(b"Content-Length:")[2].split()[0]))

    def _socket(self, **hello: str) -> ClientSocket:
        return ClientSocket(self._url, _frame(hello | {"room": self._code}), self, self._inbox)

    def _fail(self, failure: LoadFailed) -> None:
        self._failure = failure


def _frame(command: dict[str, Any]) -> bytes:
    return Frame(Opcode.TEXT, json.dumps(command).encode()).serialize(mask=True)
