"""Par: the expert's score on a round's calls. It is worked out once for a deal, after somebody first asks."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from numerica_protocol.errors import NumericaError
from numerica_protocol.rules import RuleSet
from numerica_server.archive.writing import deal_key
from numerica_server.store.base import Store, StoreError
from numerica_server.store.sql import among

log = logging.getLogger(__name__)

MOST_WAITING = 1000
READ_AT_ONCE = 200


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

    async def of(self, rules: RuleSet, orders: Sequence[list[int]]) -> list[int | None]:
        """None for each that is yet to be worked out, which this sets going."""
        deals, known = [deal_key(rules.game, order) for order in orders], dict[str, int]()
        for start in range(0, len(deals), READ_AT_ONCE):
            listed, values = among("deal", deals[start : start + READ_AT_ONCE])
            known.update(await self._store.select(f"SELECT deal, score FROM @pars WHERE deal IN {listed}", values))
        for deal, order in zip(deals, orders, strict=True):
            if deal not in known:
                self.want(deal, rules, order)
        return [known.get(deal) for deal in deals]

    async def stored(self, rules: RuleSet, order: list[int]) -> int | None:
        """None also while the store cannot be read, since a review can do without it."""
        with suppress(StoreError):
            values = {"deal": deal_key(rules.game, order)}
            for (score,) in await self._store.select("SELECT score FROM @pars WHERE deal = :deal", values):
                return int(score)
        return None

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
