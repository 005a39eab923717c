"""When the garbage collector runs. Every room waits for it, for as long as it has objects to look at."""

import asyncio
import gc
from collections.abc import Callable

YOUNG_OBJECTS = 8000
NEVER = 2**31 - 1
CROWD = 500
"""A server with more sockets is busy. So is one with a room of more seats, which plays on while they are away."""
QUIET_SECONDS, BUSY_SECONDS = 1, 0.05
"""Between collections of new objects. Play frees as many as it makes, so they would pile up and start none."""
FULL_SECONDS, BUSY_FULL_SECONDS = 600, 6 * 3600
"""Between full collections, which look at everything of every seat."""


def calm_collector() -> None:
    """For a process that only serves, once it has started. It must also run `keep_collecting`."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, 0, NEVER)


async def keep_collecting(has_more_than: Callable[[int], bool]) -> None:
    since_full = 0.0
    while True:
        await asyncio.sleep(seconds := BUSY_SECONDS if has_more_than(CROWD) else QUIET_SECONDS)
        since_full += seconds
        if since_full < FULL_SECONDS or (since_full < BUSY_FULL_SECONDS and has_more_than(CROWD)):
            gc.collect(1)
        else:
            gc.collect()
            since_full = 0
