"""The one timer of a room."""

import asyncio
from collections.abc import Callable
from math import inf

GRAIN = 0.001
"""Of uvloop's clock. A timer for less goes off at once, and the room would spin until the clock moved."""


class Timer:
    __slots__ = ("_at", "_callback", "_timer")

    def __init__(self, callback: Callable[[], None]) -> None:
        self._callback = callback
        self._timer: asyncio.TimerHandle | None = None
        self._at = inf

    def fire_by(self, due: float, now: float) -> None:
        """Firing early does no harm, so the timer is moved only to bring it forward."""
        if due < self._at:
            self.cancel()
            self._timer, self._at = asyncio.get_running_loop().call_later(max(due - now, GRAIN), self._fire), due

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._at = None, inf

    def _fire(self) -> None:
        self._timer, self._at = None, inf
        self._callback()
