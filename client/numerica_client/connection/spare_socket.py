"""Leaving a silent socket sooner than its pings would, but only for a new one that works.

A frozen node closes no socket, and nor does a network that a laptop has left. On a link that is merely poor, the spare
is held up just as the first socket is, and so nothing is given up.
"""

import asyncio
from collections.abc import Awaitable, Callable

from numerica_client.connection.dial import OPENING_ERRORS, PING_SECONDS, Socket, abandon

OVERDUE_SECONDS = 1.0
"""A pong is overdue after this, and twice the time that the last one took."""
LAST_CHANCE_SECONDS = 0.25
"""For a link or a server that has just come back, and answers on both sockets."""


async def replace_when_silent(watched: Socket, open_spare: Callable[[], Awaitable[Socket]]) -> Socket:
    """Cuts the watched socket, and returns the spare."""
    while True:
        heard_at = watched.heard_at
        await asyncio.sleep(heard_at + PING_SECONDS + OVERDUE_SECONDS + 2 * watched.latency - watched.loop.time())
        if watched.heard_at != heard_at:
            continue
        try:
            async with asyncio.timeout(PING_SECONDS):
                spare = await open_spare()
        except OPENING_ERRORS:
            await asyncio.sleep(PING_SECONDS)
            continue
        try:
            await asyncio.sleep(LAST_CHANCE_SECONDS)
        except asyncio.CancelledError:
            abandon(spare)
            raise
        if watched.heard_at == heard_at:
            abandon(watched)
            return spare
        abandon(spare)
