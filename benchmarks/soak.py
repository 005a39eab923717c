"""Kill a real server again and again under playing rooms, and check that no acked move is lost or doubled.

Every player keeps a ledger of what was acked. It is held against each welcome, and at the end against the server's
own record of every match. The exit code is 1 if anything differs, a room stalls, or the server logs a traceback.
"""

import argparse
import asyncio
import os
import random
import re
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from soak_rooms import NAMES, Room

from numerica_protocol.errors import NumericaError

STALL_SECONDS = 180
EARLY_KILLS = 0.2
"""The share of kills that come once one room plays again, while the rest are being loaded. Others wait for all."""
AIM_SECONDS = 0.005
"""A kill comes this soon after a move was sent, so that it often falls inside a commit."""
FAULTS_SHOWN = 10


class Node:
    """A `numerica serve` on loopback that comes back on the same port."""

    def __init__(self, home: Path, *options: str) -> None:
        home.mkdir(parents=True, exist_ok=True)
        self._home, self._options, self._log = home, options, home / "server.log"
        self._port = 0

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._port}"

    async def start(self) -> None:
        serve = ["-m", "numerica_client.cli", "serve", "--host", "127.0.0.1", "--port", str(self._port), *self._options]
        env = {name: value for name, value in os.environ.items() if not name.startswith("NUMERICA_")}
        env |= {"NUMERICA_HOME": str(self._home), "NUMERICA_MAX_ROOMS_PER_ADDRESS": "0"}
        with self._log.open("a") as log:
            self._process = await asyncio.create_subprocess_exec(
                sys.executable, *serve, env=env, stdout=asyncio.subprocess.PIPE, stderr=log
            )
        assert self._process.stdout
        listening = re.search(rb"127\.0\.0\.1:(\d+)", await self._process.stdout.readline())
        if listening is None:
            raise NumericaError(f"The server did not start: {self._log.read_text()[-500:]}")
        self._port = int(listening[1])

    async def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.wait()

    def tracebacks(self) -> list[str]:
        log = self._log.read_text(errors="replace")
        return [f"the server logged: {each}" for each in re.findall(r"Traceback.*\n(?: .*\n)*.*", log)]


@dataclass
class Report:
    rooms: int
    kills: int = 0
    matches: int = 0
    seconds: float = 0
    counts: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        counts = self.counts
        figures = {
            "kills": self.kills,
            f"rooms of {len(NAMES)} players": self.rooms,
            "seconds": round(self.seconds),
            "resumes": counts["resumes"],
            "moves and undos acked": counts["acked"],
            "stored, with the ack lost to a kill": counts["stored unacked"],
            "sent again after a resume": counts["resent"],
            "refused, such as an undo that came after the next call": counts["refused"],
            "matches finished": self.matches,
            "moves in their records, all held against the ledgers": counts["audited"],
            "faults": len(self.faults),
        }
        return "\n".join([*(f"{count:>9,}  {what}" for what, count in figures.items()), *self.faults[:FAULTS_SHOWN]])


async def soak(urls: list[str], kill: Callable[[], Awaitable[None]], rooms: int = 50, kills: int = 200) -> Report:
    """`urls` serve the same rooms. `kill` ends a server, and returns once it is back."""
    report, began = Report(rooms), time.monotonic()
    playing = [await Room.open(number, urls, report.counts, report.faults) for number in range(rooms)]
    players = [player for room in playing for player in room.players]
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(player.play()) for player in players]
            await _keep_killing(playing, kill, kills, report)
            async with asyncio.timeout(STALL_SECONDS):
                await asyncio.gather(*(room.finish() for room in playing))
            for task in tasks:
                task.cancel()
    except* TimeoutError:
        stalled = [room.code for room in playing if not (room.has_played.is_set() or room.is_over.is_set())]
        report.faults.append(f"play stalled for {STALL_SECONDS} s: {' '.join(stalled)}")
    except* NumericaError as errors:
        report.faults += map(str, errors.exceptions)
    finally:
        await asyncio.gather(*(player.connection.close() for player in players))
    report.matches, report.seconds = sum(len(room.records) for room in playing), time.monotonic() - began
    return report


async def _keep_killing(rooms: list[Room], kill: Callable[[], Awaitable[None]], kills: int, report: Report) -> None:
    while report.kills < kills:
        async with asyncio.timeout(STALL_SECONDS):
            for room in [random.choice(rooms)] if random.random() < EARLY_KILLS else rooms:
                await room.has_played.wait()
            await random.choice(rooms).next_move()
        await asyncio.sleep(random.uniform(0, AIM_SECONDS))
        await kill()
        report.kills += 1
        for room in rooms:
            room.has_played.clear()
        print(f"kill {report.kills}: {report.counts['acked']:,} acked, {len(report.faults)} faults", file=sys.stderr)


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
