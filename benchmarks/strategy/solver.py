"""How many numbered deals the solver settles within a limit of CPU time."""

import argparse
import statistics
import time
from collections import Counter

from numerica_protocol.deals import numbered_deal
from numerica_protocol.rules import RULE_SETS
from numerica_server.strategy.solver import solve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=RULE_SETS)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=5)
    arguments = parser.parse_args()
    rules, times = RULE_SETS[arguments.game], []
    verdicts: Counter[str] = Counter()
    for deal in range(1001, 1001 + arguments.deals):
        began = time.process_time()
        verdicts[solve(rules, numbered_deal(rules, deal), arguments.seconds, time.process_time).verdict] += 1
        times.append(time.process_time() - began)
    print(", ".join(f"{verdict} {verdicts[verdict]}" for verdict in ("yes", "no", "unknown")))
    print(f"Settled {1 - verdicts['unknown'] / len(times):.1%}; the median took {statistics.median(times):.2f} s.")


if __name__ == "__main__":
    main()
