"""Players for the tests of a cluster."""

import asyncio
import inspect
import urllib.error
import urllib.request

from numerica_client.connection.connection import create_room, join_room
from numerica_client.connection.invite import Invite
from numerica_protocol.files.record import Record, read_steps
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m

PATIENCE = 120
LONG_LEASE = 300
"""Neither it nor a deadline ever runs out by itself, however loaded the machine is."""
SHORT_LEASE = 2
"""On a loaded machine it may also run out when a test does not mean it to, so such a test must bear that."""


async def eventually(condition):
    """For what gives no sign when it happens, such as a row in the database."""
    async with asyncio.timeout(PATIENCE):
        while not (await result if inspect.isawaitable(result := condition()) else result):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def health(url):
    def ask():
        try:
            return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{url}/healthz").status
        except urllib.error.HTTPError as error:
            return error.status

    return await asyncio.to_thread(ask)


async def health_becomes(url, status):
    async def is_so():
        return await health(url) == status

    await eventually(is_so)


class Player:
    def __init__(self, connection):
        self.connection, self.table = connection, connection.table
        self.heard, self.made, self.placed = [], [], 0
        connection.listen(self.heard.append)

    def of(self, kind):
        return [update for update in self.heard if isinstance(update, kind)]

    def move_to(self, url):
        """From the next dial on, as a load balancer would."""
        self.connection.link.invite = Invite.read(f"{url}/{self.table.code}")

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            await self.connection.until(condition)

    async def place(self):
        """Without waiting for the ack."""
        await self.until(lambda table: table.board and table.board.hand)
        for move in leaflet_moves(self.table.board):
            self.connection.play(move)
            self.made.append(move)
        self.placed += 1

    async def acked(self):
        await self.until(lambda table: not table.pending.unacked)

    async def persist(self, command, done):
        """Send a command that has no ack until it has had its effect."""
        async with asyncio.timeout(PATIENCE):
            while not done():
                self.connection.link.send(command)
                await asyncio.sleep(0.1)


class Game:
    """A round with a player at each of some servers. The first of those owns the room."""

    def __init__(self, players):
        self.players, self.code = players, players[0].table.code

    @classmethod
    async def begin(cls, stack, *urls):
        host = await stack.enter_async_context(await create_room(urls[0], "Ada", beat=0, wait=3600, deal=7))
        guests = [
            await stack.enter_async_context(await join_room(f"{url}/{host.table.code}", "Bo")) for url in urls[1:]
        ]
        game = cls([Player(connection) for connection in (host, *guests)])
        # A join whose welcome was lost with a lease has left a seat that would be waited for.
        ours = {player.table.me.seat for player in game.players}
        for seat in set(range(1, max(ours))) - ours:
            await host.ask(c.Remove(seat=seat))
        await game.players[0].persist(c.Start(), lambda: host.table.phase == "playing")
        return game

    async def play(self, calls):
        for _ in range(calls):
            await self.place()
            for player in self.players:
                await player.acked()

    async def place(self):
        for player in self.players:
            await player.place()

    async def finish(self):
        """Play to the tally, and check that the record has each move that was made, once."""
        host = self.players[0]
        while any(player.placed < host.table.rules.calls for player in self.players):
            fewest = min(player.placed for player in self.players)
            for player in self.players:
                if player.placed == fewest:
                    await player.place()
        for player in self.players:
            await player.acked()
            if player.table.board and not player.table.board.finished:
                player.connection.finish()
        await host.until(lambda table: table.phase == "over")
        await host.persist(c.Export(format="record"), lambda: host.of(m.File))
        (played,) = Record.model_validate_json(host.of(m.File)[0].text).rounds
        recorded = {
            board.seat: [move for call in board.moves for move, for_them in read_steps(call) if not for_them]
            for board in played.boards
        }
        for player in self.players:
            assert recorded[player.table.me.seat] == player.made
