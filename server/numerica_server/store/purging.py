"""Deleting rooms from either database, in steps so small that no commit waits long behind one.

A store first marks some rooms as gone, in one statement, and from then on nobody can hold them or take their codes.
Their journals are then erased here, by whichever server gets to it, so one that dies half way leaves nothing behind.
"""

import asyncio
import time
from collections.abc import Iterable

from numerica_server.store.base import Store

MARKED_AT_ONCE, ERASED_AT_ONCE = 100, 50
PAUSE_TIMES = 3
"""After each step comes a pause this many times as long, so that most commits, in any process, meet none."""
NOTE_SECONDS = 365 * 86_400

ERASING, NOTED = 1, 2
"""A room's `gone`. The row of one that was in play stays as a note, so that its players can be told that it expired."""

IS_AT_REST = "gone = 0 AND NOT in_play"
IS_UNFINISHED = """gone = 0 AND in_play AND NOT own AND NOT EXISTS (
    SELECT 1 FROM @attempts AS attempts JOIN @challenges AS challenges ON challenges.code = attempts.challenge
    WHERE attempts.room = rooms.code AND closes > :now)"""
"""And may expire. A player's one attempt at an open challenge could never be begun again."""


def may_go(*, unfinished: bool) -> str:
    """A condition on a row of `rooms`, which uses `:now`."""
    return IS_UNFINISHED if unfinished else IS_AT_REST


async def mark_as_own(store: Store, codes: Iterable[str]) -> None:
    for code in codes:
        await store.change("UPDATE @rooms SET own = true WHERE code = :code AND NOT own", {"code": code})


async def erase_gone_rooms(store: Store) -> None:
    # `gone > 0` lets SQLite use the partial index.
    marked = f"SELECT code FROM @rooms WHERE gone > 0 AND gone = {ERASING} LIMIT {MARKED_AT_ONCE}"
    while codes := await store.select(marked, {}):
        for (code,) in codes:
            await _erase(store, code)
    before = ":now - :seconds" if store.dialect == "sqlite" else "now() - make_interval(secs => :seconds)"
    old = f"SELECT code FROM @rooms WHERE gone > 0 AND gone = {NOTED} AND used < {before} LIMIT {MARKED_AT_ONCE}"
    forget = f"DELETE FROM @rooms WHERE code IN ({old}) RETURNING 1"
    while await _step(store, forget, now=time.time(), seconds=float(NOTE_SECONDS)):
        pass


async def _erase(store: Store, code: str) -> None:
    # Each step asks again, since another server may have finished, and a new room may have the code by now.
    is_marked = f"code = :code AND EXISTS (SELECT 1 FROM @rooms WHERE code = :code AND gone = {ERASING})"
    await _step(store, f"DELETE FROM @checkpoints WHERE {is_marked}", code=code)
    one = "SELECT match, round FROM @checkpoint_rounds WHERE code = :code LIMIT 1"
    a_round = f"DELETE FROM @checkpoint_rounds WHERE {is_marked} AND (match, round) IN ({one}) RETURNING 1"
    while await _step(store, a_round, code=code):
        pass
    if store.dialect == "sqlite":
        await _step(store, f"DELETE FROM recent WHERE {is_marked}", code=code)
    # From the end, so that whoever reads it meanwhile finds no gap.
    latest = f"SELECT number FROM @journal WHERE code = :code ORDER BY number DESC LIMIT {ERASED_AT_ONCE}"
    some = f"DELETE FROM @journal WHERE {is_marked} AND number IN ({latest}) RETURNING 1"
    while await _step(store, some, code=code) == ERASED_AT_ONCE:
        pass
    if not await _step(store, f"DELETE FROM @rooms WHERE {is_marked} AND NOT in_play RETURNING 1", code=code):
        await _step(store, f"UPDATE @rooms SET gone = {NOTED} WHERE {is_marked}", code=code)


async def _step(store: Store, statement: str, **values: object) -> int:
    began = time.perf_counter()
    rows = await store.change(statement, values)
    await asyncio.sleep(PAUSE_TIMES * (time.perf_counter() - began))
    return len(rows)
