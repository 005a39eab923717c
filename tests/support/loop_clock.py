"""The event loop's own time, in a test's hands."""

import asyncio
import threading
import time
from contextlib import contextmanager
from unittest.mock import patch

from numerica_server.live import work_queue

PATIENCE = 120
STEP = 0.25
TURNS = 12
"""Of the loop between steps: enough for an exchange over loopback."""


class LoopClock:
    def __init__(self):
        self.now = 1000.0

    async def advance(self, seconds, step=STEP):
        await self.settle()
        for _ in range(round(seconds / step)):
            self.now += step
            await self.settle()

    async def settle(self):
        for _ in range(TURNS):
            await asyncio.sleep(0)

    async def run(self, awaitable, within=60):
        """Let time pass until that is done."""
        task, deadline = asyncio.ensure_future(awaitable), self.now + within
        await self.settle()
        while not task.done() and self.now < deadline:
            await self.advance(STEP)
        # A store's thread works in real time, of which all those steps may have taken next to none.
        given_up = time.monotonic() + PATIENCE / 4
        while not task.done() and time.monotonic() < given_up:
            await asyncio.to_thread(time.sleep, 0.01)
        assert not task.cancel(), f"not done within {within} s"
        return task.result()


@contextmanager
def stopped_clock(rest_seconds=0):
    """No timeout can fire while time stands still, so a thread cancels a test that hangs."""
    loop, clock = asyncio.get_running_loop(), LoopClock()

    def give_up():
        for task in asyncio.all_tasks(loop):
            task.cancel("the test hung")
        del loop.time

    watchdog = threading.Timer(PATIENCE, loop.call_soon_threadsafe, [give_up])
    loop.time = lambda: clock.now
    watchdog.start()
    try:
        # Whether a room rests depends on how long its work really took, which no test may depend on.
        with patch.object(work_queue, "REST_SECONDS", rest_seconds):
            yield clock
    finally:
        watchdog.cancel()
        vars(loop).pop("time", None)
