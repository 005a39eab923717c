"""The second part of `make bench`. It prints Markdown, and its progress on standard error."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.speed.servers import OURS, running
from benchmarks.stalls import bystander, scenes
from benchmarks.stalls.crowd import Crowd
from benchmarks.stalls.kept_room import Shape, keep_room
from benchmarks.stalls.loading import seconds_to
from numerica_client.load.plan import LoadFailed
from numerica_server import event_loop, garbage
from numerica_server.live.loading import load, replay
from numerica_server.open_files import room_for_sockets
from numerica_server.store import open_store

OPEN_CALLS = 20
TABLE = 49
"""Players, and rounds, of a match in which everybody may save everybody's rows."""


async def main(players: int, rounds: int, partners: bool, folder: Path) -> None:
    if room_for_sockets() < 2 * players:
        raise LoadFailed("The open-file limit leaves too little room for that many players. See `ulimit -Hn`.")
    garbage.calm_collector()
    url = f"sqlite:{folder / 'rooms.sqlite3'}"
    hall = Shape("BBBBB", players, rounds - 1, 2, partners=partners)
    size = min(TABLE, max(2, players // 10))
    table = Shape("FFFFF", size, size, 0)
    await _keep(url, hall, table)
    await _stalls(url, hall, table)
    await _loading(f"sqlite:{folder / 'loading.sqlite3'}", hall._replace(players=players * 3 // 5), rounds)


async def _keep(url: str, *shapes: Shape) -> None:
    store = await open_store(url)
    for shape in shapes:
        print(f"Storing {shape.tallied} rounds of {shape.players:,} players", file=sys.stderr, flush=True)
        await keep_room(store, shape)
    await store.close()


async def _stalls(store_url: str, hall: Shape, table: Shape) -> None:
    serving = OURS._replace(
        command=[*OURS.command, "--store", store_url, "--message-rate", "1000", "--max-requests", "0"]
    )
    played = []
    with running(serving, pinned=False) as server, bystander.watching(server.socket_url) as waits:
        async for scene in scenes.in_hall(Crowd(server.socket_url, hall)):
            print(scene.name, file=sys.stderr, flush=True)
            played.append(scene)
        played.append(await scenes.all_save(Crowd(server.socket_url, table), table.tallied))
    longest = " | ".join(f"Longest {what}, ms" for what in ("ping", "ack", "bare write"))
    print(f"| Beside a hall of {hall.players:,} | It took, s | {longest} |")
    print("|---|--:|--:|--:|--:|")
    for name, began, answered, ended in played:
        ping, ack, write = (1000 * bystander.longest(waits, kind, began, ended) for kind in ("ping", "move", "write"))
        print(f"| {name} | {answered - began:.1f} | {ping:.0f} | {ack:.0f} | {write:.0f} |")
    print(flush=True)


async def _loading(url: str, hall: Shape, rounds: int) -> None:
    shapes = [hall._replace(code=code, tallied=n, calls=OPEN_CALLS) for code, n in (("CCCCC", 1), ("DDDDD", rounds))]
    await _keep(url, *shapes)
    store = await open_store(url)
    print(f"| Loading {hall.players:,} players at call {OPEN_CALLS}, s | After 1 round | After {rounds} | Ratio |")
    print("|---|--:|--:|--:|")
    for name, how, repeats in ("From the checkpoint", load, 5), ("From the first event", replay, 1):
        few, many = [await seconds_to(how, store, shape.code, repeats) for shape in shapes]
        print(f"| {name} | {few:.2f} | {many:.2f} | {many / few:.2f} |")
    await store.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure what a hall costs its neighbours. It takes a few minutes.")
    parser.add_argument("--quick", action="store_true", help="only check that it all runs; the figures mean nothing")
    parser.add_argument("--players", type=int, default=5000, metavar="N", help="default: 5000")
    parser.add_argument("--rounds", type=int, default=10, metavar="N", help="at least 2; default: 10")
    parser.add_argument("--partners", action="store_true", help="the hall plays in pairs")
    flags, _ = parser.parse_known_args()  # `make bench` gives both parts the same flags.
    players, rounds = (60, 2) if flags.quick else (flags.players, flags.rounds)
    try:
        with tempfile.TemporaryDirectory(prefix="numerica-", dir="/var/tmp") as folder:
            event_loop.run(main(players, rounds, flags.partners, Path(folder)))
    except LoadFailed as failure:
        sys.exit(str(failure))
