"""Work that is done in order. A hall's is done in short turns, and what comes in meanwhile waits."""

import asyncio
from collections import deque
from collections.abc import Callable
from math import inf
from time import perf_counter
from typing import Any, TypeVarTuple

from numerica_server.slices import Steps

Arguments = TypeVarTuple("Arguments")

TURN_SECONDS = 0.002
"""For how long steps follow each other. A move in another room may wait out five or six such turns."""
MOST_WAITING = 100_000
"""With more, the room works without a break, so that a flood of frames cannot fill the memory."""


class WorkQueue:
    __slots__ = ("_on_fault", "_on_finish", "_paused", "_turn_ends", "_waiting", "takes_turns")

    def __init__(
        self, on_fault: Callable[[], None] = lambda: None, on_finish: Callable[[], None] = lambda: None
    ) -> None:
        """`on_fault` is called while an error is being handled, and `on_finish` when steps that were paused end."""
        self.takes_turns = False
        self._on_fault, self._on_finish = on_fault, on_finish
        self._paused: list[Steps] = []
        self._waiting: deque[tuple[Callable[..., None], tuple[Any, ...]]] | None = None
        """None unless a turn is under way."""
        self._turn_ends = inf

    @property
    def is_idle(self) -> bool:
        return not (self._paused or self._waiting)

    @property
    def is_half_done(self) -> bool:
        return bool(self._paused)

    def do(self, work: Callable[[*Arguments], None], *arguments: *Arguments) -> None:
        """At once if nothing is ahead of it and the turn has time left. It must not raise."""
        if self._waiting is None:
            if self.takes_turns:
                self._begin_turn()
        elif self._waiting or self._paused or perf_counter() > self._turn_ends:
            self._waiting.append((work, arguments))
            return
        work(*arguments)

    def later(self, work: Callable[[*Arguments], None], *arguments: *Arguments) -> None:
        """In the next turn, even in a small room."""
        (self._begin_turn() if self._waiting is None else self._waiting).append((work, arguments))

    def run(self, steps: Steps) -> None:
        """The last thing that a piece of work does. No other is begun until the steps have ended."""
        try:
            for _ in steps:
                if perf_counter() > self._turn_ends:
                    self._paused.append(steps)
                    return
        except Exception:
            self._on_fault()

    def do_first(self, steps: Steps) -> None:
        """Ahead of the work that waits."""
        if self._paused:
            self._paused.append(steps)
            return
        if self._waiting is None and self.takes_turns:
            self._begin_turn()
        self.run(steps)

    def drop_steps(self) -> None:
        self._paused.clear()

    def finish(self) -> None:
        """Do all that waits, now."""
        self._turn_ends = inf
        self._work()

    def stop_taking_turns(self) -> None:
        self.takes_turns = False
        self.finish()

    def _begin_turn(self) -> deque[tuple[Callable[..., None], tuple[Any, ...]]]:
        self._waiting = waiting = self._waiting or deque()
        self._turn_ends = perf_counter() + TURN_SECONDS if self.takes_turns and len(waiting) < MOST_WAITING else inf
        asyncio.get_running_loop().call_soon(self._next_turn)
        return waiting

    def _next_turn(self) -> None:
        if self.is_idle:
            self._waiting, self._turn_ends = None, inf
        else:
            self._begin_turn()
            self._work()

    def _work(self) -> None:
        paused, self._paused = self._paused, []
        for steps in paused:
            self.do_first(steps)
        if paused and not self._paused:
            try:
                self._on_finish()
            except Exception:
                self._on_fault()
        # What this turn's own work leaves for later is for the next.
        for _ in range(len(self._waiting or ())):
            if self._paused or not self._waiting or perf_counter() > self._turn_ends:
                return
            work, arguments = self._waiting.popleft()
            work(*arguments)


async def in_turns(steps: Steps) -> None:
    ends = perf_counter() + TURN_SECONDS
    for _ in steps:
        if perf_counter() > ends:
            await asyncio.sleep(0)
            ends = perf_counter() + TURN_SECONDS
