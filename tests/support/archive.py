"""A server with its archive, and people who play on it and ask its HTTP API."""

import json
import secrets

from tests.support.http import fetch
from tests.support.wires import Wire

ORDER = [*range(1, 8)] * 4
"""Of Junior. Stacking every call is perfect."""


class Site:
    def __init__(self, server, port):
        self.server, self.port, self.wires = server, port, []

    async def call(self, method, path, key=None, body=None):
        """The status, and the body as JSON or else as text."""
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        answer = await fetch(self.port, f"/api/{path}", method=method, headers=headers, body=body and json.dumps(body))
        is_json = "json" in answer.headers.get("Content-Type", "")
        return answer.status, json.loads(answer.body) if is_json else answer.body.decode("utf-8-sig")

    async def get(self, path, key=None):
        status, body = await self.call("GET", path, key)
        assert status == 200, body
        return body

    async def seated(self, kind, **hello):
        wire = await Wire.open(f"ws://127.0.0.1:{self.port}/ws")
        self.wires.append(wire)
        wire.answer, wire.key = await wire.hello(kind, **hello), hello.get("player")
        return wire

    async def host(self, name="Ada", key=None, role="player", **settings):
        settings = {"game": "junior", "order": ORDER, "beat": 0, **settings}
        return await self.seated("create", name=name, role=role, player=key or new_key(), settings=settings)

    async def join(self, host, name="Bo", key=None, **more):
        return await self.seated("join", room=host.room, name=name, player=key or new_key(), **more)

    async def link(self, key, other):
        _, made = await self.call("POST", "me/link-codes", key)
        return await self.call("POST", "me/link", other, {"code": made["code"]})


def new_key():
    return secrets.token_urlsafe(24)


async def play_round(host, *players, highest=7):
    """Those players stack every call, and the rest are placed for. Returns the tally."""
    await host.send("start")
    for index in range(4 * highest):
        call = (await host.next("call"))["call"]
        for player in players:
            await player.move(call, call, f"hand-s{index // highest + 1}")
            if player is not host:
                await player.next("ack")
        await host.send("go_on", call=call)
    tally = await host.next("tally")
    await host.catch_up()  # The last `go_on` is refused if nobody was waited for.
    return tally
