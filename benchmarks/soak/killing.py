"""Rooms that play on while their servers are killed, and the count of what came of it."""

import asyncio
import random
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from benchmarks.soak.archive import Stored, audit, differences
from benchmarks.soak.rooms import BEAT, NAMES, Room
from numerica_protocol.errors import NumericaError

STALL_SECONDS = 180
EARLY_KILLS = 0.2
"""The share of kills that come once one room plays again, while the rest are being loaded. Others wait for all."""
AIM_SECONDS = 0.005
"""A kill comes this soon after a move was sent, so that it often falls inside a commit."""
TALLY_KILLS, TALLY_SECONDS = 0.4, 3
"""The share of kills that wait for a round to end, and how long. They come at about the time of its tally."""
FAULTS_SHOWN = 10

Kill = Callable[[], Awaitable[Stored]]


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
            "kills aimed at a tally": counts["at a tally"],
            "archived records, all held against their rooms'": counts["archived"],
            "faults": len(self.faults),
        }
        return "\n".join([*(f"{count:>9,}  {what}" for what, count in figures.items()), *self.faults[:FAULTS_SHOWN]])


async def soak(urls: list[str], kill: Kill, rooms: int = 50, kills: int = 200) -> Report:
    """`urls` serve the same rooms. `kill` ends a server, and once it is back gives what the kill left stored."""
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
            await audit(urls[0], playing, report.counts, report.faults)
    except* TimeoutError:
        stalled = [room.code for room in playing if not (room.has_played.is_set() or room.is_over.is_set())]
        report.faults.append(f"play stalled for {STALL_SECONDS} s: {' '.join(stalled)}")
    except* NumericaError as errors:
        report.faults += map(str, errors.exceptions)
    finally:
        await asyncio.gather(*(player.connection.close() for player in players))
    report.matches, report.seconds = sum(len(room.records) for room in playing), time.monotonic() - began
    return report


async def _keep_killing(rooms: list[Room], kill: Kill, kills: int, report: Report) -> None:
    while report.kills < kills:
        async with asyncio.timeout(STALL_SECONDS):
            for room in [random.choice(rooms)] if random.random() < EARLY_KILLS else rooms:
                await room.has_played.wait()
            if random.random() < TALLY_KILLS and await _a_round_ends(rooms):
                report.counts["at a tally"] += 1
                await asyncio.sleep(BEAT)
            else:
                await random.choice(rooms).next_move()
        await asyncio.sleep(random.uniform(0, AIM_SECONDS))
        report.faults += differences(await kill())
        report.kills += 1
        for room in rooms:
            room.has_played.clear()
        print(f"kill {report.kills}: {report.counts['acked']:,} acked, {len(report.faults)} faults", file=sys.stderr)


async def _a_round_ends(rooms: list[Room]) -> bool:
    for room in rooms:
        room.is_ending.clear()
    waits = [asyncio.create_task(room.is_ending.wait()) for room in rooms]
    ended, rest = await asyncio.wait(waits, timeout=TALLY_SECONDS, return_when=asyncio.FIRST_COMPLETED)
    for wait in rest:
        wait.cancel()
    return bool(ended)
