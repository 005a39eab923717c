"""Rooms and challenges that are played one after another, while their servers are killed."""

import asyncio
import random
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Protocol
from unittest.mock import patch

import aiohttp

from benchmarks.soak.archive import audit
from benchmarks.soak.challenges import Challenge
from benchmarks.soak.rooms import Room
from benchmarks.soak.run import BEAT, Run
from benchmarks.soak.stored import Rows, check_store
from numerica_client.connection import link
from numerica_protocol.errors import NumericaError
from numerica_server.store.sql import Dialect

STALL_SECONDS = 180
EARLY_KILLS = 0.4
"""The share of kills that come once one room plays again, while the rest are being loaded. Others wait for all."""
AIM_SECONDS = 0.005
"""A kill comes this soon after a move was sent, so that it often falls inside a commit."""
TALLY_KILLS, TALLY_SECONDS = 0.4, 0.5
"""The share of kills that wait for a round to end, and how long. They come at about the time of its tally."""
LONGEST_THOUGHT = 0.1
LONGEST_REDIAL = 0.15
"""A client that is cut off again and again would otherwise wait up to 3 s each time."""
ROOMS_A_CHALLENGE = 4


class Servers(Protocol):
    @property
    def dialect(self) -> Dialect: ...

    @property
    def urls(self) -> list[str]: ...

    async def kill(self) -> None:
        """One of them."""

    async def select(self, statement: str) -> Rows: ...

    async def restart(self) -> None: ...

    def tracebacks(self) -> list[str]: ...


async def soak(servers: Servers, rooms: int, kills: int) -> Run:
    """That many rooms play at once, and a challenge beside every few. It stops at the first fault."""
    run, began = Run(servers.urls, LONGEST_THOUGHT), time.monotonic()
    try:
        with patch.object(link, "LONGEST_WAIT", LONGEST_REDIAL):
            await _Soak(run, servers, rooms).play(kills)
    except* TimeoutError:
        run.faults.append(f"play stalled for {STALL_SECONDS} s")
    except* (NumericaError, aiohttp.ClientError) as errors:
        run.faults += map(str, _leaves(errors))
    run.faults += servers.tracebacks()
    run.counts["seconds"] = round(time.monotonic() - began)
    return run


class _Soak:
    def __init__(self, run: Run, servers: Servers, rooms: int) -> None:
        self._run, self._servers = run, servers
        kinds: list[type[Room | Challenge]] = [Room] * rooms
        kinds += [Challenge] * -(-rooms // ROOMS_A_CHALLENGE)
        self._series = [(kind, asyncio.Event()) for kind in kinds]
        self._numbers = {Room: count(), Challenge: count()}
        self._playing: set[Room | Challenge] = set()
        self._ended: list[Room | Challenge] = []
        self._checked = 0
        """How many of `_ended` had ended before the last check of the store."""

    async def play(self, kills: int) -> None:
        run = self._run
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(self._keep_playing(*each)) for each in self._series]
            while run.counts["kills"] < kills and not run.faults:
                await self._kill()
            if run.faults:
                for task in tasks:
                    task.cancel()
                return
            run.is_ending = True
            while not all(task.done() for task in tasks):
                acked = run.counts["acked"]
                if (await asyncio.wait(tasks, timeout=STALL_SECONDS))[1] and acked == run.counts["acked"]:
                    raise TimeoutError
        run.faults += await check_store(self._servers.select, self._servers.dialect, self._ended)
        await audit(run, self._ended)

    async def _keep_playing(self, kind: type[Room | Challenge], has_played: asyncio.Event) -> None:
        while not self._run.is_ending:
            game = await kind.open(self._run, next(self._numbers[kind]), has_played)
            self._playing.add(game)
            await game.play()
            self._playing.remove(game)
            self._ended.append(game)

    async def _kill(self) -> None:
        run, servers = self._run, self._servers
        async with asyncio.timeout(STALL_SECONDS):
            await self._aim()
        await servers.kill()
        games, self._checked = [*self._playing, *self._ended[self._checked :]], len(self._ended)
        run.faults += await check_store(servers.select, servers.dialect, games)
        run.counts["attempts at a kill"] += sum(
            attempt.ledger is not None for each in games if isinstance(each, Challenge) for attempt in each.attempts
        )
        await servers.restart()
        run.counts["kills"] += 1
        for _, has_played in self._series:
            has_played.clear()
        print(f"kill {run.counts['kills']}: {run.counts['acked']:,} acked, {len(run.faults)} faults", file=sys.stderr)

    async def _aim(self) -> None:
        run = self._run
        for _, has_played in [random.choice(self._series)] if random.random() < EARLY_KILLS else self._series:
            while not (await _is_set_within(has_played, 1) or run.faults):
                pass
        run.round_played.clear()
        if random.random() < TALLY_KILLS and await _is_set_within(run.round_played, TALLY_SECONDS):
            run.counts["at a tally"] += 1
            await asyncio.sleep(BEAT)
        else:
            run.move_sent.clear()
            await _is_set_within(run.move_sent, 1)
        await asyncio.sleep(random.uniform(0, AIM_SECONDS))


async def _is_set_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()


def _leaves(error: BaseException) -> Iterator[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        for each in error.exceptions:
            yield from _leaves(each)
    else:
        yield error
