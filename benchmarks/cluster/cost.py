"""What a move costs in a cluster: CPU on the nodes and in PostgreSQL, commits, WAL and disk.

One node owns every room. The same load is played with everybody at that node, and with all but each table's host
relayed by a second node, by turns. A single server on SQLite is there to compare with. Each figure is a median.
"""

import argparse
import os
import tempfile
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median

from benchmarks.cluster.rig import cluster, load
from benchmarks.soak.node import Node
from numerica_client.connection.invite import Invite
from numerica_client.load.plan import Plan, percentile
from numerica_client.load.run import LoadTest
from numerica_client.load.wire_format import Message, Numerica
from numerica_server import event_loop
from numerica_server.open_files import room_for_sockets
from tests.support.postgres import Postgres

PLAYERS = 4
COUNTERS = """
    SELECT pg_snapshot_xmax(pg_current_snapshot())::text::float8, (pg_current_wal_insert_lsn() - '0/0')::float8,
        pg_total_relation_size('numerica.journal'), (SELECT count(*) FROM numerica.journal)"""


class Spread(Numerica):
    """Hosts come to one node and their guests to another."""

    def __init__(self, for_hosts: Node, for_guests: Node) -> None:
        super().__init__(Invite.read_server(for_hosts.url))
        self._for_guests = Numerica(Invite.read_server(for_guests.url))

    async def open_request(self, hello: Message) -> tuple[str, bytes]:
        return await (super().open_request if hello["type"] == "create" else self._for_guests.open_request)(hello)


def cpu_seconds(pid: int) -> float:
    """With that of its children, living and dead."""
    with suppress(FileNotFoundError, ProcessLookupError):
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(cpu_seconds(int(child)) for child in children)
    return 0


async def measure(plan: Plan, owner: Node, entry: Node, postgres: Postgres | None) -> dict[str, float]:
    def cpu() -> dict[str, float]:
        pids = {"owner": owner.pid} | ({"relay": entry.pid} if entry is not owner else {})
        pids |= {"database": postgres.process.pid} if postgres else {}
        return {f"{who} CPU, µs": 1e6 * cpu_seconds(pid) for who, pid in pids.items()}

    def counters() -> dict[str, float]:
        names = "commits", "WAL bytes", "disk bytes", "rows"
        return dict(zip(names, postgres.sql(COUNTERS)[0], strict=True)) if postgres else {}

    with LoadTest(Spread(owner, entry), plan) as load_test:
        await load_test.join()
        # The counting itself is kept out of the database's CPU.
        before, after = counters() | cpu(), {}
        await load_test.play(when_timed=lambda: after.update(cpu() | counters()))
        await load_test.leave()
    figures = load_test.figures
    return {f"{name} a move": (after[name] - before[name]) / figures.moves for name in after} | {
        "moves a second": figures.moves / figures.seconds,
        "ms to the ack, median": 1000 * percentile(figures.acks, 0.5),
    }


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=250)
    parser.add_argument("--think", type=float, default=1)
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    room_for_sockets()
    plan = Plan(options.tables, PLAYERS, rounds=100, think=options.think, seconds=options.seconds)
    readings: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory(prefix="numerica-cluster-") as home:
        async with cluster(2) as (postgres, (owner, other)):
            alone = Node(Path(home))
            await alone.start()
            ways = {"SQLite": (alone, alone, None), "direct": (owner, owner, postgres)}
            ways["3 of 4 relayed"] = owner, other, postgres
            try:
                for way in [*ways] * options.runs:
                    for name, figure in (await measure(plan, *ways[way])).items():
                        readings[name][way].append(figure)
            finally:
                await alone.kill()
    print(f"{'':28}", *(f"{way:>26}" for way in ways))
    for name, by_way in sorted(readings.items()):
        print(f"{name:28}", *(f"{summary(by_way[way]):>26}" for way in ways))
    print(load())


def summary(figures: list[float]) -> str:
    return f"{median(figures):.4g} ({min(figures):.4g}-{max(figures):.4g})" if figures else ""


if __name__ == "__main__":
    event_loop.run(main())
