"""Train the expert's net for one game by self-play, on one core, and then calibrate its chances."""

import argparse
import os
import sys
from pathlib import Path

from numerica_protocol.errors import NumericaError
from numerica_protocol.rules import RULE_SETS
from numerica_server.strategy.worker_pool import ONE_THREAD

ROUNDS = 500


def count(text: str) -> int:
    if int(text) < 0:
        raise ValueError(text)
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m numerica_server.strategy.training", description=__doc__)
    parser.add_argument("game", choices=RULE_SETS)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="where the weights go")
    parser.add_argument("--seed", type=count, default=1, metavar="N", help="default: 1")
    parser.add_argument("--from-stage", type=count, default=1, metavar="N", help="go on from the weights in FILE")
    parser.add_argument("--rounds", type=count, default=ROUNDS, metavar="N", help=f"to calibrate by; default: {ROUNDS}")
    return parser


def main(argv: list[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    out = arguments.out
    if out.is_dir() or not os.access(out.parent, os.W_OK):
        sys.exit(f"Cannot write a file at {out}.")
    # NumPy reads this as it loads. With more threads the weights would depend on their number.
    os.environ.update(ONE_THREAD)
    from numerica_server.strategy.training.stages import train

    try:
        train(RULE_SETS[arguments.game], out, arguments.seed, arguments.rounds, arguments.from_stage)
    except (NumericaError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. --from-stage goes on from the weights that were last saved.")
    print(f"The weights are in {out}.")


if __name__ == "__main__":
    main()
