"""The server's way to the bots and the expert. All thinking happens in other processes."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar, cast

from numerica_protocol.board import Board, Move
from numerica_protocol.files.record import Step
from numerica_protocol.rules import RuleSet
from numerica_protocol.wire.study import Advice, Level, Review, Solution
from numerica_server.strategy import jobs
from numerica_server.strategy.answers import Answers
from numerica_server.strategy.cores import cores
from numerica_server.strategy.fair_queue import Asker, FairQueue
from numerica_server.strategy.worker_pool import WorkerPool

T = TypeVar("T")

MOST_WORKERS_BY_DEFAULT = 8
QUICK_CPU_SECONDS, STUDY_CPU_SECONDS = 10, 120
KEPT_HINT_BYTES, KEPT_STUDY_BYTES = 2_000_000, 20_000_000
ANYBODY = Asker()

StoredPar = Callable[[RuleSet, list[int]], Awaitable[int | None]]


class _Questions:
    """A queue whose answers depend on the question alone, and so are shared and kept."""

    def __init__(self, pool: WorkerPool, what: str, kept_bytes: int) -> None:
        self.kept = Answers(kept_bytes)
        self.queue = FairQueue(pool, what, self._keep)

    def __contains__(self, key: bytes) -> bool:
        return key in self.kept or key in self.queue

    async def ask(self, key: bytes, work: Callable[[], T], asker: Asker) -> T:
        return cast(T, self.kept[key]) if key in self.kept else await self.queue.run(key, work, asker)

    def _keep(self, key: bytes, answer: object) -> None:
        # A search that ran out of time may do better on a machine that is less busy.
        if not (isinstance(answer, Solution) and answer.verdict == "unknown"):
            self.kept[key] = answer


class StrategyService:
    """Bots' turns, hints, and the long jobs each have up to `workers` processes, so none waits for another kind.

    A coroutine raises a Refusal if its queue is full or its worker is lost twice, and Dropped if its asker has gone.
    """

    def __init__(self, workers: int | None = None) -> None:
        size = workers or min(cores(), MOST_WORKERS_BY_DEFAULT)
        self._turns = FairQueue(WorkerPool(size, 5, QUICK_CPU_SECONDS), "turns")
        self._hints = _Questions(WorkerPool(size, 5, QUICK_CPU_SECONDS), "hints", KEPT_HINT_BYTES)
        self._studies = _Questions(WorkerPool(size, 10, STUDY_CPU_SECONDS), "reviews", KEPT_STUDY_BYTES)
        self.queues = self._turns, self._hints.queue, self._studies.queue
        self._reading_pars: dict[bytes, asyncio.Task[None]] = {}
        self.stored_par: StoredPar | None = None
        """Asked first, so that a review agrees with a par that an earlier expert made."""

    async def bot_turn(
        self, level: Level, board: Board, memo: bytes | None, asker: Asker = ANYBODY
    ) -> tuple[list[Move], bytes | None]:
        """All the moves for the call in hand, and the memo to hand back at the next. A stale memo does no harm."""
        unshared = object()  # No two bots should play alike.
        return await self._turns.run(unshared, partial(jobs.bot_turn, level, board, memo), asker)

    async def advice(self, board: Board, asker: Asker = ANYBODY) -> Advice:
        key = _key("advice", board.rules, board.columns, board.stacks, board.hand)
        return await self._hints.ask(key, partial(jobs.advice, board), asker)

    async def review(
        self, rules: RuleSet, order: list[int], played: list[list[Step]], asker: Asker = ANYBODY
    ) -> Review:
        score = await self.expert_score(rules, order, asker)
        steps = [[(*move, by_server) for move, by_server in call] for call in played]
        key = _key("review", rules, order, steps, score)
        return await self._studies.ask(key, partial(jobs.review, rules, order, played, score), asker)

    async def solve(self, rules: RuleSet, order: list[int], seconds: float, asker: Asker = ANYBODY) -> Solution:
        """The seconds count from when a worker takes the job."""
        return await self._studies.ask(_key("solve", rules, order), partial(jobs.solve, rules, order, seconds), asker)

    async def expert_score(self, rules: RuleSet, order: list[int], asker: Asker = ANYBODY) -> int:
        """Worked out once for a deal, for all its reviews and its par."""
        key = _key("score", rules, order)
        if key not in self._studies:
            if key not in self._reading_pars:
                self._reading_pars[key] = asyncio.create_task(self._read_par(key, rules, order))
            await asyncio.shield(self._reading_pars[key])
        return await self._studies.ask(key, partial(jobs.expert_score, rules, order), asker)

    def close(self) -> None:
        for queue in self.queues:
            queue.close()

    async def _read_par(self, key: bytes, rules: RuleSet, order: list[int]) -> None:
        try:
            if self.stored_par and (par := await self.stored_par(rules, order)) is not None:
                self._studies.kept[key] = par
        finally:
            del self._reading_pars[key]


def _key(job: str, rules: RuleSet, *question: object) -> bytes:
    return hashlib.blake2b(repr((job, rules.game, question)).encode(), digest_size=16).digest()
