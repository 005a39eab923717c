"""The server's way to the bots and the expert. All thinking happens in other processes."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import ParamSpec, TypeVar

from numerica_protocol.board import Board, Move
from numerica_protocol.errors import Refusal
from numerica_protocol.files.record import Step
from numerica_protocol.rules import RuleSet
from numerica_protocol.wire.study import Advice, Level, Review, Solution
from numerica_server.strategy import jobs
from numerica_server.strategy.worker_pool import WorkerPool

P = ParamSpec("P")
T = TypeVar("T")

MOST_HINTS = 32
MOST_STUDIES = 32
"""Reviews and solutions, running or waiting."""
KEPT_SCORES = 1000

StoredPar = Callable[[RuleSet, list[int]], Awaitable[int | None]]


class _Queue:
    def __init__(self, pool: WorkerPool, most: int, what: str) -> None:
        self._pool, self._most, self._what = pool, most, what
        self._jobs = 0

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if self._jobs >= self._most:
            raise Refusal("limit", f"The expert already has {self._most} {self._what} to do. Ask again in a moment.")
        self._jobs += 1
        try:
            return await asyncio.wrap_future(self._pool.submit(job, *args, **kwargs))
        finally:
            self._jobs -= 1


class StrategyService:
    """Up to `workers` processes take turns and give hints. Long jobs have half as many again to themselves.

    Every coroutine raises Refusal("unavailable") if its worker dies, and the next job gets a new one.
    """

    def __init__(self, workers: int) -> None:
        self._quick = WorkerPool(workers, niceness=5)
        self._slow = WorkerPool(max(workers // 2, 1), niceness=10)
        self._hints = _Queue(self._quick, MOST_HINTS, "hints")
        self._studies = _Queue(self._slow, MOST_STUDIES, "reviews and solutions")
        self._scores: dict[tuple[str, bytes], asyncio.Task[int]] = {}
        self.stored_par: StoredPar | None = None
        """Asked first, so that a review agrees with a par that an earlier expert made."""

    async def bot_turn(self, level: Level, board: Board, memo: bytes | None) -> tuple[list[Move], bytes | None]:
        """All the moves for the call in hand, and the memo to hand back at the next. A stale memo does no harm."""
        return await asyncio.wrap_future(self._quick.submit(jobs.bot_turn, level, board, memo))

    async def advice(self, board: Board) -> Advice:
        return await self._hints.run(jobs.advice, board)

    async def review(self, rules: RuleSet, order: list[int], played: list[list[Step]]) -> Review:
        return await self._studies.run(jobs.review, rules, order, played, await self.expert_score(rules, order))

    async def solve(self, rules: RuleSet, order: list[int], seconds: float) -> Solution:
        """The seconds count from when a worker takes the job."""
        return await self._studies.run(jobs.solve, rules, order, seconds)

    async def expert_score(self, rules: RuleSet, order: list[int]) -> int:
        """Worked out once for a deal, for all its reviews and its par."""
        deal = rules.game, bytes(order)
        if deal not in self._scores:
            if len(self._scores) >= KEPT_SCORES:
                del self._scores[next(iter(self._scores))]
            self._scores[deal] = asyncio.create_task(self._find_score(rules, order))
        try:
            return await asyncio.shield(self._scores[deal])
        except Exception:
            self._scores.pop(deal, None)
            raise

    async def _find_score(self, rules: RuleSet, order: list[int]) -> int:
        if self.stored_par and (par := await self.stored_par(rules, order)) is not None:
            return par
        return await asyncio.wrap_future(self._slow.submit(jobs.expert_score, rules, order))

    def close(self) -> None:
        self._quick.close()
        self._slow.close()
