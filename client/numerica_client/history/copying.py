"""Fetching my matches from a server, to keep a copy of each."""

import asyncio
import logging
import random
from collections.abc import AsyncIterator, Callable

from numerica_client.connection.connection import Connection
from numerica_client.connection.http_api import Api
from numerica_client.saved.matches import Copies, MatchCopy
from numerica_client.saved.versioned import FileTrouble
from numerica_client.table.table import Table
from numerica_protocol.errors import NumericaError
from numerica_protocol.files.record import Record
from numerica_protocol.wire import api
from numerica_protocol.wire.parts import TABLE_SIZE

log = logging.getLogger(__name__)

PAGE = 100
LATEST = 3
"""The match in this room is among my latest few, even if I play in others at the same time."""
HALL_COPIES_A_SECOND = 10
"""From all its terminals together, which stays below a server's limit for one address."""
HALL_BOARDS = 10
CLOSING_SECONDS = 5.0


async def my_results(server: Api) -> AsyncIterator[api.MyResult]:
    after: dict[str, str] = {}
    while True:
        page = await server.get(api.MyResults, "me/results", limit=PAGE, **after)
        for mine in page.results:
            yield mine
        if page.next is None or not page.results:
            return
        after = {"after": page.next}


async def fetch_copy(server: Api, mine: api.MyResult) -> MatchCopy:
    path = f"results/{mine.id}"
    result = await server.get(api.Result, path, limit=TABLE_SIZE)
    if result.players <= TABLE_SIZE:
        return MatchCopy(mine=mine, result=result, record=await server.get(Record, f"{path}/record"))
    if mine.rank and not any(row.me for row in result.scores):
        result.scores += [row for row in (await server.get(api.Result, path, q=mine.name)).scores if row.me]
    seats = ",".join(str(row.seat) for row in result.scores if row.me)
    record = await server.get(Record, f"{path}/record", seats=seats) if seats else None
    return MatchCopy(mine=mine, result=result, record=record)


def seats_to_show(result: api.Result) -> list[int]:
    """Whose boards to read for a replay. Empty for everybody's."""
    if result.players <= TABLE_SIZE:
        return []
    return [row.seat for place, row in enumerate(result.scores) if place < HALL_BOARDS or row.me]


async def bring_up_to_date(server: Api, copies: Copies, mine: api.MyResult) -> None:
    try:
        kept = await asyncio.to_thread(copies.read, mine.id)
    except FileTrouble:
        return  # It is left as it is, and `history` reports it.
    if kept is None or kept.mine != mine:
        await asyncio.to_thread(copies.save, await fetch_copy(server, mine))


def delay_for(table: Table, chance: Callable[[], float] = random.random) -> float | None:
    """How long after this tally to fetch. A hall's terminals spread out, and leave all but its last round for later."""
    if table.tally is None or table.tally.result is None:
        return None
    if table.tally.players <= TABLE_SIZE:
        return 0
    return chance() * table.tally.players / HALL_COPIES_A_SECOND if table.tally.final else None


class Copier:
    """Copies the match of one seat after each tally, while it is played."""

    def __init__(self, connection: Connection, server: Api, copies: Copies) -> None:
        self._table, self._server, self._copies = connection.table, server, copies
        self._seen: object = None
        self._is_behind = False
        self._trouble: str | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._look()
        self._stop_listening = connection.listen(self._look)

    async def close(self) -> str | None:
        """Finish the copy. Returns a sentence if that failed."""
        self._stop_listening()
        if self._timer:
            self._timer.cancel()
        self._begin()
        assert self._task
        try:
            await asyncio.wait_for(self._task, CLOSING_SECONDS)
        except TimeoutError:
            self._trouble = "The server is slow."
        return self._trouble and f"No copy of the last result was kept, so `history` will try again. {self._trouble}"

    def _look(self, _: object = None) -> None:
        tally = self._table.tally
        if tally and tally.result and tally is not self._seen:
            self._seen, self._is_behind = tally, True
            if (delay := delay_for(self._table)) is not None:
                if self._timer:
                    self._timer.cancel()
                self._timer = asyncio.get_running_loop().call_later(delay, self._begin)

    def _begin(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._copy())

    async def _copy(self) -> None:
        try:
            while self._is_behind:
                self._is_behind, self._trouble = False, None
                for mine in (await self._server.get(api.MyResults, "me/results", limit=LATEST)).results:
                    await bring_up_to_date(self._server, self._copies, mine)
        except NumericaError as error:
            log.warning("a match was not copied: %s", error)
            self._is_behind, self._trouble = True, str(error)
