"""Measuring a level or a bot file over many rounds, on all cores."""

import math
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import TypeVar

from numerica_protocol.rules import RuleSet
from numerica_protocol.wire.study import Level
from numerica_server.strategy import bot_runner, jobs
from numerica_server.strategy.bot_file import BotFailed, BotFile, Printout, bot_pool, reporting_loss
from numerica_server.strategy.cores import cores
from numerica_server.strategy.worker_pool import WorkerPool

T = TypeVar("T")

DEALS_A_JOB = 5
JOBS_AT_ONCE = 256
Z_95 = 1.96


@dataclass
class Results:
    perfect: int
    scores: Counter[int] = field(default_factory=Counter)
    cpu_seconds: float = 0.0
    by_deal: bytearray = field(default_factory=bytearray)
    """Each deal's score, in order."""

    def add(self, scores: list[int], cpu_seconds: float) -> None:
        self.scores.update(scores)
        self.by_deal.extend(scores)
        self.cpu_seconds += cpu_seconds

    @property
    def rounds(self) -> int:
        return self.scores.total()

    @property
    def share(self) -> float:
        """Of perfect scores."""
        return self.scores[self.perfect] / self.rounds

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the share, which stays sound near 0 and 1."""
        weight = Z_95**2 / self.rounds
        middle = self.share + weight / 2
        spread = math.sqrt(weight * self.share * (1 - self.share) + weight**2 / 4)
        return max((middle - spread) / (1 + weight), 0.0), min((middle + spread) / (1 + weight), 1.0)

    @property
    def mean(self) -> float:
        return sum(score * rounds for score, rounds in self.scores.items()) / self.rounds


def simulate(level: Level, rules: RuleSet, deals: range, on_progress: Callable[[Results], None]) -> Results:
    """Play each numbered deal once. The scores do not depend on the number of cores."""
    results = Results(rules.perfect)
    with closing(WorkerPool(cores(), niceness=10, frozen_seconds=math.inf)) as pool:
        for scores, seconds in _in_parts(pool, partial(jobs.play_deals, level, rules), deals):
            results.add(scores, seconds)
            on_progress(results)
    return results


def simulate_file(
    file: BotFile, rules: RuleSet, deals: range, on_progress: Callable[[Results], None], printout: Printout
) -> Results:
    """Raises BotFailed for the first deal that the bot cannot play. What it prints is added to `printout`."""
    results, job = Results(rules.perfect), partial(bot_runner.play_deals, file, rules, printout.most)
    with closing(bot_pool(cores())) as pool, reporting_loss(file, rules):
        for played in _in_parts(pool, job, deals):
            printout.extend(played.printout)
            if played.fault:
                raise BotFailed(file, played.fault)
            results.add(played.scores, played.cpu_seconds)
            on_progress(results)
    return results


def _in_parts(pool: WorkerPool, job: Callable[[range], T], deals: range) -> Iterator[T]:
    """In the order of the deals, so that every run reports the same failure."""
    parts = (deals[start : start + DEALS_A_JOB] for start in range(0, len(deals), DEALS_A_JOB))
    futures = deque(pool.submit(job, part) for part in islice(parts, JOBS_AT_ONCE))
    while futures:
        yield futures.popleft().result()
        futures.extend(pool.submit(job, part) for part in islice(parts, 1))
