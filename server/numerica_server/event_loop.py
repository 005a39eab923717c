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
    gc.set_threshold(50_000)
