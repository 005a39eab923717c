"""Par: the expert's score on a round's calls. It is worked out once for a deal, after somebody first asks."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from numerica_protocol.errors import NumericaError
from numerica_protocol.rules import RuleSet
from numerica_server.store.base import Store

log = logging.getLogger(__name__)

MOST_WAITING = 1000


class Pars:
    def __init__(self, store: Store, expert_score: Callable[[RuleSet, list[int]], Awaitable[int]]) -> None:
        self._store, self._expert_score = store, expert_score
        self._waiting: dict[str, tuple[RuleSet, list[int]]] = {}
        self._task: asyncio.Task[None] | None = None

    def want(self, deal: str, rules: RuleSet, order: list[int]) -> None:
        """A deal that finds the queue full is asked for again by the next reader."""
        if len(self._waiting) < MOST_WAITING:
            self._waiting[deal] = rules, order
            self._task = self._task or asyncio.create_task(self._work())

    async def settled(self) -> None:
        while self._task:
            await asyncio.wait([self._task])

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _work(self) -> None:
        """One at a time, so that a review never waits for more than one."""
        try:
            while self._waiting:
                deal, (rules, order) = next(iter(self._waiting.items()))
                try:
                    values = {"deal": deal, "score": await self._expert_score(rules, order)}
                    await self._store.change("INSERT INTO @pars VALUES (:deal, :score) ON CONFLICT DO NOTHING", values)
                except NumericaError as error:
                    log.warning("a par was not worked out: %s", error)
                finally:
                    del self._waiting[deal]
        finally:
            self._task = None
