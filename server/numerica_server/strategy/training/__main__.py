"""Train the expert's net for one game by self-play, on one core, and then calibrate its chances."""

import argparse
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from numerica_protocol.errors import NumericaError
from numerica_protocol.rules import RULE_SETS
from numerica_server.strategy.crew import ONE_THREAD

LESSONS = {"numerica": 17_000, "calculation": 10_000}
ROUNDS = 1500


def count(text: str) -> int:
    if int(text) < 0:
        raise ValueError(text)
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m numerica_server.strategy.training", description=__doc__)
    parser.add_argument("game", choices=RULE_SETS)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="where the weights go")
    parser.add_argument("--seed", type=count, default=1, metavar="N", help="default: 1")
    parser.add_argument("--lessons", type=count, metavar="N", help="of self-play; 0 calibrates the weights in FILE")
    parser.add_argument("--rounds", type=count, default=ROUNDS, metavar="N", help=f"to calibrate by; default: {ROUNDS}")
    return parser


def main(argv: list[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    rules, out = RULE_SETS[arguments.game], arguments.out
    lessons = LESSONS[rules.game] if arguments.lessons is None else arguments.lessons
    if lessons and not find_spec("numba"):
        sys.exit("Training needs Numba. Install it with: pip install 'numerica-game[train]'")
    if out.is_dir() or not os.access(out.parent, os.W_OK):
        sys.exit(f"Cannot write a file at {out}.")
    # NumPy reads this as it loads. With more threads the weights would depend on their number.
    os.environ.update(ONE_THREAD)
    from numerica_server.strategy.training.stages import calibrate, train

    try:
        if lessons:
            train(rules, lessons, arguments.seed, out)
        calibrate(rules, arguments.rounds, arguments.seed, out)
    except (NumericaError, OSError) as error:
        sys.exit(str(error))
    print(f"The weights are in {out}.")


if __name__ == "__main__":
    main()
