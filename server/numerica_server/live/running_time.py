"""The time that rooms go by. It stands still while the server does, so that a freeze costs no player their turn."""

import asyncio

TICK_SECONDS = 0.25
STALL_SECONDS = 1.0
"""A longer gap between two readings means that the process was stopped, suspended or starved."""


class Clock:
    __slots__ = ("_last", "_read", "lost")

    def __init__(self) -> None:
        self._read = asyncio.get_running_loop().time
        self._last = self._read()
        self.lost = 0.0
        """Seconds in all for which the server did not run."""

    def now(self) -> float:
        """Must be read at least every TICK_SECONDS, even when nothing happens."""
        real = self._read()
        if real - self._last > STALL_SECONDS:
            self.lost += real - self._last
        self._last = real
        return real - self.lost
