"""Reviews that were asked for over HTTP. Each outlives its request, so that asking again keeps its place in line."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable

from numerica_protocol.errors import Refusal
from numerica_protocol.text import in_line
from numerica_protocol.wire.messages import Reviewed
from numerica_server.strategy.fair_queue import GRACE_SECONDS, Asker

UNDER_WAY = "The expert is going through your round…"

Work = Callable[[Asker], Coroutine[None, None, Reviewed]]


class _Waiting:
    def __init__(self, group: str, work: Work) -> None:
        self.place: int | None = None
        self.requests = 0
        self.expiry: asyncio.TimerHandle | None = None
        self.task = asyncio.create_task(work(Asker(group, hear_place=self._hear_place)))
        self.task.add_done_callback(lambda task: task.cancelled() or task.exception())  # Nobody may come for it.

    def _hear_place(self, place: int) -> None:
        self.place = place


class WaitingReviews:
    def __init__(self) -> None:
        self._waiting: dict[Hashable, _Waiting] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._waiting

    async def ask(self, key: Hashable, group: str, work: Work, seconds: float | None) -> Reviewed:
        """`work` is begun only for a new key. If the seconds pass first, the refusal `in_line` tells the place."""
        waiting = self._waiting[key] = self._waiting.get(key) or _Waiting(group, work)
        waiting.requests += 1
        if waiting.expiry:
            waiting.expiry.cancel()
        try:
            await asyncio.wait([waiting.task], timeout=seconds)
        finally:
            waiting.requests -= 1
            if not waiting.requests:
                self._let_go(key, waiting)
        if not waiting.task.done():
            raise Refusal("in_line", in_line(waiting.place) or UNDER_WAY)
        return waiting.task.result()

    def _let_go(self, key: Hashable, waiting: _Waiting) -> None:
        if waiting.task.done():
            del self._waiting[key]
        else:
            loop = asyncio.get_running_loop()
            waiting.expiry = loop.call_later(GRACE_SECONDS, lambda: self._waiting.pop(key).task.cancel())
