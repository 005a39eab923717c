"""Two bots on the same deals. Taking the difference deal by deal removes the luck that both shared."""

import math
from statistics import fmean, stdev
from typing import NamedTuple

from numerica_server.strategy.simulation import Z_95, Results

_T_95 = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)
"""Student's t for 1 to 10 degrees of freedom."""


class Difference(NamedTuple):
    """The first bot's figures less the second's, each with its 95% interval."""

    mean: float
    mean_interval: tuple[float, float] | None
    """None for a single deal."""
    share: float
    share_interval: tuple[float, float]
    better: int
    """On how many deals the first scored more."""
    equal: int
    worse: int


def compare(first: Results, second: Results) -> Difference:
    pairs = list(zip(first.by_deal, second.by_deal, strict=True))
    gains, rounds = [mine - theirs for mine, theirs in pairs], len(pairs)
    mean, interval = fmean(gains), None
    if rounds > 1:
        spread = _t_95(rounds - 1) * stdev(gains) / math.sqrt(rounds)
        interval = mean - spread, mean + spread
    only_first = sum(mine == first.perfect != theirs for mine, theirs in pairs)
    only_second = sum(theirs == first.perfect != mine for mine, theirs in pairs)
    share, shares = (only_first - only_second) / rounds, _paired_shares(only_first, only_second, rounds)
    better, equal = sum(gain > 0 for gain in gains), gains.count(0)
    return Difference(mean, interval, share, shares, better, equal, rounds - better - equal)


def _t_95(freedom: int) -> float:
    if freedom <= len(_T_95):
        return _T_95[freedom - 1]
    return Z_95 + 2.372 / freedom + 2.823 / freedom**2  # The start of its series, good to 0.003.


def _paired_shares(only_first: int, only_second: int, rounds: int) -> tuple[float, float]:
    """One imagined deal for each side keeps the interval sound when few deals, or none, tell the bots apart."""
    first, second = (only_first + 1) / (rounds + 2), (only_second + 1) / (rounds + 2)
    spread = Z_95 * math.sqrt((first + second - (first - second) ** 2) / (rounds + 2))
    return max(first - second - spread, -1.0), min(first - second + spread, 1.0)
