"""What the process has done since it began. Counting is always on, so it is kept to an addition."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field

BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5)


@dataclass(slots=True)
class Durations:
    counts: list[int] = field(default_factory=lambda: [0] * (len(BOUNDS) + 1))
    """Of those up to each of the bounds, and last of those above them all."""
    seconds: float = 0.0

    def add(self, seconds: float) -> None:
        self.counts[bisect_left(BOUNDS, seconds)] += 1
        self.seconds += seconds


@dataclass(slots=True)
class Counts:
    moves: int = 0
    refusals: Counter[str] = field(default_factory=Counter)
    commits: Durations = field(default_factory=Durations)
    failed_commits: int = 0
    slow_readers: int = 0
    expired_rooms: int = 0
    lost_workers: Counter[str] = field(default_factory=Counter)


COUNTS = Counts()
