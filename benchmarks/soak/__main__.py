"""Kill a real server again and again under rooms and challenges, and check that no acked move is lost or doubled.

Every player keeps a ledger of what was acked. It is held against each welcome, and against the server's own record of
every match. After each kill, the store must have an archived round for each tally, and the right score for each
attempt. The exit code is 1 if anything differs, play stalls, or the server logs a traceback.
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from benchmarks.soak.one_server import OneServer
from benchmarks.soak.report import report


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=12, help="at once, with a challenge beside every four")
    parser.add_argument("--kills", type=int, default=1000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="numerica-soak-") as home:
        run = asyncio.run(OneServer(Path(home)).soak(options.rooms, options.kills))
    print(report(run))
    return 1 if run.faults else 0


if __name__ == "__main__":
    sys.exit(main())
