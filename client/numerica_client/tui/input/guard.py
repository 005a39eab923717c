"""Tells a key or click that was meant from a slip: a double press, a held key, or one aimed at what has just gone."""

import time
from collections.abc import Callable
from enum import Enum, auto
from math import inf

GLANCE = 0.25
"""Seconds. Nobody reads something new and answers it faster."""
DOUBLE = 0.3
"""The same key or click sooner than this is one press too many."""
FIRST_REPEAT, REPEAT = 0.7, 0.12
"""The longest that a held key waits before it repeats, and between repeats. A terminal reports no release."""
SAME_SPOT = 2
"""Cells that a mouse may drift between the halves of a double click."""


class Verdict(Enum):
    MEANT = auto()
    UNSURE = auto()
    """Meant, unless the same key follows within REPEAT seconds: then it was the first repeat of a held key."""
    DOUBLED = auto()


class Guard:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._call: int | None = None
        self._call_shown_at = self._changed_at = self._input_at = -inf
        self._last: str | tuple[int, int] | None = None
        self._last_repeats = False

    def shown(self, call: int | None) -> None:
        """That call is on the screen."""
        if call != self._call:
            self._call, self._call_shown_at = call, self._now()

    def was_seen(self, call: int | None) -> bool:
        """Whether that call had been on the screen for a glance when the latest key or click was made."""
        return call == self._call and self._input_at - self._call_shown_at >= GLANCE

    def screen_changed(self) -> None:
        """Keys and clicks have got another meaning, and not as the direct result of one."""
        self._changed_at = self._now()

    @property
    def is_out_of_date(self) -> bool:
        """Whether the latest key or click was made before the screen's last change could be seen."""
        return self._input_at - self._changed_at < GLANCE

    def judge_key(self, name: str, at: float, repeats: bool = False) -> Verdict:
        """`repeats` is for a key that types or scrolls, and so may come as fast as it likes."""
        again = name == self._last and not (repeats and self._last_repeats)
        gap = self._seconds_to(at) if again else inf
        # A held key that opened a prompt must not go on to type in it.
        self._last, self._input_at, self._last_repeats = name, at, repeats and gap >= FIRST_REPEAT
        if gap < DOUBLE:
            return Verdict.DOUBLED
        return Verdict.UNSURE if gap < FIRST_REPEAT else Verdict.MEANT

    def released(self, repeats: bool) -> None:
        """A key that was judged UNSURE did not repeat, so it was no held key."""
        self._last_repeats = repeats

    def is_double_click(self, x: int, y: int, at: float) -> bool:
        last = self._last
        again = isinstance(last, tuple) and max(abs(x - last[0]), abs(y - last[1])) <= SAME_SPOT
        gap = self._seconds_to(at) if again else inf
        self._last, self._input_at = (x, y), at
        return gap < DOUBLE

    def _seconds_to(self, at: float) -> float:
        return round(at - self._input_at, 6)
