"""Kill a real server again and again under playing rooms, and check that no acked move is lost or doubled.

Every player keeps a ledger of what was acked. It is held against each welcome, and at the end against the server's
own record of every match. After each kill, the store must have one archived result for each tally.
The exit code is 1 if anything differs, a room stalls, or the server logs a traceback.
"""

import argparse
import asyncio
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.soak.archive import Stored, tallies_and_results
from benchmarks.soak.killing import Report, soak
from benchmarks.soak.node import Node


async def _soak_one_server(home: Path, rooms: int, kills: int) -> Report:
    node = Node(home)

    async def kill() -> Stored:
        await node.kill()
        # Read-only, so that the file is left for the server to recover.
        with closing(sqlite3.connect(f"{(home / 'rooms.sqlite3').as_uri()}?mode=ro", uri=True)) as file:
            stored = file.execute(tallies_and_results("sqlite")).fetchall()
        await node.start()
        return stored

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
