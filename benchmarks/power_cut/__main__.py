"""The soak, with each kill made a power cut: all that the server has not synced is dropped, or a random part of it.

The exit code is 1 if anything that was acked is lost, or the store is damaged. Linux only, and it needs a C compiler.
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from benchmarks.power_cut.cutting import ServerWithoutPower
from benchmarks.power_cut.disk import why_not
from benchmarks.soak.report import report


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=12, help="at once, with a challenge beside every four")
    parser.add_argument("--cuts", type=int, default=100, help="during play; some are followed by one at the start")
    parser.add_argument(
        "--no-sync", action="store_true", help="have the disk ignore syncs after the first cut, which must fail"
    )
    options = parser.parse_args()
    if reason := why_not():
        sys.exit(reason)
    with tempfile.TemporaryDirectory(prefix="numerica-power-cut-") as home:
        server = ServerWithoutPower(Path(home).resolve(), honours_syncs=not options.no_sync)
        run = asyncio.run(server.soak(options.rooms, options.cuts))
    print(report(run, server.counts))
    return 1 if run.faults else 0


if __name__ == "__main__":
    sys.exit(main())
