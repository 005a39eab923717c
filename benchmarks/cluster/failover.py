"""For how long players are without their room when its node is killed, frozen or told to stop.

Three nodes have the default lease. The first owns every room, and each room has a player at each node. A player's time
runs from the signal until a welcome from the room's next owner. Those of the first node dial the second from then on,
as a load balancer would have them do.

Before that, the nodes carry a load for a while, under which none may lose its lease. The exit code is 1 if one does.
"""

import argparse
import asyncio
import random
import shutil
import signal
import sys
import time
from contextlib import nullcontext
from statistics import median

from benchmarks.cluster.cost import PLAYERS, Spread
from benchmarks.cluster.haproxy import haproxy
from benchmarks.cluster.rig import cluster, load
from benchmarks.soak.node import Node
from benchmarks.soak.player import Player
from benchmarks.soak.rooms import Room
from benchmarks.soak.run import Run
from numerica_client.connection.invite import Invite
from numerica_client.load.plan import Plan
from numerica_client.load.run import LoadTest
from numerica_protocol.wire.messages import Welcome
from numerica_server import event_loop
from numerica_server.config import Config
from numerica_server.open_files import room_for_sockets
from tests.support.postgres import Postgres

SIGNALS = signal.SIGKILL, signal.SIGSTOP, signal.SIGTERM
PATIENCE = 120
LAPSED = "this node's lease has run out"
# It runs in the database, so that it goes on looking however busy this process is.
WATCH = """CREATE FUNCTION least_left(seconds float8) RETURNS float8 LANGUAGE plpgsql AS $$
    DECLARE left_over float8; until timestamptz = clock_timestamp() + make_interval(secs => seconds);
    BEGIN
        WHILE clock_timestamp() < until LOOP
            SELECT least(left_over, extract(epoch FROM min(expires) - clock_timestamp())) INTO left_over
            FROM numerica.nodes;
            PERFORM pg_sleep(0.02);
        END LOOP;
        RETURN left_over;
    END $$"""


async def carry_load(postgres: Postgres, nodes: list[Node], tables: int, seconds: float) -> str:
    """Nobody thinks, so the first node is as busy as the machine lets it be."""
    postgres.sql(WATCH)
    with LoadTest(Spread(nodes[0], nodes[1]), Plan(tables, PLAYERS, rounds=100, seconds=seconds)) as load_test:
        await load_test.join()
        [(left,)], _ = await asyncio.gather(
            asyncio.to_thread(postgres.sql, "SELECT least_left(%s)", seconds), load_test.play()
        )
        await load_test.leave()
    figures = load_test.figures
    return (
        f"{tables} tables, {figures.moves / figures.seconds:,.0f} moves a second for {seconds:g} s: "
        f"no lease of {Config.lease_seconds:g} s had less than {left:.2f} s left"
    )


async def time_away(player: Player, since: float) -> float:
    welcomed = asyncio.Event()
    player.connection.listen(lambda update: welcomed.set() if isinstance(update, Welcome) else None)
    await welcomed.wait()
    return time.monotonic() - since


async def fail_over(nodes: list[Node], rooms: int, how: int, balancer: str | None) -> list[tuple[float, ...]]:
    """For each room, the time of the player at each node."""
    owner, have_played = nodes[0], [asyncio.Event() for _ in range(rooms)]
    run = Run([balancer or owner.url, *(node.url for node in nodes[1:])])
    # Every third of the soak's rooms is opened at the first node.
    playing = [await Room.open(run, 3 * number, event) for number, event in enumerate(have_played)]
    async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
        tasks = [group.create_task(room.play(matches=100)) for room in playing]
        for room, has_played in zip(playing, have_played, strict=True):
            await has_played.wait()
            room.players[0].connection.link.invite = Invite.read(f"{balancer or nodes[1].url}/{room.code}")
        await asyncio.sleep(random.uniform(5, 6))  # Into the round, and to any point between two renewals.
        owner.signal(how)
        since = time.monotonic()
        times = await asyncio.gather(
            *(asyncio.gather(*(time_away(player, since) for player in room.players)) for room in playing)
        )
        for has_played in have_played:
            has_played.clear()
        await asyncio.gather(*(has_played.wait() for has_played in have_played))
        for task in tasks:
            task.cancel()
    assert not run.faults, run.faults
    await owner.kill()
    await owner.start()
    return [tuple(each) for each in times]


def summary(times: list[float]) -> str:
    return f"{median(times):.2f} s, {max(times):.2f} s"


async def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=50)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--tables", type=int, default=250, help="of four, in the load")
    parser.add_argument("--seconds", type=float, default=20, help="of the load")
    parser.add_argument("--haproxy", action="store_true", help="put the first node's players behind HAProxy")
    options = parser.parse_args()
    if options.haproxy and not shutil.which("haproxy"):
        sys.exit("haproxy is not on the PATH: apt-get install haproxy")
    room_for_sockets()
    async with cluster(3) as (postgres, nodes):
        print(await carry_load(postgres, nodes, options.tables, options.seconds))
        print(f"{'Median, longest':16}{'at other nodes':>20}{'at that node':>20}")
        for how in SIGNALS:
            times = []
            for _ in range(options.runs):
                async with haproxy(*nodes[:2]) if options.haproxy else nullcontext() as balancer:
                    times += await fail_over(nodes, options.rooms, how, balancer)
            relayed, direct = [each for _, *others in times for each in others], [first for first, *_ in times]
            print(f"{how.name:16}{summary(relayed):>20}{summary(direct):>20}")
        # A frozen node is killed before it can wake, so any lapse in a log is that of a node that was well.
        lapses = sum(node.log().count(LAPSED) for node in nodes)
    print(f"False takeovers: {lapses}", load(), sep="\n")
    return 1 if lapses else 0


if __name__ == "__main__":
    sys.exit(event_loop.run(main()))
