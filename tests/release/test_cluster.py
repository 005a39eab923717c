"""Nodes of both versions on one PostgreSQL, each with its own default lease, as during a rolling upgrade."""

import asyncio
import signal
from contextlib import AsyncExitStack

from tests.release.versions import OURS, RELEASED
from tests.server.cluster.tables import Game, eventually


async def test_each_version_relays_to_the_other_and_ours_takes_over_from_a_frozen_node_of_the_release(postgres, serve):
    old, new = [await asyncio.to_thread(serve, each, "--store", postgres.url) for each in (RELEASED, OURS)]
    async with AsyncExitStack() as stack:
        games = [await Game.begin(stack, old.url, new.url), await Game.begin(stack, new.url, old.url)]
        for game in games:
            await game.play(5)
            for player in game.players:
                player.move_to(new.url)
        old.process.send_signal(signal.SIGSTOP)
        for game in games:
            await game.place()
        await eventually(lambda: "its rooms are free" in new.log())
        old.process.send_signal(signal.SIGCONT)
        for game in games:
            await game.finish()
    assert "Traceback" not in old.log() + new.log()
