"""Kill a real server again and again under playing rooms, and check that no acked move is lost or doubled.

Every player keeps a ledger of what was acked. It is held against each welcome, and at the end against the server's
own record of every match. The exit code is 1 if anything differs, a room stalls, or the server logs a traceback.
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from benchmarks.soak.killing import Report, soak
from benchmarks.soak.node import Node


async def _soak_one_server(home: Path, rooms: int, kills: int) -> Report:
    node = Node(home)

    async def kill() -> None:
        await node.kill()
        await node.start()

    try:
        await node.start()
        report = await soak([node.url], kill, rooms, kills)
    finally:
        await node.kill()
    report.faults += node.tracebacks()
    return report


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=50)
    parser.add_argument("--kills", type=int, default=200)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="numerica-soak-") as home:
        report = asyncio.run(_soak_one_server(Path(home), options.rooms, options.kills))
    print(report)
    return 1 if report.faults else 0


if __name__ == "__main__":
    sys.exit(main())
