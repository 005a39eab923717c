"""Long work in small steps, so that a hall never keeps the event loop from the other rooms.

Such work is a generator that yields after each step. Whoever runs it decides when to let others go first.
"""

from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Steps = Generator[None, None, None]

SLICE = 50
"""Seats, or the like, in one step."""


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
