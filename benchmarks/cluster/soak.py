"""The soak against three nodes, with every room's players spread over all three.

Before every fifth kill comes one more mishap, in turn: a node is stopped past its lease and continued, a node is
restarted with SIGTERM, or the database crashes.
"""

import argparse
import asyncio
import random
import signal
import sys
from collections import Counter
from itertools import count, cycle

from benchmarks.cluster.rig import cluster, load
from benchmarks.soak.forked import ForkedNode
from benchmarks.soak.killing import soak
from benchmarks.soak.node import Node
from benchmarks.soak.report import report
from benchmarks.soak.stored import Rows
from numerica_server.store.sql import Dialect
from tests.support.postgres import Postgres

KILLS_A_MISHAP = 5


class Cluster:
    dialect: Dialect = "postgres"

    def __init__(self, postgres: Postgres, nodes: list[Node], lease_seconds: float) -> None:
        self.counts, self.urls = Counter[str](), [node.url for node in nodes]
        self._postgres, self._nodes, self._lease_seconds = postgres, nodes, lease_seconds
        self._kills, self._others = count(1), cycle((self._pause, self._restart, self._crash_database))
        self._last = nodes[0]

    async def kill(self) -> None:
        if next(self._kills) % KILLS_A_MISHAP == 0:
            await next(self._others)()
        await self._victim().kill()

    async def select(self, statement: str) -> Rows:
        return list(await asyncio.to_thread(self._postgres.sql, statement.replace("@", "numerica.")))

    async def restart(self) -> None:
        await self._last.start()

    def tracebacks(self) -> list[str]:
        return [fault for node in self._nodes for fault in node.tracebacks()]

    def _victim(self) -> Node:
        """Never the same twice running, since a node that has just come back owns few rooms."""
        self._last = random.choice([node for node in self._nodes if node is not self._last])
        return self._last

    async def _pause(self) -> None:
        self.counts["nodes stopped past their lease"] += 1
        node = self._victim()
        node.signal(signal.SIGSTOP)
        await asyncio.sleep(self._lease_seconds * random.uniform(1, 2))
        node.signal(signal.SIGCONT)
        await asyncio.sleep(1)

    async def _restart(self) -> None:
        self.counts["nodes restarted with SIGTERM"] += 1
        node = self._victim()
        node.signal(signal.SIGTERM)
        await node.ended()
        await node.start()

    async def _crash_database(self) -> None:
        self.counts["database crashes"] += 1
        await asyncio.to_thread(self._postgres.stop, crash=True)
        await asyncio.sleep(random.choice((0, self._lease_seconds)))
        await asyncio.to_thread(self._postgres.start)
        await asyncio.sleep(1)


async def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=12, help="at once, with a challenge beside every four")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--lease-seconds", type=float, default=2, help="short, so that the run is")
    options = parser.parse_args()
    async with cluster(3, "--lease-seconds", str(options.lease_seconds), kind=ForkedNode) as (postgres, nodes):
        servers = Cluster(postgres, nodes, options.lease_seconds)
        run = await soak(servers, options.rooms, options.kills)
    print(report(run, servers.counts), load(), sep="\n")
    return 1 if run.faults else 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
