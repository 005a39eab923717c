"""Short matches for a terminal's history, and reading it."""

import asyncio

from numerica_client.cli.history.library import open_library
from tests.support.archive import ORDER
from tests.support.screens import carelessly, play_round

JUNIOR = {"game": "junior", "order": ORDER, "beat": 0}


async def play_match(host, *guests):
    """One round, in which everybody is perfect."""
    seats = (host, *guests)
    before = host.table.tally
    await host.start()
    await asyncio.gather(*(play_round(seat, carelessly) for seat in seats))
    for seat in seats:
        await seat.until(lambda table: table.is_tallied and table.tally not in (None, before))


async def read_history(folder, name=None, server=None):
    async with open_library(folder, name) as library:
        await library.read(server)
        return library.history
