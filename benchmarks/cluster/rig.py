"""Real nodes on a throwaway PostgreSQL with its default settings, for the benchmarks of a cluster. Linux only."""

import asyncio
import os
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from benchmarks.soak.node import Node
from tests.support.postgres import Postgres, why_not


@asynccontextmanager
async def cluster(size: int, *options: str, kind: type[Node] = Node) -> AsyncIterator[tuple[Postgres, list[Node]]]:
    if reason := why_not():
        sys.exit(reason)
    with Postgres(settings=()) as postgres, tempfile.TemporaryDirectory(prefix="numerica-cluster-") as home:
        nodes = [kind(Path(home, str(number)), "--store", postgres.url, *options) for number in range(size)]
        try:
            await asyncio.gather(*(node.start() for node in nodes))
            yield postgres, nodes
        finally:
            for node in nodes:
                with suppress(AttributeError):  # It never started.
                    await node.kill()


def load() -> str:
    return f"{os.cpu_count()} cores, load average {os.getloadavg()[1]:.1f}"
