"""Real nodes on a throwaway PostgreSQL with its default settings, for the benchmarks of a cluster. Linux only."""

import asyncio
import os
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from soak import Node

sys.path.append(str(Path(__file__).parents[1]))

from tests.support.postgres import Postgres, why_not


class ClusterNode(Node):
    @property
    def pid(self) -> int:
        return self._process.pid

    def signal(self, number: int) -> None:
        self._process.send_signal(number)

    async def ended(self) -> None:
        await self._process.wait()


@asynccontextmanager
async def cluster(size: int, *options: str) -> AsyncIterator[tuple[Postgres, list[ClusterNode]]]:
    if reason := why_not():
        sys.exit(reason)
    with Postgres(settings=()) as postgres, tempfile.TemporaryDirectory(prefix="numerica-cluster-") as home:
        nodes = [ClusterNode(Path(home, str(number)), "--store", postgres.url, *options) for number in range(size)]
        try:
            await asyncio.gather(*(node.start() for node in nodes))
            yield postgres, nodes
        finally:
            for node in nodes:
                with suppress(AttributeError):  # It never started.
                    await node.kill()


def load() -> str:
    return f"{os.cpu_count()} cores, load average {os.getloadavg()[1]:.1f}"
