"""A client that speaks bare JSON and does nothing by itself."""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed


def types(messages):
    """An error stands as its code."""
    return [message.get("code", message["type"]) for message in messages]


class Wire:
    def __init__(self, socket):
        self.socket = socket
        self.transcript = ""
        self._inbox = asyncio.Queue()
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, url, **options):
        return cls(await connect(url, proxy=None, ping_interval=None, compression=None, max_size=None, **options))

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def move(self, move_id, call, move, **fields):
        source, target = move.split("-")
        await self.send("move", id=move_id, call=call, to=target, **{"from": source}, **fields)

    async def hello(self, kind, **fields):
        """Returns the welcome or the error."""
        await self.send(kind, **fields)
        answer = await self.next("welcome", "error")
        if answer["type"] == "welcome":
            self.room, self.seat, self.token = answer["room"], answer["seat"], answer["token"]
            self.last_id, self.view = answer["last_id"], answer["view"]
        return answer

    async def up_to(self, *kinds):
        """The messages up to and with the next of those types."""
        messages = []
        while not messages or messages[-1]["type"] not in kinds:
            messages.append(await self._inbox.get())
            assert messages[-1], f"closed before {kinds}, after {messages[:-1]}"
        return messages

    async def next(self, *kinds):
        return (await self.up_to(*kinds))[-1]

    async def catch_up(self):
        """All that the server has had to say so far."""
        await self.send("ping")
        return (await self.up_to("pong"))[:-1]

    async def ask(self, kind, **fields):
        """Returns the error, if there is one."""
        await self.send(kind, **fields)
        return next((message for message in await self.catch_up() if message["type"] == "error"), None)

    async def do(self, kind, **fields):
        error = await self.ask(kind, **fields)
        assert error is None, error

    def arrived(self):
        """What has come and was not read yet."""
        return [message for _ in range(self._inbox.qsize()) if (message := self._inbox.get_nowait())]

    async def last_words(self):
        """Wait for the server to close the socket."""
        await self._reading
        return self.arrived()

    async def drop(self):
        self.socket.transport.abort()
        await asyncio.wait([self._reading])

    async def _read(self):
        with suppress(ConnectionClosed):
            while True:
                frame = await self.socket.recv()
                self.transcript += frame
                for message in json.loads(frame):
                    self._inbox.put_nowait(message)
        self._inbox.put_nowait(None)
