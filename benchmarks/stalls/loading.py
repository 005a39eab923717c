"""How long a room takes to load, by the rounds that it has played."""

import gc
import time
from collections.abc import Awaitable, Callable

from numerica_server.live.loading import Loaded
from numerica_server.store.base import Store


async def seconds_to(load: Callable[[Store, str], Awaitable[Loaded]], store: Store, code: str, repeats: int) -> float:
    """The least of the repeats."""
    times = []
    for _ in range(repeats):
        gc.collect()
        began = time.perf_counter()
        await load(store, code)
        times.append(time.perf_counter() - began)
    return min(times)
