"""Measuring a level over many rounds, on all cores."""

import math
from collections import Counter
from collections.abc import Callable
from concurrent.futures import as_completed
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice

from numerica_protocol.rules import RuleSet
from numerica_protocol.wire.study import Level
from numerica_server.strategy import jobs
from numerica_server.strategy.cores import cores
from numerica_server.strategy.worker_pool import WorkerPool

DEALS_A_JOB = 5
JOBS_AT_ONCE = 1000
Z_95 = 1.96


@dataclass
class Results:
    perfect: int
    scores: Counter[int] = field(default_factory=Counter)
    cpu_seconds: float = 0.0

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
    parts = (deals[start : start + DEALS_A_JOB] for start in range(0, len(deals), DEALS_A_JOB))
    with closing(WorkerPool(cores(), niceness=10)) as pool:
        while futures := [pool.submit(jobs.play_deals, level, rules, part) for part in islice(parts, JOBS_AT_ONCE)]:
            for future in as_completed(futures):
                scores, seconds = future.result()
                results.scores.update(scores)
                results.cpu_seconds += seconds
                on_progress(results)
    return results
