"""Opening and closing sockets, which a whole hall may want at once."""

import asyncio
from collections import deque
from collections.abc import Callable

AT_ONCE = 16
"""In one pass of the loop. They are counted and not timed, since most of their cost comes in later passes."""


class FewAtATime:
    def __init__(self) -> None:
        self._waiting: deque[Callable[[], None]] = deque()
        self._done = 0

    def do(self, work: Callable[[], None]) -> None:
        """In order, and at once if this pass has room for it."""
        if not self._done:
            asyncio.get_running_loop().call_soon(self._next_pass)
        if self._waiting or self._done >= AT_ONCE:
            self._waiting.append(work)
        else:
            self._done += 1
            work()

    def _next_pass(self) -> None:
        self._done = min(AT_ONCE, len(self._waiting))
        if self._done:
            asyncio.get_running_loop().call_soon(self._next_pass)
        for _ in range(self._done):
            self._waiting.popleft()()
