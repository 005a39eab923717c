"""A whole load test: join, play, leave."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from math import inf
from time import perf_counter
from typing import Any, Self

from numerica_client.load.plan import Figures, LoadFailed, Plan
from numerica_client.load.planned_moves import script
from numerica_client.load.players import STYLES, Player, Shared, Table
from numerica_client.load.sockets import Inbox
from numerica_client.load.wire_format import WireFormat
from numerica_protocol.rules import DEFAULT_GAME, rules_of

DEALS = 16
AT_THE_DOOR = 100
"""How many come or go at the same time."""
PATIENCE = 60.0


class LoadTest:
    """Leaving its `with` block closes every socket, whatever has happened."""

    def __init__(self, wire_format: WireFormat, plan: Plan) -> None:
        self._plan = plan
        self._failure: asyncio.Future[BaseException] = asyncio.get_running_loop().create_future()
        self._shared = Shared(wire_format, plan, Inbox(self._fail))
        self._tables = [Table(self._shared, 1 + number % DEALS) for number in range(plan.tables)]
        self._hosts = [table.players[0] for table in self._tables]
        self._guests = [player for table in self._tables for player in table.players[1:]]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for player in self._guests + self._hosts:
            player.drop()

    @property
    def figures(self) -> Figures:
        return self._shared.figures

    @property
    def share_done(self) -> float:
        return self._shared.steps / (self._plan.sockets * (2 + self._plan.rounds * rules_of(DEFAULT_GAME).calls))

    async def join(self) -> None:
        plan = self._plan
        for deal in range(1, min(plan.tables, DEALS) + plan.rounds):
            for style in range(min(plan.players, STYLES)):
                script(deal, style)
        for players in self._hosts, self._guests:
            await self._watch(_in_turn(Player.join, players))

    async def play(self, when_timed: Callable[[], None] = lambda: None) -> None:
        """`when_timed` is called at the moment when the figures are complete."""
        shared, began = self._shared, perf_counter()

        def stop_timing() -> None:
            if shared.in_time:
                shared.in_time, shared.figures.seconds = False, perf_counter() - began
                when_timed()

        if self._plan.seconds < inf:
            asyncio.get_running_loop().call_later(self._plan.seconds, stop_timing)
        await self._watch(table.play() for table in self._tables)
        stop_timing()

    async def leave(self) -> None:
        """The hosts go last, which closes their rooms."""
        for players in self._guests, self._hosts:
            await self._watch(_in_turn(Player.leave, players))

    async def _watch(self, work: Iterable[Coroutine[None, None, None]]) -> None:
        """Do all of it, unless a player finds a fault or nothing happens for too long."""
        tasks = [asyncio.create_task(each) for each in work]
        if not tasks:
            return
        for task in tasks:
            task.add_done_callback(self._note_failure)
        done = asyncio.create_task(asyncio.wait(tasks))
        patience, steps = PATIENCE + 2 * self._plan.think * rules_of(DEFAULT_GAME).calls, None
        try:
            while not (done.done() or self._failure.done()):
                if steps == self._shared.steps:
                    raise LoadFailed(f"The server has not answered for {patience:.0f} seconds.")
                steps = self._shared.steps
                either: list[asyncio.Future[Any]] = [done, self._failure]
                await asyncio.wait(either, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
            if self._failure.done():
                raise self._failure.result()
        finally:
            done.cancel()
            for task in tasks:
                task.cancel()

    def _note_failure(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (failure := task.exception()):
            self._fail(failure)

    def _fail(self, failure: BaseException) -> None:
        if not self._failure.done():
            self._failure.set_result(failure)


def _in_turn(step: Callable[[Player], Awaitable[None]], players: list[Player]) -> list[Coroutine[None, None, None]]:
    queue = iter(players)

    async def take_turns() -> None:
        for player in queue:
            await step(player)

    return [take_turns() for _ in players[:AT_THE_DOOR]]
