"""A player's matches, and the seats that they can go on with."""

import json
import time
from math import inf, isfinite

from numerica_protocol.errors import Refusal
from numerica_protocol.wire import api
from numerica_server.archive.challenges.challenge import read_terms
from numerica_server.archive.heading import read_heading
from numerica_server.archive.players import moment
from numerica_server.archive.stored import PLAYING, StoredRow, read, read_name
from numerica_server.store.base import Store

PAGE = 20


async def my_results(store: Store, player: str, after: str | None = None, limit: int = PAGE) -> api.MyResults:
    rows = await store.select(
        """SELECT result, mine.ended, results.data, name, mine.data
        FROM @result_rows AS mine JOIN @results AS results ON id = result
        WHERE player = :player AND (mine.ended, result) < (:ended, :result)
        ORDER BY mine.ended DESC, result DESC LIMIT :limit""",
        {"player": player, "limit": limit + 1, **_read_cursor(after)},
    )
    results: dict[str, api.MyResult] = {}
    for result, ended, heading, name, data in rows[:limit]:
        row = read(StoredRow, data)
        # Somebody who both called and played, from two seats, is listed by the seat that has a rank.
        if row.rank or result not in results:
            fields = dict(read_heading(result, ended, heading)[0])
            results[result] = api.MyResult(
                **fields,
                name=read_name(name),
                rank=row.rank,
                total=row.total,
                team_rank=row.team_rank,
                role=row.role,
                hosted=row.hosted,
            )
    return api.MyResults(results=list(results.values()), next=_cursor(*rows[limit - 1][:2]) if rows[limit:] else None)


async def all_results(
    store: Store, after: str | None = None, limit: int = PAGE
) -> tuple[list[api.Heading], str | None]:
    """Everybody's, for whoever has the store itself. No route offers this."""
    rows = await store.select(
        """SELECT id, ended, data FROM @results WHERE (ended, id) < (:ended, :result)
        ORDER BY ended DESC, id DESC LIMIT :limit""",
        {"limit": limit + 1, **_read_cursor(after)},
    )
    return [read_heading(*row)[0] for row in rows[:limit]], _cursor(*rows[limit - 1][:2]) if rows[limit:] else None


async def open_seats(store: Store, player: str) -> api.OpenSeats:
    rows = await store.select(
        "SELECT room, name, changed, data FROM @open_seats WHERE player = :player ORDER BY changed DESC LIMIT :limit",
        {"player": player, "limit": PAGE},
    )
    seats = [
        api.OpenSeat(room=room, name=read_name(name), changed=moment(changed), **json.loads(data))
        for room, name, changed, data in rows
    ]
    attempts = await store.select(
        """SELECT code, name, changed, data FROM @attempts AS mine
        JOIN @attempt_scores AS scores USING (challenge, entry) JOIN @challenges AS challenges ON code = challenge
        WHERE player = :player AND stage = :playing AND (closes > :now OR ranked = 0)
        ORDER BY changed DESC LIMIT :limit""",
        {"player": player, "playing": PLAYING, "now": time.time(), "limit": PAGE},
    )
    seats += [
        api.OpenSeat(
            room=code,
            name=read_name(name),
            role="player",
            title=read_terms(data).title,
            changed=moment(at),
            challenge=True,
        )
        for code, name, at, data in attempts
    ]
    return api.OpenSeats(seats=sorted(seats, key=lambda seat: seat.changed, reverse=True)[:PAGE])


def _cursor(result: str, ended: float) -> str:
    return f"{ended!r}_{result}"


def _read_cursor(after: str | None) -> dict[str, object]:
    if after is None:
        return {"ended": inf, "result": ""}
    ended, _, result = after.partition("_")
    try:
        if isfinite(float(ended)) and result.isascii() and result.isalnum():
            return {"ended": float(ended), "result": result}
    except ValueError:
        pass
    raise Refusal("bad_message", "after: That is not the `next` of an earlier page.")
