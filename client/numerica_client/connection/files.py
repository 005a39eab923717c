"""Fetching a match's file over HTTP, with the ticket that its room gave."""

import asyncio
import sys
from dataclasses import dataclass
from importlib import import_module
from typing import NamedTuple

from numerica_client.connection.dial import Refused, Unreachable
from numerica_client.connection.invite import Invite
from numerica_protocol.wire import messages as m
from numerica_protocol.wire.api import FileRequest


class Fetched(NamedTuple):
    name: str
    data: bytes


@dataclass
class Progress:
    """Of one file. Both are in bytes, and 0 until it begins to arrive."""

    done: int = 0
    total: int = 0


async def fetch(server: Invite, ticket: m.FileTicket, progress: Progress) -> Fetched | None:
    """None if it is not to be had that way: a proxy may pass only the socket, or the archive may have deleted it."""

    def note(done: int, total: int) -> None:
        progress.done, progress.total = done, total

    # A script seldom needs aiohttp, which is so slow to import that play must go on meanwhile.
    if "aiohttp" not in sys.modules:
        await asyncio.to_thread(import_module, "aiohttp")
    from numerica_client.connection.http_api import Api

    request = FileRequest(ticket=ticket.ticket, format=ticket.format, separator=ticket.separator)
    try:
        return Fetched(ticket.name, await Api(server).download("files", request, note))
    except (Refused, Unreachable):
        if progress.done:
            raise Unreachable(
                f"The link to {server.address} broke before the whole file had come. Try again."
            ) from None
        return None
