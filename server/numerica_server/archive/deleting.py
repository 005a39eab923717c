"""Deleting challenges and clubs, a few hundred rows at a time so that no commit of a room waits long.

What is deleted first is what makes the rest show. The upkeep finishes whatever a server that died left half done.
"""

import time

from numerica_server.archive.clubs.club import MEMBERSHIPS
from numerica_server.archive.upkeep import delete_results
from numerica_server.store.base import Store
from numerica_server.store.sql import among

AT_ONCE = 200
SETTLE_AFTER_SECONDS = 600
"""By then every running attempt has closed itself."""


async def delete_challenge(store: Store, code: str, *, with_results: bool = False) -> None:
    """Its attempts stay in their players' histories, unless `with_results`."""
    values = {"code": code, "most": AT_ONCE}
    # Closed first, since nobody may get a second attempt while the first ones are being deleted.
    await store.change("UPDATE @challenges SET closes = 0 WHERE code = :code", values)
    await _let_rooms_expire(store, code, ranked_only=False)
    some = "SELECT entry FROM @attempts WHERE challenge = :code LIMIT :most"
    while entries := await store.select(some, values):
        listed, each = among("entry", (entry for (entry,) in entries))
        theirs, each = f"WHERE challenge = :code AND entry IN {listed}", each | values
        if with_results:
            results = await store.select(f"SELECT result FROM @attempt_scores {theirs} AND result IS NOT NULL", each)
            await delete_results(store, [result for (result,) in results])
        for table in ("attempt_scores", "attempts"):
            await store.change(f"DELETE FROM @{table} {theirs}", each)
    await store.change("DELETE FROM @challenges WHERE code = :code", values)
    await store.change("DELETE FROM @attempt_scores WHERE challenge = :code", values)


async def delete_club(store: Store, code: str) -> None:
    """With its challenges and the results of its rooms, which hold its members' names."""
    values = {"club": code}
    await store.change("UPDATE @clubs SET closed = 1, owner_card = NULL WHERE code = :club", values)
    for table in ("members", "member_players", "club_owners"):
        await store.change(f"DELETE FROM @{table} WHERE club = :club", values)
    for (challenge,) in await store.select("SELECT code FROM @challenges WHERE club = :club", values):
        await delete_challenge(store, challenge, with_results=True)
    results = await store.select("SELECT result FROM @club_matches WHERE club = :club", values)
    await delete_results(store, [result for (result,) in results])
    await store.change("DELETE FROM @clubs WHERE code = :club", values)
    for table in ("club_matches", "club_rooms", "seasons"):
        await store.change(f"DELETE FROM @{table} WHERE club = :club", values)


async def tidy_challenges_and_clubs(store: Store, keep_seconds: float | None) -> None:
    now = time.time()
    closed = "SELECT code FROM @challenges WHERE settled = 0 AND closes < :before"
    for (code,) in await store.select(closed, {"before": now - SETTLE_AFTER_SECONDS}):
        await _let_rooms_expire(store, code, ranked_only=True)
        await store.change("UPDATE @challenges SET settled = 1 WHERE code = :code", {"code": code})
    # A daily for a day long past may have been made only just now.
    old = """SELECT code FROM @challenges WHERE settled = 1 AND closes <= :before
        AND (closes = 0 OR (club IS NULL AND made <= :before))"""
    for (code,) in await store.select(old, {"before": now - keep_seconds if keep_seconds else 0}):
        await delete_challenge(store, code)
    # A first season is a club's first row and its last. A room can outlive its club, and go on adding matches.
    deserted = f"""SELECT club FROM @seasons AS seasons WHERE number = 1 AND began < :before
            AND NOT EXISTS (SELECT 1 FROM @club_owners WHERE club = seasons.club)
            AND NOT EXISTS (SELECT 1 FROM {MEMBERSHIPS} WHERE club = seasons.club)
        UNION SELECT club FROM (SELECT DISTINCT club FROM @club_matches) AS played
        WHERE NOT EXISTS (SELECT 1 FROM @clubs WHERE code = club)"""
    for (code,) in await store.select(deserted, {"before": now - SETTLE_AFTER_SECONDS}):
        await delete_club(store, code)


async def _let_rooms_expire(store: Store, code: str, *, ranked_only: bool) -> None:
    """These matches can no longer be finished, so their rooms are deleted as soon as finished ones are."""
    rooms = await store.select(
        """SELECT room FROM @attempts AS attempts JOIN @attempt_scores AS scores USING (challenge, entry)
        JOIN @rooms AS rooms ON rooms.code = room WHERE challenge = :code AND in_play AND ranked >= :least""",
        {"code": code, "least": int(ranked_only)},
    )
    for start in range(0, len(rooms), AT_ONCE):
        listed, values = among("room", (room for (room,) in rooms[start : start + AT_ONCE]))
        await store.change(f"UPDATE @rooms SET in_play = false WHERE code IN {listed}", values)
