"""Work that is done in order. A hall's is done in short turns, and what comes in meanwhile waits."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from math import inf
from time import perf_counter
from typing import Any, TypeVarTuple

from numerica_server.slices import Steps

Arguments = TypeVarTuple("Arguments")

TURN_SECONDS = 0.002
"""For how long steps follow each other. A move in another room may wait out five or six such turns."""
LONG_TURNS, REST_SECONDS = 2, 0.004
"""A step that cannot be split may overrun by that many turns. The room then rests, so that nobody waits out two."""
MOST_WAITING = 100_000
"""With more, the room works without a break, so that a flood of frames cannot fill the memory."""


@dataclass(slots=True)
class _Turn:
    """One pass of the event loop. What is left when it ends is carried into the next."""

    ends: float = inf
    was_long: bool = False
    paused: list[Steps] = field(default_factory=list)
    """Steps that have begun, and then any that `do_first` was given meanwhile. Nothing else runs until they end."""
    waiting: deque[tuple[Callable[..., None], tuple[Any, ...]]] = field(default_factory=deque)


class WorkQueue:
    __slots__ = ("_on_fault", "_on_finish", "_turn", "takes_turns")

    def __init__(
        self, on_fault: Callable[[], None] = lambda: None, on_finish: Callable[[], None] = lambda: None
    ) -> None:
        """`on_fault` is called while an error is being handled, and `on_finish` when steps that were paused end."""
        self.takes_turns = False
        """Whether a turn has a time limit. A small room has none, and does everything at once."""
        self._on_fault, self._on_finish = on_fault, on_finish
        self._turn: _Turn | None = None
        """While there is one, the loop is due to call `_next_turn`."""

    @property
    def is_idle(self) -> bool:
        return not (self._turn and (self._turn.paused or self._turn.waiting))

    @property
    def is_half_done(self) -> bool:
        return bool(self._turn and self._turn.paused)

    def do(self, work: Callable[[*Arguments], None], *arguments: *Arguments) -> None:
        """At once if nothing is ahead of it and the turn has time left. It must not raise."""
        if (turn := self._turn) is None:
            if self.takes_turns:
                self._begin(_Turn())
        elif turn.waiting or turn.paused or perf_counter() > turn.ends:
            turn.waiting.append((work, arguments))
            return
        work(*arguments)

    def later(self, work: Callable[[*Arguments], None], *arguments: *Arguments) -> None:
        """Behind all that waits. In a small room, that is in the next turn."""
        (self._turn or self._begin(_Turn())).waiting.append((work, arguments))

    def run(self, steps: Steps) -> bool:
        """The last thing that a piece of work does. True if the steps came to their end, with no pause or fault."""
        try:
            for _ in steps:
                if (turn := self._turn) and (over := perf_counter() - turn.ends) > 0:
                    turn.paused.insert(0, steps)
                    turn.was_long = _is_long(over)
                    return False
        except Exception:
            self._on_fault()
            return False
        return True

    def do_first(self, steps: Steps) -> None:
        """Ahead of the work that waits, but after steps that are paused."""
        if self._turn is None and self.takes_turns:
            self._begin(_Turn())
        if self._turn and self._turn.paused:
            self._turn.paused.append(steps)
        else:
            self.run(steps)

    def drop_steps(self) -> None:
        if self._turn:
            self._turn.paused.clear()

    def finish(self) -> None:
        """Do all that waits, now."""
        if self._turn:
            self._turn.ends = inf
            self._work(self._turn)

    def stop_taking_turns(self) -> None:
        self.takes_turns = False
        self.finish()

    def _begin(self, turn: _Turn) -> _Turn:
        self._turn = turn
        turn.ends = perf_counter() + TURN_SECONDS if self.takes_turns and len(turn.waiting) < MOST_WAITING else inf
        asyncio.get_running_loop().call_soon(self._next_turn, turn)
        return turn

    def _next_turn(self, turn: _Turn) -> None:
        if self.is_idle:
            self._turn = None
        elif turn.was_long:
            turn.was_long = False
            asyncio.get_running_loop().call_later(REST_SECONDS, self._next_turn, turn)
        else:
            self._work(self._begin(turn))

    def _work(self, turn: _Turn) -> None:
        if turn.paused:
            while turn.paused:
                if not self.run(turn.paused.pop(0)):
                    return
            try:
                self._on_finish()
            except Exception:
                self._on_fault()
        # Without a time limit, what this turn's own work leaves for later is for the next. With one, the turn is used
        # up: a thread that waits for the GIL may never get it from a loop whose passes are all very short.
        for _ in count() if turn.ends < inf else range(len(turn.waiting)):
            if not turn.waiting or turn.paused or perf_counter() > turn.ends:
                return
            work, arguments = turn.waiting.popleft()
            work(*arguments)


async def in_turns(steps: Steps) -> None:
    ends = perf_counter() + TURN_SECONDS
    for _ in steps:
        if (over := perf_counter() - ends) > 0:
            await asyncio.sleep(REST_SECONDS * _is_long(over))
            ends = perf_counter() + TURN_SECONDS


def _is_long(over: float) -> bool:
    return over > LONG_TURNS * TURN_SECONDS
