"""An expert with a line before it."""

import asyncio
from collections import defaultdict

from numerica_client.connection.link import Link
from numerica_server.strategy.service import StrategyService


class BusyExpert:
    """Every question is told that it is twelfth, and gets its real answer once `answer` is set."""

    def __init__(self, monkeypatch):
        self.answer, self.askers = asyncio.Event(), defaultdict(list)
        for name in "advice", "review", "solve":
            monkeypatch.setattr(StrategyService, name, self._held(name, getattr(StrategyService, name)))

    def _held(self, name, real):
        async def held(*arguments):
            self.askers[name].append(arguments[-1])
            arguments[-1].hear_place(12)
            await self.answer.wait()
            return await real(*arguments)

        return held


def link_cutter(monkeypatch):
    """A function that breaks the socket of the latest connection, as a lost network would."""
    sockets, carry = [], Link._carry
    monkeypatch.setattr(
        Link, "_carry", lambda link, socket, frame: sockets.append(socket) or carry(link, socket, frame)
    )
    return lambda: sockets[-1].transport.abort()
