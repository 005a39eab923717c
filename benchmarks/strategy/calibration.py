"""Fit the factors that turn the risk formula's values into chances, over all installed games together."""

import argparse
import os
from random import Random

from numerica_protocol.rules import RULE_SETS
from numerica_server.strategy.worker_pool import ONE_THREAD


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300, help="of each game")
    rounds = parser.parse_args().rounds
    os.environ.update(ONE_THREAD)
    from benchmarks.strategy.formula_rounds import sample_round
    from numerica_server.strategy.neural_net import UNCALIBRATED
    from numerica_server.strategy.risk import RiskFormula
    from numerica_server.strategy.training.calibration import fit

    random, formula = Random(1), RiskFormula(UNCALIBRATED)
    samples = [sample for rules in [*RULE_SETS.values()] * rounds for sample in sample_round(rules, formula, random)]
    print("CALIBRATION in risk.py:", [round(factor, 2) for factor in fit(samples).tolist()])


if __name__ == "__main__":
    main()
