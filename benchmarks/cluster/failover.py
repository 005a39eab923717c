"""For how long players are without their room when its node is killed, frozen or told to stop.

Three nodes have the default lease. The first owns every room, and each room has a player at each node. A player's time
runs from the signal until a welcome from the room's next owner. Those of the first node dial the second from then on,
as a load balancer would have them do.
"""

import argparse
import asyncio
import random
import signal
import time
from statistics import median

from benchmarks.cluster.rig import cluster, load
from benchmarks.soak.node import Node
from benchmarks.soak.player import Player
from benchmarks.soak.rooms import Room
from benchmarks.soak.run import Run
from numerica_client.connection.invite import Invite
from numerica_protocol.wire.messages import Welcome

SIGNALS = signal.SIGKILL, signal.SIGSTOP, signal.SIGTERM
PATIENCE = 120


async def time_away(player: Player, since: float) -> float:
    welcomed = asyncio.Event()
    player.connection.listen(lambda update: welcomed.set() if isinstance(update, Welcome) else None)
    await welcomed.wait()
    return time.monotonic() - since


async def fail_over(nodes: list[Node], rooms: int, how: int) -> list[float]:
    owner, run, have_played = nodes[0], Run([node.url for node in nodes]), [asyncio.Event() for _ in range(rooms)]
    # Every third of the soak's rooms is opened at the first node.
    playing = [await Room.open(run, 3 * number, event) for number, event in enumerate(have_played)]
    players = [player for room in playing for player in room.players]
    async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
        tasks = [group.create_task(room.play()) for room in playing]
        for room, has_played in zip(playing, have_played, strict=True):
            await has_played.wait()
            room.players[0].connection.link.invite = Invite.read(f"{nodes[1].url}/{room.code}")
        await asyncio.sleep(random.uniform(5, 6))  # Into the round, and to any point between two renewals.
        owner.signal(how)
        times = await asyncio.gather(*(time_away(player, time.monotonic()) for player in players))
        for has_played in have_played:
            has_played.clear()
        await asyncio.gather(*(has_played.wait() for has_played in have_played))
        for task in tasks:
            task.cancel()
    assert not run.faults, run.faults
    await owner.kill()
    await owner.start()
    return times


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=50)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    async with cluster(3) as (_, nodes):
        for how in SIGNALS:
            times = [each for _ in range(options.runs) for each in await fail_over(nodes, options.rooms, how)]
            print(f"{how.name}: median {median(times):.2f} s, longest {max(times):.2f} s, of {len(times)} players")
    print(load())


if __name__ == "__main__":
    asyncio.run(main())
