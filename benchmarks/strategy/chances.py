"""Hold the chances in hints against what happens.

A leaflet or club bot plays up to a random call. The hint for that board gives a chance, and the expert plays on from
the hint. Each deal gives one hint, so that the outcomes are independent, and deals are tried until every band is full.
"""

import argparse
import os
from bisect import bisect_left
from collections import defaultdict
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from numerica_protocol.deals import numbered_deal
from numerica_protocol.rules import RULE_SETS, RuleSet
from numerica_server.strategy.worker_pool import ONE_THREAD

FIRST_DEAL = 4_000_001
TOPS = (0, 0.25, 0.5, 0.75, 0.9, 0.97, 1)
DEALS_A_HINT = 50
"""A band that is rarer than this is left short."""


class Sample(NamedTuple):
    chance: float
    won: bool
    luck: float


def sampled(rules: RuleSet, hints: int) -> dict[int, list[Sample]]:
    from numerica_server.strategy.bots import play_round
    from numerica_server.strategy.evaluator import Evaluator, model_for
    from numerica_server.strategy.expert import Expert
    from numerica_server.strategy.training.playing_on import play_on

    bands: dict[int, list[Sample]] = defaultdict(list)
    for deal in range(FIRST_DEAL, FIRST_DEAL + DEALS_A_HINT * hints):
        random, order = Random(deal), numbered_deal(rules, deal)
        calls = random.randrange(1, rules.calls - 1)
        *_, start = play_round("leaflet" if deal % 4 else "club", rules, order[:calls], random)
        hint = Expert(rules).study(board := start.holding(order[calls]))
        if len(band := bands[bisect_left(TOPS, hint.chance)]) < hints:
            _, won, luck = play_on(Evaluator(rules, model_for(rules)), board, hint, order[calls + 1 :])
            band.append(Sample(hint.chance, won, luck))
        if sum(map(len, bands.values())) == hints * len(TOPS):
            break
    return bands


def report(bands: dict[int, list[Sample]]) -> None:
    print("| Chance up to | Hints | Said | Won | Won, less luck | Its standard error |\n|---|--:|--:|--:|--:|--:|")
    for band, samples in sorted(bands.items()):
        said, won = fmean(s.chance for s in samples), fmean(s.won for s in samples)
        fair = [s.won - s.luck for s in samples]
        error = f"{100 * stdev(fair) / len(fair) ** 0.5:.1f}" if len(fair) > 1 else ""
        print(f"| {TOPS[band]:.0%} | {len(samples)} | {said:.1%} | {won:.1%} | {fmean(fair):.1%} | {error} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=RULE_SETS)
    parser.add_argument("--hints", type=int, default=150, help="in each band")
    arguments = parser.parse_args()
    os.environ.update(ONE_THREAD)
    report(sampled(RULE_SETS[arguments.game], arguments.hints))


if __name__ == "__main__":
    main()
