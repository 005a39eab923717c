"""`make bench`. It prints Markdown, and its progress on standard error."""

import argparse
import json
import platform
import re
import sqlite3
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed import tables
from benchmarks.speed.bare_commit import bare_commit_ms
from benchmarks.speed.measuring import Reading, measure, memory_over_rooms
from benchmarks.speed.servers import COLYSEUS, CORES, OURS, THEIRS, Contender, earlier
from numerica_client.load.plan import LoadFailed, Plan
from numerica_server import event_loop
from numerica_server.open_files import room_for_sockets


class Programme(NamedTuple):
    repeats: int
    warm_up: Plan
    loads: list[Plan]
    """The last is the large hall, and the first hall is the small one that it is held against."""
    largest_hall: int
    wave: Plan
    waves: int


FULL = Programme(
    repeats=3,
    warm_up=Plan(25, 4, rounds=2),
    loads=[Plan(250, 4), Plan(250, 4, think=1, seconds=10), Plan(1, 500), Plan(1, 1000), Plan(1, 5000)],
    largest_hall=20_000,
    wave=Plan(500, 1),
    waves=20,
)
QUICK = Programme(
    repeats=1,
    warm_up=Plan(1, 2),
    loads=[Plan(5, 4), Plan(5, 4, think=0.05, seconds=1), Plan(1, 52), Plan(1, 60)],
    largest_hall=80,
    wave=Plan(10, 1),
    waves=2,
)


async def main(programme: Programme, other: Contender) -> None:
    most_sockets = room_for_sockets()
    if most_sockets < programme.loads[-1].sockets:
        raise LoadFailed(f"The open-file limit leaves room for only {most_sockets:,} players. See `ulimit -Hn`.")
    print(_setting(), end="\n\n", flush=True)
    pairs: tables.Pairs = {plan: [] for plan in programme.loads}
    for repeat in range(programme.repeats):
        for plan in programme.loads:
            found: dict[str, Reading] = {}
            for contender in (other, OURS) if repeat % 2 else (OURS, other):
                _note(f"{repeat + 1}/{programme.repeats}  {tables.title(plan)}: {contender.name}")
                found[contender.name] = await measure(contender, plan, programme.warm_up)
            pairs[plan].append((found[OURS.name], found[other.name]))
    print(*tables.side_by_side(pairs, other.name), tables.growth(pairs), sep="\n\n", end="\n\n", flush=True)
    print(f"One bare commit, which no ack can beat: {bare_commit_ms():.2f} ms.", end="\n\n", flush=True)
    if other is not THEIRS:
        return

    hall = Plan(1, min(programme.largest_hall, most_sockets))
    _note(tables.title(hall))
    reading = await measure(OURS, hall, programme.warm_up)
    print(tables.largest_hall(hall, reading, is_capped=hall.players < programme.largest_hall), end="\n\n", flush=True)
    _note("Memory over finished rooms")
    print(tables.memory(programme.wave, await memory_over_rooms(programme.wave, programme.waves)))


def _setting() -> str:
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    node = subprocess.run(["node", "--version"], capture_output=True, text=True, check=True).stdout.strip()
    colyseus = json.loads((COLYSEUS / "node_modules/@colyseus/core/package.json").read_text())["version"]
    return (
        f"{cpu[1] if cpu else platform.machine()}, {len(CORES)} cores, Linux. Python {platform.python_version()} "
        f"with SQLite {sqlite3.sqlite_version}; Colyseus {colyseus} on Node.js {node.removeprefix('v')}."
    )


def _note(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure Numerica beside Colyseus. It takes about ten minutes.")
    parser.add_argument("--quick", action="store_true", help="only check that it all runs; the figures mean nothing")
    parser.add_argument("--against", metavar="COMMIT", help="compare with Numerica at that commit, and not Colyseus")
    parser.add_argument("--repeats", type=int, metavar="N", help="of each load")
    flags, _ = parser.parse_known_args()  # `make bench` gives both of its parts the same flags.
    chosen = QUICK if flags.quick else FULL
    try:
        with earlier(flags.against) if flags.against else nullcontext(THEIRS) as contender:
            event_loop.run(main(chosen._replace(repeats=flags.repeats or chosen.repeats), contender))
    except LoadFailed as failure:
        sys.exit(str(failure))
