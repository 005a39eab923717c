"""Output to a terminal that may stall or go away. Writing never blocks and never raises."""

import os
import select
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

MOST_WAITING = 2000
"""Pieces of output. Past this they are dropped, and the screen is drawn afresh when the terminal reads again."""
CLOSE_SECONDS = 3.0


class Writer:
    def __init__(self, descriptor: int, redraw: Callable[[], object]) -> None:
        """`redraw` is called from another thread."""
        self._descriptor, self._redraw = descriptor, redraw
        self._waiting: SimpleQueue[str | None] = SimpleQueue()
        self._dropped = False
        self._thread = Thread(target=self._run, name="terminal-output", daemon=True)
        self._thread.start()

    def write(self, text: str, droppable: bool = True) -> None:
        if droppable and self._waiting.qsize() >= MOST_WAITING:
            self._dropped = True
        else:
            self._waiting.put(text)

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join(CLOSE_SECONDS)

    def _run(self) -> None:
        while (text := self._waiting.get()) is not None:
            with suppress(OSError):
                self._send(text.encode(errors="replace"))
            if self._dropped and self._waiting.empty():
                self._dropped = False
                self._redraw()

    def _send(self, data: bytes) -> None:
        while data:
            try:
                data = data[os.write(self._descriptor, data) :]
            except BlockingIOError:  # Another program left the terminal non-blocking.
                select.select([], [self._descriptor], [])
