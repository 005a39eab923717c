"""A room of three, which plays a few matches of a few rounds."""

import asyncio
import random
import time
from functools import partial

from benchmarks.soak.ledger import Ledger
from benchmarks.soak.player import Player
from benchmarks.soak.run import BEAT, GAMES, Run, until_answered
from numerica_client.connection.connection import Connection, Update, new_token
from numerica_client.table.table import Table
from numerica_protocol.files.record import Record
from numerica_protocol.wire import commands as c
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.settings import Settings

NAMES = ("Ada", "Bo", "Cy")
MOST_ROUNDS = MOST_MATCHES = 3


class Room:
    def __init__(self, run: Run, connections: list[Connection], keys: list[str], has_played: asyncio.Event) -> None:
        self.code, self.keys, self.opened, self._run = connections[0].table.code, keys, time.time(), run
        self.records: dict[int, Record] = {}
        """By match, as the room gave them."""
        self.players = [
            Player(run, each, Ledger(self.code, each.table.me.seat, run), has_played) for each in connections
        ]
        for player in self.players:
            player.company = self.players
        connections[0].listen(self._keep_record)

    @classmethod
    async def open(cls, run: Run, number: int, has_played: asyncio.Event) -> "Room":
        """The rooms take turns at the games, lengths and ways of calling, and their players at the servers."""
        game, calling = GAMES[number % len(GAMES)], ("auto", "leader")[number % 2]
        rounds, keys = 1 + number // 2 % MOST_ROUNDS, [new_token() for _ in NAMES]
        settings = {"game": game, "calling": calling, "rounds": rounds, "beat": BEAT, "wait": 3600}
        create = c.Create(name=NAMES[0], player=keys[0], settings=Settings.model_validate(settings))
        connections = [await until_answered(partial(Connection.open, run.server(number), create))]
        for seat in range(1, len(NAMES)):
            join = c.Join(room=connections[0].table.code, name=NAMES[seat], player=keys[seat], token=new_token())
            connections.append(await until_answered(partial(Connection.open, run.server(number + seat), join)))
        return cls(run, connections, keys, has_played)

    async def play(self, matches: int | None = None) -> None:
        """Then it holds the records against the ledgers, and hangs up."""
        try:
            for match in range(1, (matches or random.randint(1, MOST_MATCHES)) + 1):
                await self._play_match(match)
                if self._run.is_ending:
                    break
            for player in self.players:
                player.ledger.audit(self.records)
        finally:
            await asyncio.gather(*(player.connection.close() for player in self.players))

    async def _play_match(self, match: int) -> None:
        def is_over(table: Table) -> bool:
            return table.phase == "over" and table.room.match == match

        host = self.players[0]
        async with asyncio.TaskGroup() as group:
            group.create_task(host.start())
            for player in self.players:
                group.create_task(player.play(is_over))
        while match not in self.records:
            await until_answered(self._export)
        self._run.counts.update(matches=1, rematches=int(match > 1), rounds=len(self.records[match].rounds))

    async def _export(self) -> None:
        connection = self.players[0].connection
        await connection.until(lambda _: connection.link.status.state == "up")
        await connection.ask(c.Export(format="record"))
        # The file may come after the answer.
        await connection.until(lambda table: table.room.match in self.records or connection.link.status.state != "up")

    def _keep_record(self, update: Update) -> None:
        if isinstance(update, m.File):
            self.records[self.players[0].connection.table.room.match] = Record.model_validate_json(update.text)
