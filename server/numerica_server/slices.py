"""Long work in small steps, so that a hall never keeps the event loop from the other rooms.

Such work is a generator that yields after each step. Whoever runs it decides when to let others go first.
"""

import asyncio
from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from time import perf_counter
from typing import TypeVar

Item = TypeVar("Item")
Steps = Generator[None, None, None]

SLICE = 50
"""Seats, or the like, in one step."""
TURN_SECONDS = 0.002
"""For how long steps follow each other. A move in another room may wait out five or six such turns."""


def slices(items: Iterable[Item], size: int = SLICE) -> Iterator[list[Item]]:
    rest = iter(items)
    while some := list(islice(rest, size)):
        yield some


def finish(steps: Generator[None, None, Item]) -> Item:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: Item = end.value
        return result


async def in_turns(steps: Steps) -> None:
    ends = perf_counter() + TURN_SECONDS
    for _ in steps:
        if perf_counter() > ends:
            await asyncio.sleep(0)
            ends = perf_counter() + TURN_SECONDS
