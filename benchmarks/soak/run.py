"""What all the players of one run share."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar

from numerica_client.connection.dial import Refused, Unreachable
from numerica_client.connection.invite import Invite
from numerica_client.connection.link import PASSING

Result = TypeVar("Result")

GAMES = ("junior", "numerica", "junior", "calculation", "junior")
BEAT, RETRY_SECONDS = 0.02, 0.05


@dataclass
class Run:
    urls: list[str]
    """They all serve the same rooms."""
    longest_thought: float = 0.4
    is_ending: bool = False
    """Then nobody thinks, and no new match is begun."""
    counts: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    move_sent: asyncio.Event = field(default_factory=asyncio.Event)
    round_played: asyncio.Event = field(default_factory=asyncio.Event)
    """Set by the last move of a round, which is tallied a beat later."""

    def server(self, number: int) -> Invite:
        return Invite.read_server(self.urls[number % len(self.urls)])


async def until_answered(request: Callable[[], Awaitable[Result]]) -> Result:
    """Asks again for as long as the server is away."""
    while True:
        try:
            return await request()
        except Unreachable:
            pass
        except Refused as refusal:
            if refusal.code not in PASSING:
                raise
        await asyncio.sleep(RETRY_SECONDS)
