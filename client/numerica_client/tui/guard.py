"""Keeps a key that was meant for one number from acting on the next."""

import time
from collections.abc import Callable

GLANCE = 0.25
"""Seconds. Nobody reads a number and answers it faster."""
FIRST_REPEAT, REPEAT = 0.7, 0.15
"""The longest that a held key waits before it repeats, and between repeats. A terminal reports no release."""


class Guard:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._call: int | None = None
        self._shown_at = 0.0
        self._last_key, self._pressed_at = "", 0.0

    def shown(self, call: int | None) -> None:
        """That call is on the screen."""
        if call != self._call:
            self._call, self._shown_at = call, self._now()

    def was_seen(self, call: int | None) -> bool:
        return call == self._call and self._now() - self._shown_at >= GLANCE

    def let_go(self) -> None:
        """Another key was pressed, which ends the repeating of a held one."""
        self._last_key = ""

    def allows(self, key: str, call: int | None) -> bool:
        """Ask at every press, also with an empty hand: that is how a held key is known."""
        now = self._now()
        patience = FIRST_REPEAT if self._pressed_at <= self._shown_at else REPEAT
        held = key == self._last_key and now - self._pressed_at < patience
        self._last_key, self._pressed_at = key, now
        return self.was_seen(call) and not held
