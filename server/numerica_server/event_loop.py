"""The event loop: uvloop where the platform has it."""

import asyncio
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

Result = TypeVar("Result")

SWITCH_SECONDS = 0.0003


def run(main: Coroutine[Any, Any, Result]) -> Result:
    try:
        import uvloop
    except ImportError:
        return asyncio.run(main)
    return uvloop.run(main)


def share_with_threads() -> None:
    """A thread asks for the GIL only if the loop has held it for a whole switch interval, which is 5 ms by default.

    A busy hall lets go of it after every turn of 2 ms and takes it straight back, and so would keep commits waiting.
    """
    sys.setswitchinterval(SWITCH_SECONDS)
