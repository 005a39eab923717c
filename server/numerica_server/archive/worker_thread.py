"""The one thread that turns the archive's rows into answers, so that the loop goes on running its rooms."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

SWITCH_SECONDS = 0.0002
"""A move needs the GIL several times on its way to an ack, and by default would wait 5 ms for it each time."""

_thread = ThreadPoolExecutor(1, thread_name_prefix="answers")


async def in_worker_thread(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    def give_way_often() -> Result:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(SWITCH_SECONDS)
        try:
            return work(*arguments)
        finally:
            sys.setswitchinterval(usual)

    return await asyncio.get_running_loop().run_in_executor(_thread, give_way_often)
