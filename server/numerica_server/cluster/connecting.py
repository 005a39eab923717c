"""Connecting to the primary among a URL's hosts, some of which may be silent.

libpq tries them one after another and gives each at least 2 s, which a call's deadline does not allow.
"""

import asyncio
from typing import Any

import psycopg
from psycopg.rows import TupleRow

from numerica_server.cluster.database_url import DatabaseUrl

Connection = psycopg.AsyncConnection[TupleRow]

HEAD_START = 0.25
"""The seconds for which a host is tried alone, before the next is tried beside it."""


async def connect(database: DatabaseUrl, seconds: float) -> Connection:
    """For a call with that deadline. The host that answered last is tried first. Raises psycopg.Error."""
    untried, errors = database.hosts(), list[BaseException]()
    head_start = min(HEAD_START, seconds / 2 / len(untried))
    trying: dict[asyncio.Task[Connection], dict[str, Any]] = {}
    try:
        while untried or trying:
            if untried:
                host = untried.pop(0)
                parameters: dict[str, Any] = database.parameters(seconds) | host
                attempt = psycopg.AsyncConnection.connect(autocommit=True, **parameters)
                trying[asyncio.create_task(attempt)] = host
            await asyncio.wait(trying, timeout=head_start if untried else None, return_when=asyncio.FIRST_COMPLETED)
            for task in [task for task in trying if task.done()]:
                host = trying.pop(task)
                if error := task.exception():
                    errors.append(error)
                else:
                    database.prefer(host)
                    return task.result()
    finally:
        for task in trying:
            task.cancel()
            task.add_done_callback(_hang_up)
    if len(errors) == 1:
        raise errors[0]
    raise psycopg.OperationalError("; ".join(map(database.cause, errors)))


def _hang_up(task: asyncio.Task[Connection]) -> None:
    if not (task.cancelled() or task.exception()):
        task.result().pgconn.finish()
