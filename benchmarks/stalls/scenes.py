"""The heaviest things that a room does, one after another on one server."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable
from typing import NamedTuple

from benchmarks.stalls.crowd import Crowd
from benchmarks.stalls.kept_room import HOST
from numerica_protocol.rules import DEFAULT_GAME, rules_of

AFTERWARDS_SECONDS = 0.5
"""What the server does after its answer counts too."""


class Scene(NamedTuple):
    name: str
    began: float
    answered: float
    ended: float


async def timed(name: str, doing: Awaitable[None]) -> Scene:
    began = time.monotonic()
    await doing
    answered = time.monotonic()
    await asyncio.sleep(AFTERWARDS_SECONDS)
    return Scene(name, began, answered, time.monotonic())


async def in_hall(hall: Crowd) -> AsyncIterator[Scene]:
    """It must be between rounds, with two to come."""
    yield await timed("Nothing", asyncio.sleep(2))
    yield await timed("The hall loads, and everybody resumes", hall.resume())
    yield await timed("A round begins", hall.ask("start", "round"))
    yield await timed("`go_on` for everybody, call after call", _go_on(hall, rules_of(DEFAULT_GAME).calls - 1))
    yield await timed("The last `go_on`, and the tally", _finish(hall))
    yield await timed("The host saves the CSV", hall.save([HOST], "csv"))
    yield await timed("The host saves the record", hall.save([HOST], "record"))
    yield await timed("The same on the socket, for an older client", hall.save_on_socket("record"))
    yield await timed("Every guest saves their own rows", hall.save(hall.seats[1:], "record"))
    yield await timed("Everybody drops out", _drop_out(hall))
    yield await timed("A round with everybody away and no beat", _away(hall))


async def all_save(table: Crowd, rounds: int) -> Scene:
    """Its match must be over."""
    await table.resume()
    name = f"{len(table.seats)} players of a {rounds}-round match all save"
    return await timed(name, table.save(table.seats, "record"))


async def _go_on(hall: Crowd, calls: int) -> None:
    for _ in range(calls):
        await hall.ask("draw", "call")
        await hall.ask("go_on", "ready", to_all=False, call=hall.call)


async def _finish(hall: Crowd) -> None:
    await hall.ask("draw", "call")
    await hall.ask("go_on", "tally", call=hall.call)


async def _drop_out(hall: Crowd) -> None:
    hall.drop([seat for seat in hall.seats if seat != HOST])
    await asyncio.sleep(1)


async def _away(hall: Crowd) -> None:
    """A room with nobody in it stands still until somebody comes, and then all its waits run out at one moment."""
    await hall.ask("configure", "room", settings={"calling": "auto"})
    await hall.ask("start", "round")
    hall.drop([HOST])
    await asyncio.sleep(AFTERWARDS_SECONDS)
    await hall.let_in_latecomer()
    await hall.until("tally", 1)
