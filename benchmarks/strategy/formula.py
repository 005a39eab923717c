"""How the expert plays a game with the risk formula, even if the game has a trained net."""

import argparse
import os
import time

from numerica_protocol.board import Board
from numerica_protocol.deals import numbered_deal
from numerica_protocol.rules import RULE_SETS, RuleSet
from numerica_server.strategy.simulation import Results
from numerica_server.strategy.worker_pool import ONE_THREAD


def score(rules: RuleSet, deal: int) -> int:
    from numerica_server.strategy.expert import Expert
    from numerica_server.strategy.risk import RiskFormula

    expert, board, memo = Expert(rules, RiskFormula()), Board.empty(rules), None
    for number in numbered_deal(rules, deal):
        board = board.holding(number)
        moves, _, _, memo = expert.turn(board, memo)
        board = board.play_all(moves)
    return board.score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=RULE_SETS)
    parser.add_argument("--rounds", type=int, default=500)
    parser.add_argument("--first-deal", type=int, default=2_000_001)
    arguments = parser.parse_args()
    os.environ.update(ONE_THREAD)
    rules, began = RULE_SETS[arguments.game], time.process_time()
    results = Results(rules.perfect)
    results.scores.update(score(rules, arguments.first_deal + index) for index in range(arguments.rounds))
    milliseconds = 1000 * (time.process_time() - began) / (results.rounds * rules.calls)
    low, high = results.interval
    print(f"Perfect: {results.share:.1%} ({low:.1%} to {high:.1%}). Mean: {results.mean:.2f}.")
    print(f"A call takes {milliseconds:.1f} ms of CPU.")


if __name__ == "__main__":
    main()
