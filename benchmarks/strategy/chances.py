"""Hold the chances in hints against what happens.

A leaflet or club bot plays up to a random call. The hint for that board gives a chance, and the expert plays on from
the hint. Each round gives one hint, so that the outcomes are independent.
"""

import argparse
import os
import time
from bisect import bisect_left
from collections import defaultdict
from random import Random
from statistics import fmean
from typing import NamedTuple

from numerica_protocol.board import Board
from numerica_protocol.deals import numbered_deal
from numerica_protocol.leaflet import leaflet_moves
from numerica_protocol.rules import RULE_SETS, RuleSet
from numerica_server.strategy.worker_pool import ONE_THREAD

FIRST_DEAL = 2_000_001
TOPS = (0, 0.25, 0.5, 0.75, 0.9, 0.97, 1)


class Sample(NamedTuple):
    chance: float
    score: int
    leaflet_score: int
    """Had the leaflet played on in the expert's place."""
    seconds: float
    won: bool


def sample(rules: RuleSet, deal: int) -> Sample:
    from numerica_server.strategy.bots import play_round
    from numerica_server.strategy.expert import Expert

    random, order, expert = Random(deal), numbered_deal(rules, deal), Expert(rules)
    calls = random.randrange(1, rules.calls - 1)
    *_, start = play_round("club" if deal % 2 else "leaflet", rules, order[:calls], random)
    board, began = start.holding(order[calls]), time.process_time()
    hint = opinion = expert.study(board)
    seconds = time.process_time() - began
    for number in order[calls + 1 :]:
        board = board.play_all(opinion.moves).holding(number)
        opinion = expert.turn(board, opinion.memo)
    score = board.play_all(opinion.moves).score
    return Sample(hint.chance, score, by_the_leaflet(start, order[calls:]), seconds, score == rules.perfect)


def by_the_leaflet(board: Board, calls: list[int]) -> int:
    for number in calls:
        board = board.holding(number)
        board = board.play_all(leaflet_moves(board))
    return board.score


def report(samples: list[Sample]) -> None:
    bands = defaultdict(list)
    for each in samples:
        bands[bisect_left(TOPS, each.chance)].append(each)
    print("Chance up to  Hints   Said    Won")
    for name, group in [*((f"{TOPS[band]:.0%}", bands[band]) for band in sorted(bands)), ("all", samples)]:
        print(f"{name:>12} {len(group):6} {fmean(s.chance for s in group):6.1%} {fmean(s.won for s in group):6.1%}")
    if spoiled := bands[0]:
        expert, leaflet = fmean(s.score for s in spoiled), fmean(s.leaflet_score for s in spoiled)
        print(f"With a perfect score out of reach the expert scores {expert:.1f}, and the leaflet {leaflet:.1f}.")
    print(f"A hint takes {1000 * fmean(s.seconds for s in samples):.0f} ms of CPU.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=RULE_SETS)
    parser.add_argument("--rounds", type=int, default=1000)
    arguments = parser.parse_args()
    os.environ.update(ONE_THREAD)
    report([sample(RULE_SETS[arguments.game], FIRST_DEAL + index) for index in range(arguments.rounds)])


if __name__ == "__main__":
    main()
