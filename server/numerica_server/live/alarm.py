"""The one timer of a room."""

import asyncio
from collections.abc import Callable
from math import inf

GRAIN = 0.001
"""Of uvloop's clock. A timer for less goes off at once, and the room would spin until the clock moved."""


class Alarm:
    __slots__ = ("_at", "_ring", "_timer")

    def __init__(self, ring: Callable[[], None]) -> None:
        self._ring = ring
        self._timer: asyncio.TimerHandle | None = None
        self._at = inf

    def ring_by(self, due: float, now: float) -> None:
        """Ringing early does no harm, so the timer is moved only to bring it forward."""
        if due < self._at:
            self.cancel()
            self._timer, self._at = asyncio.get_running_loop().call_later(max(due - now, GRAIN), self._go_off), due

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._at = None, inf

    def _go_off(self) -> None:
        self._timer, self._at = None, inf
        self._ring()
