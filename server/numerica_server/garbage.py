"""When the garbage collector runs. Every room waits for it, for as long as it has objects to look at."""

import asyncio
import gc
from collections.abc import Callable

YOUNG_OBJECTS = 25_000
"""So many that tables at play start no collection."""
NEVER = 2**31 - 1
FULL_SECONDS = 600
FEW_SOCKETS = 500
MOST_PUT_OFF = 36


def calm_collector() -> None:
    """For a process that only serves, once it has started. It must also run `collect_when_quiet`."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, 0, NEVER)


def collect_young() -> None:
    """A hall replaces its boards as fast as it makes them. That starts no collection, but the next would see all."""
    gc.collect(1)


async def collect_when_quiet(sockets: Callable[[], int]) -> None:
    """A full collection looks at everything of every seat, so a busy server puts it off for up to six hours."""
    while True:
        for _ in range(MOST_PUT_OFF):
            await asyncio.sleep(FULL_SECONDS)
            if sockets() <= FEW_SOCKETS:
                break
        gc.collect()
