"""A challenge whose entrants come and go, and try for a second attempt."""

import asyncio
import random
import time
from datetime import UTC, datetime, timedelta
from functools import partial

from benchmarks.soak.ledger import Ledger
from benchmarks.soak.player import Player
from benchmarks.soak.rooms import MOST_ROUNDS, NAMES
from benchmarks.soak.run import BEAT, GAMES, Run, until_answered
from numerica_client.connection.challenges import make_challenge
from numerica_client.connection.connection import Connection, new_token
from numerica_client.connection.dial import Refused
from numerica_client.connection.invite import Invite
from numerica_client.table.table import Table
from numerica_protocol.board import Board
from numerica_protocol.rules import rules_of
from numerica_protocol.wire import commands as c

CLOSES_WITHIN = 8, 20
"""Every third challenge closes after about this many seconds, under those who still play it."""
CALLS_A_SITTING = 5, 40


class Challenge:
    def __init__(self, run: Run, code: str, game: str, has_played: asyncio.Event) -> None:
        self.code, self.opened = code, time.time()
        self.begun_with = Board.empty(rules_of(game)).score
        self.attempts = [Attempt(run, code, name, has_played) for name in NAMES]

    @classmethod
    async def open(cls, run: Run, number: int, has_played: asyncio.Event) -> "Challenge":
        game = GAMES[number % len(GAMES)]

        async def make() -> str:
            terms: dict[str, object] = {"game": game, "rounds": 1 + number // 3 % MOST_ROUNDS, "beat": BEAT}
            if number % 3 == 2:
                terms["closes"] = datetime.now(UTC) + timedelta(seconds=random.uniform(*CLOSES_WITHIN))
            return await make_challenge(run.server(number).server_url, new_token(), **terms)

        return cls(run, Invite.read(await until_answered(make)).code, game, has_played)

    async def play(self) -> None:
        async with asyncio.TaskGroup() as group:
            for attempt in self.attempts:
                group.create_task(attempt.play())


class Attempt:
    def __init__(self, run: Run, challenge: str, name: str, has_played: asyncio.Event) -> None:
        self.name, self.key = name, new_token()
        self.ledger: Ledger | None = None
        """None until its player has been seated."""
        self.is_finished = False
        """As far as its player has heard."""
        self._run, self._challenge, self._has_played = run, challenge, has_played

    async def play(self) -> None:
        """Its player opens it twice at once, and later hangs up and comes back by the challenge's code alone."""
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._look_in())
                group.create_task(self._look_in())
            while not self.is_finished:
                await self._sit()
            async with await self._join() as second:
                self._run.faults.append(f"challenge {self._challenge}: {self.name} got back into {second.table.code}")
        except* Refused as refused:
            if any(getattr(each, "code", None) not in ("challenge_over", "closed") for each in refused.exceptions):
                raise
            self._run.counts["second attempts refused"] += self.is_finished

    async def _look_in(self) -> None:
        await (await self._join()).close()

    async def _sit(self) -> None:
        async with await self._join() as connection:
            assert self.ledger
            player, table = Player(self._run, connection, self.ledger, self._has_played), connection.table
            self._run.counts["sittings"] += 1
            last_call = (table.call.call if table.call else 0) + random.randint(*CALLS_A_SITTING)

            def has_had_enough(table: Table) -> bool:
                # Only with a counter in hand, so that nothing happens while they are away.
                holds_one = table.board is not None and table.board.hand is not None
                return table.phase == "over" or (holds_one and table.call is not None and table.call.call >= last_call)

            if table.phase == "lobby":
                await player.start()
            await player.play(has_had_enough)
            self.is_finished = table.phase == "over"

    async def _join(self) -> Connection:
        join = c.Join(room=self._challenge, name=self.name, player=self.key, token=new_token())
        server = self._run.server(random.randrange(len(self._run.urls)))
        connection = await until_answered(partial(Connection.open, server, join))
        self.ledger = self.ledger or Ledger(connection.table.code, connection.table.me.seat, self._run)
        if connection.table.code != self.ledger.room:
            self.ledger.fault(f"its player got a second attempt, in room {connection.table.code}")
        return connection
