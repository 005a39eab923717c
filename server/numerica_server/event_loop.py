"""The event loop: uvloop where the platform has it."""

import asyncio
import gc
from collections.abc import Coroutine
from typing import Any, TypeVar

Result = TypeVar("Result")


def run(main: Coroutine[Any, Any, Result]) -> Result:
    try:
        import uvloop
    except ImportError:
        return asyncio.run(main)
    return uvloop.run(main)


def calm_collector() -> None:
    """For a process that only serves, once it has started. A hall's objects are many and long-lived."""
    gc.collect()
    gc.freeze()
    # Play itself then starts no collection. When a hall fills, its objects are looked at in lots, and not all together.
    gc.set_threshold(25_000, 0, 100)
